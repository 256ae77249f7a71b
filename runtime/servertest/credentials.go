package servertest

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// credentialMark is in every credential of a golden test.
const credentialMark = "goldencredential"

// credentialOf differs for each scheme of each backend, so that none can pass for another.
func credentialOf(c *catalog.Catalog, backend, scheme int) string {
	secret := fmt.Sprintf("%s%dx%dx", credentialMark, backend, scheme)
	if c.Backends[backend].Schemes[scheme].Auth == catalog.AuthBasic {
		return "user:" + secret
	}
	return secret
}

// credentialsFor sets credentials as an operator does: one key, or one for each scheme if there are several.
func credentialsFor(c *catalog.Catalog) map[string]upstream.Credentials {
	all := map[string]upstream.Credentials{}
	for b, backend := range c.Backends {
		if len(backend.Schemes) == 1 {
			all[backend.Name] = upstream.Credentials{APIKey: credentialOf(c, b, 0)}
			continue
		}
		byScheme := map[string]string{}
		for s, scheme := range backend.Schemes {
			byScheme[scheme.Name] = credentialOf(c, b, s)
		}
		all[backend.Name] = upstream.Credentials{ByScheme: byScheme}
	}
	return all
}

// echoOfCredentials is what a careless API might say.
func echoOfCredentials(c *catalog.Catalog) (text string) {
	for b, backend := range c.Backends {
		for s := range backend.Schemes {
			text += " " + credentialOf(c, b, s)
		}
	}
	return text
}

// withoutCredentials wants a request to carry those of one of its security alternatives and no others, and takes them out.
func (t *trial) withoutCredentials(sent Request) Request {
	plan := t.plan.Request
	b := slices.IndexFunc(t.catalog.Backends, func(backend catalog.Backend) bool { return backend.Name == plan.Backend })
	var carried []string
	for s, scheme := range t.catalog.Backends[b].Schemes {
		secret := credentialOf(t.catalog, b, s)
		inBody := t.takeFromBody(&sent, scheme.Name, secret)
		if take(&sent, scheme, secret) || inBody && scheme.In == catalog.InField {
			carried = append(carried, scheme.Name)
		}
	}
	// Two schemes that share a header cannot both be in it.
	fits := func(names []string) bool {
		return carried != nil && t.placesOf(b, names) == t.placesOf(b, carried) &&
			!slices.ContainsFunc(carried, func(name string) bool { return !slices.Contains(names, name) })
	}
	if secured := len(slices.Concat(plan.Security...)) > 0; secured && !slices.ContainsFunc(plan.Security, fits) || !secured && carried != nil {
		t.Errorf("the request carries the credentials of %q, want those of one of %q", carried, plan.Security)
	}
	wantNoCredential(t, "the rest of the request", fmt.Sprint(sent))
	return sent
}

// takeFromBody puts back the placeholder of each field that carries a scheme's credential, and reports whether one did.
func (t *trial) takeFromBody(sent *Request, scheme, secret string) (found bool) {
	for _, arg := range t.tool.Args {
		if arg.Credential == scheme {
			found = found || strings.Contains(sent.Body, secret)
			sent.Body = strings.Replace(sent.Body, secret, strings.Trim(string(arg.Fixed), `"`), 1)
		}
	}
	return found
}

// placesOf counts the places in a request that some of a backend's schemes fill.
func (t *trial) placesOf(backend int, names []string) int {
	places := map[string]bool{}
	for _, scheme := range t.catalog.Backends[backend].Schemes {
		if slices.Contains(names, scheme.Name) {
			places[placeOf(scheme)] = true
		}
	}
	return len(places)
}

// placeOf is the text that comes before a scheme's credential, in a header line, the query or the cookies.
func placeOf(scheme catalog.Scheme) string {
	switch {
	case scheme.Auth != catalog.AuthKey:
		return "Authorization: "
	case scheme.In == catalog.InQuery:
		return wire.Escape(scheme.Wire) + "="
	case scheme.In == catalog.InCookie:
		return scheme.Wire + "="
	}
	return http.CanonicalHeaderKey(scheme.Wire) + ": "
}

// take removes a credential from the place that its scheme names, and reports whether it was there.
func take(sent *Request, scheme catalog.Scheme, secret string) (found bool) {
	if scheme.Prefix != "" {
		secret = scheme.Prefix + " " + secret
	}
	switch scheme.Auth {
	case catalog.AuthBearer:
		secret = "Bearer " + secret
	case catalog.AuthBasic:
		secret = "Basic " + base64.StdEncoding.EncodeToString([]byte(secret))
	}
	remove := func(items []string) []string {
		kept := slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == placeOf(scheme)+secret })
		found = found || len(kept) < len(items)
		return kept
	}
	switch scheme.In {
	case catalog.InQuery:
		if route, query, _ := strings.Cut(sent.Line, "?"); query != "" {
			sent.Line = strings.TrimSuffix(route+"?"+strings.Join(remove(strings.Split(query, "&")), "&"), "?")
		}
	case catalog.InCookie:
		for i, line := range sent.Headers {
			if cookies, ok := strings.CutPrefix(line, "Cookie: "); ok {
				sent.Headers[i] = "Cookie: " + strings.Join(remove(strings.Split(cookies, "; ")), "; ")
			}
		}
	default:
		sent.Headers = remove(sent.Headers)
	}
	return found
}

func wantNoCredential(t testing.TB, what, text string) {
	t.Helper()
	if strings.Contains(text, credentialMark) {
		t.Errorf("%s shows a credential: %s", what, text)
	}
}

// auditWatcher takes the audit lines.
type auditWatcher struct{ t testing.TB }

func (w auditWatcher) Write(line []byte) (int, error) {
	wantNoCredential(w.t, "the audit log", string(line))
	return len(line), nil
}
