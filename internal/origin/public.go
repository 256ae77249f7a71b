package origin

import (
	"net/netip"
	"slices"
)

// reserved are the special-purpose ranges that netip has no test for. 2001::/23 and 2002::/16 can embed an IPv4 address.
var reserved = []string{
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24", "203.0.113.0/24", "240.0.0.0/4",
	"2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
}

// IsPublic reports whether an address is on the public internet.
func IsPublic(address netip.Addr) bool {
	address = address.Unmap()
	within := func(network string) bool { return netip.MustParsePrefix(network).Contains(address) }
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || within("2000::/3")) && !slices.ContainsFunc(reserved, within)
}
