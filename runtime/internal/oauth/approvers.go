package oauth

import (
	"context"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
)

// approvers signs approvers in at the API, only to learn who they are. Their tokens are not kept.
type approvers struct {
	upstream *upstream
	scopes   []string
}

func (a approvers) Host() string { return a.upstream.host() }

func (a approvers) SignInURL(_ context.Context, flow auth.Flow) (string, error) {
	return a.upstream.signInURL(flow.State, flow.Verifier, a.scopes), nil
}

func (a approvers) Identify(ctx context.Context, flow auth.Flow, code string) (auth.Identity, error) {
	tokens, err := a.upstream.redeem(ctx, code, flow.Verifier, time.Now())
	if err != nil {
		return auth.Identity{}, err
	}
	who, err := a.upstream.user(ctx, tokens.Access)
	return auth.Identity{ID: who.ID, Name: who.Name}, err
}
