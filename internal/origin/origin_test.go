package origin

import "testing"

func TestCut(t *testing.T) {
	for address, want := range map[string][2]string{
		"https://api.example/v1/A?b":   {"https://api.example", "/v1/A?b"},
		"HTTPS://API.Example:443":      {"https://api.example", ""},
		"http://api.example:443?a=/b":  {"http://api.example:443", "?a=/b"},
		"http://user:word@[::1]:80/v1": {"http://[::1]", "/v1"},
		"http://api.example:8080/":     {"http://api.example:8080", "/"},
		"/v1":                          {"", "/v1"},
		"http://%zz/":                  {"", "http://%zz/"},
	} {
		if origin, rest := Cut(address); [2]string{origin, rest} != want || Of(address) != origin {
			t.Errorf("%s: got %q and %q, want %q", address, origin, rest, want)
		}
	}
}
