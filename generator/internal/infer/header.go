package infer

import "strings"

// keyHeader returns the header that carries an idempotency key.
func keyHeader(headers []string) (string, clue) {
	v := builtin()
	for _, c := range []class{idempotency, requestID} {
		for _, name := range headers {
			p := phrase{"header", v.scan(nil, name)}
			// A plain X-Request-Id is for tracing. Under a vendor's prefix it is a key.
			if c == requestID && len(v.scan(nil, strings.TrimPrefix(strings.ToLower(name), "x-"))) < 2 {
				continue
			}
			if found := find(c, p); found.found() {
				return name, found
			}
		}
	}
	return "", clue{}
}
