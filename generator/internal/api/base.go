package api

import "strings"

// BasePath is the path of a server URL, which may be relative, without a slash at its end.
func BasePath(server string) string {
	if _, rest, hasHost := strings.Cut(server, "//"); hasHost {
		server = rest[strings.Index(rest+"/", "/"):]
	}
	return strings.TrimRight(server, "/")
}
