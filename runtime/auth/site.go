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

// Admit checks the Host and Origin headers. If either is foreign, it answers the request and returns false.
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
	}
	return true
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
