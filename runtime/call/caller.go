package call

import (
	"context"
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Caller is who makes a call, and with what rights.
type Caller struct {
	Profile catalog.Profile
	// Principal is one of the catalog's, if it has any.
	Principal string
	// Scopes are what the backend's credential was granted. None, or "*", means all.
	Scopes []string
	// GrantedScopes are what the API said it granted at the user's sign-in. They hide no tool, since one scope may imply others.
	GrantedScopes []string
	// User is empty when the server does not tell its callers apart.
	User, UserName string
	// Groups are those that the user belongs to, for spending limits.
	Groups []string
	// Account, if set, is the only account that the caller may act on.
	Account string
	// Token is the caller's own credential for the backend. It takes the place of the server's.
	Token string
	// Toolset is full, dynamic, code or a named one. Empty means full.
	Toolset string
	// CanAsk is set when the server can put a question to a person through the client, and CanOpenLink when it can have the client offer a link.
	CanAsk, CanOpenLink bool

	// The rest is attribution, which nothing vouches for.
	ClientName, Transport string
	Header                http.Header
}

// CallerOf returns the caller inside a hook or a hand-written tool, and nil elsewhere.
func CallerOf(ctx context.Context) *Caller {
	if s := sessionOf(ctx); s != nil {
		return s.Caller()
	}
	return nil
}

// Progress tells the client how far a long call has got, if it asked to be told.
// Call it from a hook or a hand-written tool, with done rising. A total of 0 is unknown.
func Progress(ctx context.Context, done, total int, message string) {
	if s := sessionOf(ctx); s != nil {
		s.Progress(done, total, message)
	}
}
