package upstream

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// proof is a credential with the scheme that it is sent in.
type proof struct {
	scheme *catalog.Scheme
	secret string
	// issued is set for a token from the token endpoint.
	issued bool
}

// spare is the credential for a scheme that has none of its own.
type spare struct {
	// token is the caller's, and granted is set if the token endpoint issues one.
	token   string
	granted bool
	// key goes only where its scheme would put it.
	key       string
	keyScheme *catalog.Scheme
}

func (s spare) serves(wanted *catalog.Scheme) bool {
	return s.token != "" || s.granted || s.keyScheme != nil && scheme.Alike(s.keyScheme, wanted)
}

// keySchemes returns, for each shape of key, a function that finds its scheme once.
func (b *Backend) keySchemes() map[scheme.Shape]func() *catalog.Scheme {
	all := map[scheme.Shape]func() *catalog.Scheme{}
	for _, shape := range []scheme.Shape{scheme.Plain, scheme.Login, scheme.Prefixed} {
		all[shape] = sync.OnceValue(func() *catalog.Scheme {
			filled := maps.Clone(b.options.Credentials.ByScheme)
			maps.DeleteFunc(filled, func(_, secret string) bool { return secret == "" })
			return scheme.ForKey(b.spec, b.options.Tools, shape, slices.Collect(maps.Keys(filled)))
		})
	}
	return all
}

func (b *Backend) spare(c *Credentials, callerToken string) (s spare) {
	if c.APIKey != "" {
		s.key, s.keyScheme = c.APIKey, b.keyScheme[scheme.ShapeOf(c.APIKey)]()
	}
	switch {
	case callerToken != "":
		return spare{token: callerToken}
	case c.RefreshToken != "", c.ClientID != "" && (s.keyScheme == nil || !c.signsIn(s.keyScheme, s.key)):
		return spare{granted: true}
	}
	return s
}

func (b *Backend) scheme(name string) *catalog.Scheme {
	return &b.spec.Schemes[scheme.Index(b.spec, name)]
}

// choose picks the alternative that the credentials fit best.
func (b *Backend) choose(alternatives [][]string, c *Credentials, s spare) (chosen []string) {
	const preference, missing = 10, 100
	least := 0
	for i, names := range alternatives {
		cost, left := 0, s
		for _, name := range names {
			switch wanted := b.scheme(name); {
			case c.ByScheme[name] != "":
				cost -= preference - scheme.Misfit(wanted, scheme.ShapeOf(c.ByScheme[name]))
			case !left.serves(wanted):
				cost += missing
			case wanted == s.keyScheme, s.keyScheme == nil && wanted.Auth == catalog.AuthBearer:
				left = spare{}
			default:
				cost, left = cost+preference+scheme.Misfit(wanted, scheme.Plain), spare{}
			}
		}
		if i == 0 || cost < least {
			chosen, least = names, cost
		}
	}
	return chosen
}

// proofs returns the credentials for an operation, and gets a token first if one is needed.
func (b *Backend) proofs(ctx context.Context, plan *catalog.Request, callerToken string) (proofs []proof, err error) {
	if len(plan.Security) == 0 {
		return nil, nil
	}
	c := b.credentials()
	left := b.spare(c, callerToken)
	for _, name := range b.choose(plan.Security, c, left) {
		p := proof{scheme: b.scheme(name), secret: c.ByScheme[name]}
		own, granted := true, false
		if p.secret == "" && left.serves(p.scheme) {
			p.secret, own, granted = cmp.Or(left.token, left.key), left.token == "", left.granted
			left = spare{}
		}
		if granted || own && c.signsIn(p.scheme, p.secret) {
			p.secret, err = b.token(ctx, c, p.secret)
			p.issued = true
		}
		if err != nil {
			return nil, err
		}
		if p.secret != "" {
			proofs = append(proofs, p)
		}
	}
	return proofs, nil
}

func secretOf(scheme string, proofs []proof) string {
	for _, p := range proofs {
		if p.scheme.Name == scheme {
			return p.secret
		}
	}
	return ""
}

// authorize adds the credentials to a request.
func authorize(req *http.Request, proofs []proof) {
	for _, p := range proofs {
		switch s := p.scheme; {
		case s.Auth == catalog.AuthBasic:
			req.Header["Authorization"] = []string{"Basic " + basic(p.secret)}
		case s.In == catalog.InField: // the body has it
		case s.In == catalog.InQuery:
			req.URL.RawQuery = withPair(req.URL.RawQuery, "&", wire.Escape(s.Wire), wire.Escape(p.secret))
		case s.In == catalog.InCookie:
			req.Header.Set("Cookie", withPair(req.Header.Get("Cookie"), "; ", s.Wire, p.secret))
		default:
			req.Header.Set(cmp.Or(s.Wire, "Authorization"), scheme.Prefix(s, scheme.ShapeOf(p.secret))+p.secret)
		}
	}
}

// withPair adds a credential to a query or to cookies, in place of any that a free-form argument posed as.
func withPair(pairs, separator, name, secret string) string {
	kept := slices.DeleteFunc(strings.Split(pairs, separator), func(p string) bool { return p == "" || strings.HasPrefix(p, name+"=") })
	return strings.Join(append(kept, name+"="+secret), separator)
}
