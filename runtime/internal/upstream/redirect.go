package upstream

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	origins "github.com/mcpgen/mcpgen/internal/origin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const maxRedirects = 5

var errForbiddenAddress = errors.New("a redirect leads to an address that the API may not send this server to")

// target is where a reply redirects to, or nil.
func (r *Reply) target(from *url.URL) *url.URL {
	switch r.Status {
	case http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect:
		if to, err := from.Parse(r.Header.Get("Location")); err == nil && r.Header.Get("Location") != "" {
			return to
		}
	}
	return nil
}

// redirected deals with a 3xx. It returns the address to which the same request may go, or else the final reply.
func (b *Backend) redirected(tool *catalog.Tool, req *http.Request, reply *Reply) (again *url.URL, final *Reply) {
	status, reads := reply.Status, tool.Safety.Effect == catalog.EffectRead
	declared := slices.Contains(tool.Request.Redirects, status)
	to := reply.target(req.URL)
	onOrigin := to != nil && to.Scheme == req.URL.Scheme && to.Host == req.URL.Host
	sameOrigin := onOrigin && *to != *req.URL
	keepsMethod := status == http.StatusTemporaryRedirect || status == http.StatusPermanentRedirect
	switch {
	case status == http.StatusNotModified:
		reply.Accepted = reads && (declared || req.Header["If-None-Match"] != nil || req.Header["If-Modified-Since"] != nil)
	case to == nil:
	case declared && (status == http.StatusFound || status == http.StatusSeeOther):
		reply.Accepted = true
	case !reads:
		if sameOrigin && keepsMethod && mayResend(tool, status, req.URL, to) {
			return to, reply
		}
		// Some frameworks answer 307 for every redirect, even the one that follows a handler's work.
		reply.Doubt = reply.Doubt || status == http.StatusTemporaryRedirect && (onOrigin || !samePath(req.URL, to))
	case sameOrigin && (keepsMethod || req.Method == http.MethodGet):
		return to, reply
	case declared:
		reply.Accepted = true
	case req.Method == http.MethodGet && !sameOrigin && (tool.Request.File || !strings.Contains(tool.Request.Accept, "json")):
		if file := b.download(req, to, reachableFrom(req.Context(), req.URL.Hostname())); file != nil {
			return nil, file
		}
	}
	return nil, reply
}

func samePath(a, b *url.URL) bool {
	return strings.TrimSuffix(a.EscapedPath(), "/") == strings.TrimSuffix(b.EscapedPath(), "/")
}

// mayResend reports whether a write may follow a 307 or 308 on its own origin.
func mayResend(tool *catalog.Tool, status int, from, to *url.URL) bool {
	switch {
	case samePath(from, to) && from.Path != to.Path && from.Query().Encode() == to.Query().Encode():
		// Only a router corrects a final slash, before any handler runs, and the request is still the one that was shown.
		return true
	case tool.Safety.Consequential:
		return false // the approval was for another URL
	}
	return status == http.StatusPermanentRedirect || tool.Safety.Replays
}

// reachableFrom says where an API may send the server: one on a private network may keep its files there too.
func reachableFrom(ctx context.Context, host string) func(netip.Addr) bool {
	addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if err != nil || slices.ContainsFunc(addresses, origins.IsPublic) {
		return origins.IsPublic
	}
	return func(a netip.Addr) bool { return a.Unmap().IsLoopback() || a.Unmap().IsGlobalUnicast() }
}

// download fetches a file from another origin, with nothing of the call but its Range. It returns nil if it may not, or finds no file.
func (b *Backend) download(asked *http.Request, to *url.URL, reachable func(netip.Addr) bool) *Reply {
	transport := b.pooled.current.Load().Clone()
	defer transport.CloseIdleConnections()
	from := asked.URL
	for range maxRedirects {
		req, err := http.NewRequestWithContext(asked.Context(), http.MethodGet, to.String(), nil)
		if err != nil || to.User != nil || to.Scheme != "https" && (to.Scheme != "http" || from.Scheme != "http") || guard(transport, req, reachable) != nil {
			return nil
		}
		req.Header = http.Header{"User-Agent": {b.userAgent}, "Range": asked.Header["Range"]}
		reply := b.exchange(transport, req)
		if next := reply.target(to); next != nil {
			from, to = to, next
			continue
		}
		mediaType, _ := reply.mediaType()
		signInPage := mediaType == "text/html" && !strings.Contains(asked.Header.Get("Accept"), "html")
		if errors.Is(reply.Err, errForbiddenAddress) || !reply.Transient() && (!reply.OK() || signInPage) {
			return nil
		}
		return reply
	}
	return nil
}

// guard has the transport check the very address that it dials. A proxy dials for itself, so there the name is checked first.
func guard(transport *http.Transport, req *http.Request, reachable func(netip.Addr) bool) error {
	dialer := &net.Dialer{Timeout: 10 * time.Second}
	transport.DialContext = dialer.DialContext
	if proxy, _ := http.ProxyFromEnvironment(req); proxy == nil {
		dialer.Control = func(_, address string, _ syscall.RawConn) error {
			if at, err := netip.ParseAddrPort(address); err != nil || !reachable(at.Addr()) {
				return errForbiddenAddress
			}
			return nil
		}
		return nil
	}
	addresses, err := net.DefaultResolver.LookupNetIP(req.Context(), "ip", req.URL.Hostname())
	if err != nil || slices.ContainsFunc(addresses, func(a netip.Addr) bool { return !reachable(a) }) {
		return errForbiddenAddress
	}
	return nil
}
