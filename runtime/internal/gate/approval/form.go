package approval

import (
	"context"

	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// maxForm is the most text that a person is asked to read in a client's form. A longer sheet goes by link, whole.
const maxForm = 8 << 10

// Question is what the server itself puts to a person through the client: a form or, with a URL, a link to open.
type Question struct {
	Message, URL string
	// ID names the request behind the URL.
	ID string
	// State must come back with the answer. It is signed, and bound as a confirmation token is.
	State string
}

// Answer is what came of a question.
type Answer int

// The answers.
const (
	// NoAnswer means that the client has not shown the question yet.
	NoAnswer Answer = iota
	Yes
	No
	// Dismissed means that the client closed the question, but nobody said yes or no.
	Dismissed
)

// Reply is what a client sends back about a Question.
type Reply struct {
	State  string
	Answer Answer
}

// byForm heeds no argument, because a token is something that a model can pass.
func (a *Approver) byForm(ctx context.Context, c *Call, gated *gate.Call, need tier.Need, reply Reply) (Decision, error) {
	if reply.State == "" || reply.Answer == NoAnswer {
		return a.ask(ctx, c, gated, need)
	}
	grant, err := a.Gate.Verify(ctx, gated, reply.State, record.ByForm)
	if err != nil {
		return Decision{}, err
	}
	decision := record.Decision{By: a.requesterOf(c), How: record.ByForm}
	switch reply.Answer {
	case Dismissed:
		return a.offerLink(ctx, c, gated, need, false)
	case No:
		denial := record.Event{Kind: record.Denied, Approval: grant.ID, Subject: a.subjectOf(c), Decision: decision}
		if err := a.Gate.Ledger.Note(ctx, denial); err != nil {
			a.Gate.Log.Error("a denial was not recorded", "tool", c.Name, "error", err)
		}
		return Decision{}, gate.Declined("")
	}
	if changed, err := contextChanged(c, grant); err != nil {
		return Decision{}, err
	} else if changed {
		return Decision{}, gate.Invalid(whyChanged)
	}
	return a.permit(c, gated, grant, decision), nil
}

func (a *Approver) ask(ctx context.Context, c *Call, gated *gate.Call, need tier.Need) (Decision, error) {
	if replay, err := a.recall(ctx, c, gated); replay != nil || err != nil {
		return Decision{Replay: replay}, err
	}
	s, err := a.show(ctx, c, gated)
	if err != nil {
		return Decision{}, err
	}
	warned := s.warnedSheet()
	message := warned.Markdown()
	if len(message) > maxForm {
		return a.offerLink(ctx, c, gated, need, c.Caller.CanOpenLink)
	}
	state, _, err := a.sign(ctx, gated, s, record.ByForm)
	return Decision{Question: &Question{Message: message, State: state}}, err
}

const whyChanged = "the record has changed since the person saw it, so their approval is void"

// contextChanged reads again what a person was shown.
func contextChanged(c *Call, grant gate.Grant) (bool, error) {
	if grant.Shown == "" {
		return false, nil
	}
	context, err := c.Lookup.Context()
	return err == nil && c.hashContext(context) != grant.Shown, err
}
