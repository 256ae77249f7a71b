package oauth

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"
)

// publicDialer connects only to the public internet. Strangers choose its
// hosts, so it must not reach what only this server can.
type publicDialer struct {
	resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial    func(ctx context.Context, network, address string) (net.Conn, error)
}

func newPublicDialer() publicDialer {
	// A short timeout leaves time for a host's other addresses.
	return publicDialer{resolve: net.DefaultResolver.LookupNetIP, dial: (&net.Dialer{Timeout: fetchTimeout / 2}).DialContext}
}

// dialPublic dials the very addresses that it checked, so a second DNS answer cannot differ.
func (d *publicDialer) dialPublic(ctx context.Context, network, hostPort string) (conn net.Conn, err error) {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return nil, err
	}
	addresses, err := d.resolve(ctx, "ip", host)
	if err != nil {
		return nil, err
	}
	if len(addresses) == 0 || slices.ContainsFunc(addresses, func(a netip.Addr) bool { return !isPublic(a) }) {
		return nil, fmt.Errorf("%s does not resolve to public addresses alone", host)
	}
	for _, address := range addresses[:min(len(addresses), 4)] {
		if conn, err = d.dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port)); err == nil {
			break
		}
	}
	return conn, err
}

// reserved are the special-purpose ranges that netip has no test for. 2001::/23 and 2002::/16 can embed an IPv4 address.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
}

func isPublic(address netip.Addr) bool {
	address = address.Unmap()
	within := func(network string) bool { return netip.MustParsePrefix(network).Contains(address) }
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || within("2000::/3")) && !slices.ContainsFunc(reserved, within)
}
