package approval

import (
	"context"
	"time"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// sign returns a short-lived token for a call that has been shown.
func (a *Approver) sign(ctx context.Context, gated *gate.Call, s *shown, via record.How) (token string, expires time.Time, err error) {
	grant := gate.Grant{ID: ledger.NewID(), Via: via, Seen: s.history.Seen, Expires: time.Now().Add(gate.TokenLife)}
	if via != record.ByToken {
		grant.Shown, grant.Since = s.context, s.history.Latest
	}
	token, err = a.Gate.Sign(ctx, gated, grant)
	return token, grant.Expires, err
}

func (a *Approver) tokenPreview(ctx context.Context, c *Call, gated *gate.Call) (*call.Preview, *shown, error) {
	s, err := a.show(ctx, c, gated)
	if err != nil {
		return nil, nil, err
	}
	token, expires, err := a.sign(ctx, gated, s, record.ByToken)
	if err != nil {
		return nil, nil, err
	}
	return s.withToken(token, expires, "Nothing has happened yet. Show this preview to the user. Only if they approve it, "+c.RepeatWith()), s, nil
}

func (a *Approver) byToken(ctx context.Context, c *Call, gated *gate.Call) (Decision, error) {
	grant, err := a.Gate.Verify(ctx, gated, c.Token, record.ByToken)
	if err != nil {
		return Decision{}, err
	}
	return a.permit(c, gated, grant, record.Decision{}), nil
}

// Preview previews a call for Go code. If that code is a Before hook, the call joins its cover.
func (a *Approver) Preview(ctx context.Context, c *Call, announced *Cover) (Decision, error) {
	gated, need := c.Gated(), a.needOf(c)
	if need.Level == tier.Refused {
		return Decision{}, refusedByPolicy()
	}
	preview, s, err := a.tokenPreview(ctx, c, gated)
	if err == nil && announced != nil {
		announced.add(&covered{shown: s, digest: gated.Digest(), need: need})
	}
	return Decision{Preview: preview}, err
}

// Confirm verifies a token that Go code passes, which the code could have got by itself.
// That is enough for a program's own call. Within a client's call, a Cover must also take it.
func (a *Approver) Confirm(ctx context.Context, c *Call) (Decision, error) {
	return a.byToken(ctx, c, c.Gated())
}
