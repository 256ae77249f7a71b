package auth

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded headers are believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses and CIDR ranges.
func ParseProxies(entries []string) (proxies Proxies, err error) {
	for _, entry := range entries {
		network, err := netip.ParsePrefix(entry)
		if address, notAddress := netip.ParseAddr(entry); notAddress == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, err
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

func (p Proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Client returns the nearest address that is not a trusted proxy's. Whatever
// X-Forwarded-For says before that is the client's own invention.
func (p Proxies) Client(r *http.Request) netip.Addr {
	client := addressOf(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header["X-Forwarded-For"], ","), ",")) {
		address := addressOf(strings.TrimSpace(hop))
		if !p.trust(client) || !address.IsValid() {
			break
		}
		client = address
	}
	return client
}

// Subscriber names the client for a rate limit. One IPv6 subscriber has a whole /64.
func (p Proxies) Subscriber(r *http.Request) string {
	address := p.Client(r)
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network.String()
}

// Secure reports whether a request came over TLS, to the server or to a proxy in front of it.
func (p Proxies) Secure(r *http.Request) bool {
	if r.TLS != nil {
		return true
	}
	peer := addressOf(r.RemoteAddr)
	return (peer.IsLoopback() || p.trust(peer)) && !strings.EqualFold(r.Header.Get("X-Forwarded-Proto"), "http")
}

func addressOf(hostPort string) netip.Addr {
	address, _ := netip.ParseAddr(withoutPort(hostPort))
	return address.Unmap().WithZone("")
}
