package call

import (
	"context"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Caller is who makes a call, and with what rights.
type Caller struct {
	Profile catalog.Profile
	// User is empty when the server does not tell its callers apart.
	User string
	// Token is the caller's own credential for the backend. It takes the place of the server's.
	Token string
	// ClientName is what the MCP client calls itself. Nothing vouches for it.
	ClientName string
}

func (c *Caller) may(t *catalog.Tool) bool { return c.Profile.Includes(t.Safety.Profile()) }

// view is equal for callers who see the same tools.
func (c *Caller) view() string { return string(c.Profile) }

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
