package call

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Caller is who makes a call, and with what rights.
type Caller struct {
	Profile catalog.Profile
	// Principal is one of the catalog's, if it has any.
	Principal string
	// Scopes are what the backend's credential was granted. None, or "*", means all.
	Scopes []string
	// User is empty when the server does not tell its callers apart.
	User, UserName string
	// Account, if set, is the only account that the caller may act on.
	Account string
	// Token is the caller's own credential for the backend. It takes the place of the server's.
	Token string
	// Toolset is full, dynamic or a named one. Empty means full.
	Toolset string
	// CanAsk is set when the server can put a question to a person through the client.
	CanAsk bool

	// The rest is attribution, which nothing vouches for.
	ClientName, Transport string
	Header                http.Header
}

func (c *Caller) holds(scopes []string) bool {
	return len(c.Scopes) == 0 || slices.Contains(c.Scopes, "*") ||
		!slices.ContainsFunc(scopes, func(scope string) bool { return !slices.Contains(c.Scopes, scope) })
}

// View is how tools are listed for the caller.
func (c *Caller) View() catalog.View { return catalog.View{Bound: c.Account != "", Asks: c.CanAsk} }

// listKey is equal for callers who get the same list.
type listKey struct {
	profile                    catalog.Profile
	principal, scopes, toolset string
	view                       catalog.View
}

func (c *Caller) listKey() listKey {
	return listKey{c.Profile, c.Principal, strings.Join(c.Scopes, " "), c.Toolset, c.View()}
}

type invocationKey struct{}

func (in *invocation) attach(ctx context.Context) context.Context {
	return context.WithValue(ctx, invocationKey{}, in)
}

func invocationOf(ctx context.Context) *invocation {
	in, _ := ctx.Value(invocationKey{}).(*invocation)
	return in
}

// CallerOf returns the caller inside a hook or a hand-written tool, and nil elsewhere.
func CallerOf(ctx context.Context) *Caller {
	if in := invocationOf(ctx); in != nil {
		return in.caller
	}
	return nil
}

// PipelineOf returns the pipeline inside a hook or a hand-written tool, and nil elsewhere.
func PipelineOf(ctx context.Context) *Pipeline {
	if in := invocationOf(ctx); in != nil {
		return in.pipeline
	}
	return nil
}

// Progress tells the client how far a long call has got, if it asked to be told.
// Call it from a hook or a hand-written tool, with done rising. A total of 0 is unknown.
func Progress(ctx context.Context, done, total int, message string) {
	if in := invocationOf(ctx); in != nil && in.Progress != nil {
		in.Progress(done, total, message)
	}
}
