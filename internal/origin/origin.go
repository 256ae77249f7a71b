// Package origin says which site a URL belongs to.
package origin

import (
	"net/url"
	"strings"
)

// Of returns a URL's scheme and host as a browser spells them, or "" if it has no host.
func Of(address string) string {
	origin, _ := Cut(address)
	return origin
}

// Cut splits a URL into its origin and the rest, which stays as it was written.
func Cut(address string) (origin, rest string) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return "", address
	}
	usualPort := ":80"
	if u.Scheme == "https" {
		usualPort = ":443"
	}
	_, authority, _ := strings.Cut(address, "//")
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usualPort), authority[strings.IndexAny(authority+"/", "/?#"):]
}
