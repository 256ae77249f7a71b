// Package approval is the stage that gets a consequential call approved: it
// previews the call, asks a person where it can, and verifies what comes back.
package approval

import (
	"cmp"
	"context"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
)

// Answer is what came of a question that was put to a person.
type Answer int

// The answers.
const (
	// NoAnswer means that the client has not shown the question yet.
	NoAnswer Answer = iota
	Approved
	Declined
	// Dismissed means that the client closed the question, but nobody said yes or no.
	Dismissed
)

// Reply is what a client sends back about a Question.
type Reply struct {
	State  string
	Answer Answer
}

// Decision is what becomes of a consequential call. One of its parts is set.
type Decision struct {
	Preview  *call.Preview
	Question *Question
	// Replay is the record of an earlier run under the call's key.
	Replay []byte
	Permit *Permit
}

// Permit lets a call run once.
type Permit struct {
	Call  *gate.Call
	Grant gate.Grant
	Key   string
}

// Approver gets calls approved.
type Approver struct{ Gate *gate.Gate }

// Decide takes a client's call one step further.
func (a Approver) Decide(ctx context.Context, c *Call, reply Reply) (Decision, error) {
	switch {
	case c.Caller.CanAsk:
		return a.askPerson(ctx, c, reply)
	case c.needsPerson():
		return Decision{}, fault.New(fault.ConfirmationRequired, "this tool runs only if the server can ask a person, and this client does not let it").
			Then("Nothing was sent. Tell the user to use a client that supports MCP elicitation.")
	case c.Token == "":
		preview, _, err := a.prepare(ctx, c, c.Gated())
		return Decision{Preview: preview}, err
	}
	return a.permit(ctx, c, c.Gated(), c.Token, c.Key)
}

// askPerson heeds no argument, because a token is something that a model can pass.
func (a Approver) askPerson(ctx context.Context, c *Call, reply Reply) (Decision, error) {
	gated := c.Gated()
	gated.Sends = "asked " + gated.Sends // a question's state is worthless as a token, and the other way round
	switch {
	case reply.State == "" || reply.Answer == NoAnswer:
		return a.ask(ctx, c, gated)
	case reply.Answer == Declined:
		return Decision{}, fault.New(fault.Declined, "the user did not approve this call").
			Then("Nothing was sent. Do not try again unless the user asks you to.")
	case reply.Answer == Dismissed:
		return Decision{}, fault.New(fault.ConfirmationRequired, "this call needs a person's approval, and nobody answered the question").
			Then("Nothing was sent. Tell the user that it awaits their approval, and call again when they are there to give it.")
	}
	return a.permit(ctx, c, gated, reply.State, cmp.Or(c.Key, reply.State))
}

func (a Approver) ask(ctx context.Context, c *Call, gated *gate.Call) (Decision, error) {
	// A retry gets its result without a second question.
	if c.Key != "" {
		replay, err := a.Gate.Recall(ctx, gated, c.Key)
		if replay != nil || err != nil && fault.From(err).Code != fault.OutcomeUnknown {
			return Decision{Replay: replay}, err
		}
	}
	preview, _, err := a.prepare(ctx, c, gated)
	if err != nil {
		return Decision{}, err
	}
	return Decision{Question: &Question{Message: word(preview), State: preview.Token}}, nil
}

func (a Approver) permit(ctx context.Context, c *Call, gated *gate.Call, token, key string) (Decision, error) {
	grant, err := a.Gate.Verify(ctx, gated, token)
	if err != nil {
		return Decision{}, err
	}
	c.Inner.approve(grant.Seen)
	return Decision{Permit: &Permit{gated, grant, key}}, nil
}

// Preview previews a call for Go code. If that code is a Before hook, the call joins its cover.
func (a Approver) Preview(ctx context.Context, c *Call, announced *Cover) (Decision, error) {
	gated := c.Gated()
	preview, ticket, err := a.prepare(ctx, c, gated)
	if err == nil && announced != nil {
		announced.add(c, gated, *preview, ticket.Seen)
	}
	return Decision{Preview: preview}, err
}

// Confirm verifies a token that Go code passes, which the code could have got by itself.
// That is enough for a program's own call. Within a client's call, a Cover must also take it.
func (a Approver) Confirm(ctx context.Context, c *Call) (Decision, error) {
	return a.permit(ctx, c, c.Gated(), c.Token, c.Key)
}
