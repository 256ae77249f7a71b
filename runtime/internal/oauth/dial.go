package oauth

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/mcpgen/mcpgen/internal/origin"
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
	if len(addresses) == 0 || slices.ContainsFunc(addresses, func(a netip.Addr) bool { return !origin.IsPublic(a) }) {
		return nil, fmt.Errorf("%s does not resolve to public addresses alone", host)
	}
	for _, address := range addresses[:min(len(addresses), 4)] {
		if conn, err = d.dial(ctx, network, net.JoinHostPort(address.Unmap().String(), port)); err == nil {
			break
		}
	}
	return conn, err
}
