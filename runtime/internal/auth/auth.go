// Package auth decides who may reach a server over HTTP.
package auth

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"io"
	"net/http"
	"regexp"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/call"
)

// Authenticator identifies the caller of a request. If it cannot, it answers the request and returns nil.
type Authenticator func(http.ResponseWriter, *http.Request) *call.Caller

// None takes everyone for the same caller. It is only for a loopback address.
func None(caller *call.Caller) Authenticator {
	return func(http.ResponseWriter, *http.Request) *call.Caller { return caller }
}

// StaticToken admits those who present the token. The token goes no further.
func StaticToken(token string, caller *call.Caller) Authenticator {
	want := sha256.Sum256([]byte(token))
	return func(w http.ResponseWriter, r *http.Request) *call.Caller {
		// Comparing digests hides the token's length too.
		if got := sha256.Sum256([]byte(Bearer(r))); subtle.ConstantTimeCompare(got[:], want[:]) == 1 && token != "" {
			return caller
		}
		// A challenge would send clients looking for an OAuth server.
		Deny(w, "")
		return nil
	}
}

// Passthrough takes each caller's bearer token for their own key to the backend,
// which judges it. Only its shape is checked here.
func Passthrough(pattern string, caller *call.Caller) Authenticator {
	shape := regexp.MustCompile("^(?:" + cmp.Or(pattern, `[\w.~+/=-]+`) + ")$") // the generator has compiled it
	return func(w http.ResponseWriter, r *http.Request) *call.Caller {
		own := *caller
		if own.Token = Bearer(r); !shape.MatchString(own.Token) {
			Deny(w, "Bearer")
			return nil
		}
		sum := sha256.Sum256([]byte(own.Token))
		own.User = "key:" + hex.EncodeToString(sum[:16])
		return &own
	}
}

// Bearer returns the token of the request's one Authorization header, or "".
func Bearer(r *http.Request) string {
	if headers := r.Header["Authorization"]; len(headers) == 1 {
		if scheme, token, _ := strings.Cut(headers[0], " "); strings.EqualFold(scheme, "Bearer") {
			return token
		}
	}
	return ""
}

// Deny answers 401, with the challenge if there is one.
func Deny(w http.ResponseWriter, challenge string) {
	if challenge != "" {
		w.Header().Set("WWW-Authenticate", challenge)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(http.StatusUnauthorized)
	_, _ = io.WriteString(w, `{"error":"unauthorized"}`)
}
