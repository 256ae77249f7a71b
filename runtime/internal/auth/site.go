package auth

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Site keeps web pages from using a browser to reach the server, directly or by rebinding a DNS name.
type Site struct {
	// Loopback is set when the server listens only on this machine.
	Loopback bool
	// Hosts and Origins add to the loopback ones. An entry ending in ":*" takes any port.
	Hosts, Origins []string
}

// Admit checks the Host and Origin headers. It returns false if it has answered
// the request: because either is foreign, or because that was a browser's preflight.
func (s *Site) Admit(w http.ResponseWriter, r *http.Request) bool {
	// A server on the network cannot know its names unless it is told; its callers need a token anyway.
	if (s.Loopback || len(s.Hosts) > 0) && !IsLoopback(withoutPort(r.Host)) && !listed(s.Hosts, r.Host) {
		http.Error(w, "this Host is not in server.allowed_hosts", http.StatusMisdirectedRequest)
		return false
	}
	for _, origin := range r.Header["Origin"] {
		u, err := url.Parse(origin)
		if local := err == nil && u.Scheme == "http" && IsLoopback(u.Hostname()); !local && !listed(s.Origins, origin) {
			http.Error(w, "this Origin is not in server.allowed_origins", http.StatusForbidden)
			return false
		}
		// Only a page that the operator named may read answers; one on loopback may be anything.
		if listed(s.Origins, origin) {
			return share(w, r, origin)
		}
	}
	return true
}

func share(w http.ResponseWriter, r *http.Request, origin string) (proceed bool) {
	h := w.Header()
	h.Set("Access-Control-Allow-Origin", origin)
	h.Set("Access-Control-Expose-Headers", "WWW-Authenticate")
	h.Add("Vary", "Origin")
	if r.Method != http.MethodOptions {
		return true
	}
	h.Set("Access-Control-Allow-Methods", http.MethodPost)
	h.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	w.WriteHeader(http.StatusNoContent)
	return false
}

func listed(entries []string, got string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		if name, anyPort := strings.CutSuffix(entry, ":*"); anyPort {
			port, found := strings.CutPrefix(strings.ToLower(got), strings.ToLower(name))
			return found && (port == "" || port[0] == ':' && strings.Trim(port[1:], "0123456789") == "")
		}
		return strings.EqualFold(entry, got)
	})
}

func withoutPort(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		return name
	}
	return strings.Trim(host, "[]")
}

// IsLoopback reports whether a host name or address means this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}
