package oauth

import (
	"net/url"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
)

const (
	maxURL       = 512
	redirectRule = "a redirect URI must use https, or http on loopback, or a scheme in server.auth.oauth.redirect_schemes, and have no user or fragment"
)

// plainURL parses a URL that a browser and a reader would take as this server
// does, and returns nil for any other. Letters beyond ASCII could imitate a host.
func plainURL(address string) *url.URL {
	u, err := url.Parse(address)
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' || r == '#' }
	if err != nil || len(address) > maxURL || strings.ContainsFunc(address+u.Host, odd) || u.User != nil {
		return nil
	}
	return u
}

func (b *broker) mayRedirect(uri string) bool {
	u := plainURL(uri)
	return u != nil && (u.Scheme == "https" && u.Hostname() != "" || isLocal(u) || slices.Contains(b.options.RedirectSchemes, u.Scheme))
}

func isLocal(u *url.URL) bool { return u.Scheme == "http" && auth.IsLoopback(u.Hostname()) }

// redirectsTo compares exactly, but for the port on loopback, which an application picks as it starts (RFC 8252).
func (c *client) redirectsTo(uri string) bool {
	return slices.ContainsFunc(c.RedirectURIs, func(known string) bool { return withoutLocalPort(known) == withoutLocalPort(uri) })
}

func withoutLocalPort(uri string) string {
	if u := plainURL(uri); u != nil && isLocal(u) && u.Port() != "" {
		return strings.Replace(uri, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
	}
	return uri
}

// destination is where a redirect URI leads, as a person is shown it.
func destination(uri string) (place string, local bool) {
	u := plainURL(uri)
	if u.Scheme == "https" || u.Scheme == "http" {
		return u.Host, auth.IsLoopback(u.Hostname())
	}
	return u.Scheme + "://" + u.Host, true
}

// response is the URL that gives a client the result of its request.
func (b *broker) response(req *request, result url.Values) string {
	result.Set("iss", b.resource.Origin)
	if req.State != "" {
		result.Set("state", req.State)
	}
	if strings.Contains(req.RedirectURI, "?") {
		return req.RedirectURI + "&" + result.Encode()
	}
	return req.RedirectURI + "?" + result.Encode()
}

func (p *problem) query() url.Values {
	return url.Values{"error": {p.code}, "error_description": {p.description}}
}
