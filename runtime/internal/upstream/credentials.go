package upstream

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Credentials are the server's own secrets for one backend.
type Credentials struct {
	// APIKey serves the first scheme that has no entry in ByScheme. For basic auth it is user:password.
	APIKey   string
	ByScheme map[string]string
	// The OAuth client credentials grant, used when ClientID is set.
	ClientID, ClientSecret, TokenURL string
	Scopes                           []string
}

// Secrets lists every form in which the API might echo a credential.
func (b *Backend) Secrets() (secrets []string) {
	c := &b.options.Credentials
	for _, secret := range append(slices.Collect(maps.Values(c.ByScheme)), c.APIKey, c.ClientSecret) {
		if _, password, _ := strings.Cut(secret, ":"); secret != "" {
			secrets = append(secrets, secret, basic(secret), password)
		}
	}
	return secrets
}

// Identity tells apart the accounts behind one URL, such as a test and a live one.
func (b *Backend) Identity() string {
	c := &b.options.Credentials
	sum := sha256.Sum256(fmt.Append(nil, c.APIKey, c.ByScheme, c.ClientID))
	return hex.EncodeToString(sum[:])
}

func basic(credential string) string {
	if !strings.Contains(credential, ":") {
		credential += ":"
	}
	return base64.StdEncoding.EncodeToString([]byte(credential))
}

func (b *Backend) clientCredentials() oauth2.TokenSource {
	c := &b.options.Credentials
	if c.ClientID == "" {
		return nil
	}
	config := clientcredentials.Config{ClientID: c.ClientID, ClientSecret: c.ClientSecret, Scopes: c.Scopes, TokenURL: c.TokenURL}
	for _, scheme := range b.spec.Schemes {
		// A token endpoint on the API's own host moves with it, to a sandbox for instance.
		address := scheme.TokenURL
		if site, rest := origin.Cut(address); address != "" && (!strings.Contains(address, "://") || site != "" && site == origin.Of(b.spec.URL)) {
			address = origin.Of(b.BaseURL()) + "/" + strings.TrimPrefix(rest, "/")
		}
		config.TokenURL = cmp.Or(config.TokenURL, address)
	}
	client := &http.Client{
		Transport:     b.pooled,
		Timeout:       b.options.Timeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return config.TokenSource(context.WithValue(context.Background(), oauth2.HTTPClient, client))
}

// key returns the credential for schemes that have none of their own.
func (b *Backend) key(callerToken string) (key string, bearer bool, err error) {
	switch {
	case callerToken != "":
		return callerToken, true, nil
	case b.tokens != nil:
		token, err := b.tokens.Token()
		if err != nil {
			return "", false, err
		}
		return token.AccessToken, true, nil
	}
	return b.options.Credentials.APIKey, false, nil
}

func (b *Backend) scheme(name string) *catalog.Scheme {
	return &b.spec.Schemes[slices.IndexFunc(b.spec.Schemes, func(s catalog.Scheme) bool { return s.Name == name })]
}

// choose picks the alternative that the configured credentials fit best.
func (b *Backend) choose(alternatives [][]string, key string, bearer bool) []string {
	if len(alternatives) == 1 {
		return alternatives[0]
	}
	cost := func(names []string) (cost int) {
		spare := key != ""
		for _, name := range names {
			auth := b.scheme(name).Auth
			switch {
			case b.options.Credentials.ByScheme[name] != "":
				cost--
			case !spare:
				cost += 100
			case bearer && auth != catalog.AuthBearer, !bearer && strings.Contains(key, ":") != (auth == catalog.AuthBasic):
				cost, spare = cost+10, false
			default:
				spare = false
			}
		}
		return cost
	}
	return slices.MinFunc(alternatives, func(x, y []string) int { return cost(x) - cost(y) })
}

// authorize adds the credentials to a request for the operation.
func (b *Backend) authorize(req *http.Request, plan *catalog.Request, key string, bearer bool) {
	if len(plan.Security) == 0 {
		return
	}
	for _, name := range b.choose(plan.Security, key, bearer) {
		secret := b.options.Credentials.ByScheme[name]
		if secret == "" {
			secret, key = key, ""
		}
		if secret == "" {
			continue
		}
		switch scheme := b.scheme(name); {
		case scheme.Auth == catalog.AuthBearer:
			req.Header["Authorization"] = []string{"Bearer " + secret}
		case scheme.Auth == catalog.AuthBasic:
			req.Header["Authorization"] = []string{"Basic " + basic(secret)}
		case scheme.In == catalog.InQuery:
			req.URL.RawQuery = withPair(req.URL.RawQuery, "&", wire.Escape(scheme.Wire), wire.Escape(secret))
		case scheme.In == catalog.InCookie:
			req.Header.Set("Cookie", withPair(req.Header.Get("Cookie"), "; ", scheme.Wire, secret))
		default:
			req.Header.Set(scheme.Wire, secret)
		}
	}
}

// withPair adds a credential to a query or to cookies, in place of any that a free-form argument posed as.
func withPair(pairs, separator, name, secret string) string {
	kept := slices.DeleteFunc(strings.Split(pairs, separator), func(p string) bool { return p == "" || strings.HasPrefix(p, name+"=") })
	return strings.Join(append(kept, name+"="+secret), separator)
}
