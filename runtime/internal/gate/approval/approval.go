// Package approval is the stage that gets a consequential call approved. There are
// four ways: unattended, by the model's token, by the client's form, and by a link.
package approval

import (
	"context"
	"sync"
	"time"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// Mode is the operator's choice among the ways of approval.
type Mode string

// The modes.
const (
	// Ask uses the client's form where there is one. Elsewhere, a call that needs a person goes by link.
	Ask Mode = "ask"
	// Link has a person approve every consequential call by link.
	Link Mode = "link"
	// Token lets the model confirm, unless the tool's rule itself asks for a person. It shows no forms.
	Token Mode = "token"
)

// Options are the operator's settings.
type Options struct {
	Mode Mode
	// Environment is a label that people are shown, such as live.
	Environment string
	// LocalUser is the requester of calls that carry no user, if they can only come from the person at this machine.
	LocalUser string
	// Links is nil if requests are decided only at a terminal.
	Links Links
	// Wait is how long a confirmation waits for a decision. Without it, that is DefaultWait.
	Wait time.Duration
}

// Decision is what becomes of a consequential call. One of its parts is set.
type Decision struct {
	Preview  *call.Preview
	Question *Question
	// Replay is the record of an earlier run under the call's key.
	Replay []byte
	Permit *gate.Permit
}

// Approver gets calls approved.
type Approver struct {
	Gate *gate.Gate
	Options

	// policies has the digest of each tool's safety.
	policies sync.Map
}

// Decide takes a client's call one step further.
func (a *Approver) Decide(ctx context.Context, c *Call, reply Reply) (Decision, error) {
	gated, need := c.Gated(), a.needOf(c)
	switch {
	case need.Level == tier.Refused:
		return Decision{}, refusedByPolicy()
	case gate.Via(reply.State) == record.ByLink:
		return a.afterOffer(ctx, c, gated, need, reply)
	case gate.Via(c.Token) == record.ByLink:
		return a.awaitLink(ctx, c, gated, need, c.Token)
	case need.Level == tier.Unattended:
		return a.unattended(ctx, c, gated, reply)
	}
	return a.attended(ctx, c, gated, need, reply)
}

func (a *Approver) attended(ctx context.Context, c *Call, gated *gate.Call, need tier.Need, reply Reply) (Decision, error) {
	byForm := c.Caller.CanAsk && need.Level != tier.Second
	byLink := need.Level >= tier.Requester || a.Mode == Link
	switch {
	case byForm:
		return a.byForm(ctx, c, gated, need, reply)
	case byLink && c.Token != "":
		return Decision{}, gate.Invalid("a person must approve this call, and the confirmation token is not from a request for that")
	case byLink:
		return a.offerLink(ctx, c, gated, need, c.Caller.CanOpenLink)
	case c.Token == "":
		preview, _, err := a.tokenPreview(ctx, c, gated)
		return Decision{Preview: preview}, err
	}
	return a.byToken(ctx, c, gated)
}

// needOf is the strongest approval that the call, or any call within it, needs.
func (a *Approver) needOf(c *Call) tier.Need {
	need := tier.Of(c.Tool.Tool, c.Args, c.Spend, a.Mode == Token)
	for _, inner := range c.Inner.all() {
		need = need.And(inner.need)
	}
	return need
}

func refusedByPolicy() error {
	return fault.New(fault.Refused, "the policy lets nobody approve this call").
		Then("Nothing was sent. Tell the user; do not split the amount or look for another way.")
}

// unattended runs a call at once, unless it may repeat an earlier one. Then somebody must see the warning.
func (a *Approver) unattended(ctx context.Context, c *Call, gated *gate.Call, reply Reply) (Decision, error) {
	usual := tier.Untiered(&c.Safety, a.Mode == Token)
	if reply.State != "" || c.Token != "" { // somebody has been asked already
		return a.attended(ctx, c, gated, usual, reply)
	}
	mustNotRepeat := c.Safety.Idempotency == catalog.IdempotencyRequired
	if err := control.CheckKey(c.Tool.Tool, c.Key, mustNotRepeat); err != nil {
		return Decision{}, err
	}
	history, err := a.Gate.Prepare(ctx, gated)
	if err != nil {
		return Decision{}, err
	}
	repeats := history.Seen != 0 || mustNotRepeat && history.Earlier != nil
	for _, inner := range c.Inner.all() {
		repeats = repeats || inner.history.Earlier != nil
	}
	if !repeats {
		grant := gate.Grant{ID: ledger.NewID(), Via: record.Unattended}
		if mustNotRepeat { // a twin of this call may have read the same empty history
			grant.Since = gate.Never
		}
		return a.permit(c, gated, grant, record.Decision{}), nil
	}
	if replay, err := a.recall(ctx, c, gated); replay != nil || err != nil {
		return Decision{Replay: replay}, err
	}
	return a.attended(ctx, c, gated, usual, reply)
}

// recall gives a retry its result without asking anyone. An unknown outcome is no result: the preview will warn of it.
func (a *Approver) recall(ctx context.Context, c *Call, gated *gate.Call) (replay []byte, err error) {
	if c.Key == "" {
		return nil, nil
	}
	replay, err = a.Gate.Recall(ctx, gated, c.Key)
	if err != nil && fault.From(err).Code == fault.OutcomeUnknown {
		return nil, nil
	}
	return replay, err
}
