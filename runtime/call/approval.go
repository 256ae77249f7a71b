package call

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/confirm"
)

// Question is a preview that the server itself puts to a person.
type Question struct {
	Message string
	// State must come back with the answer. It is signed, and bound as a confirmation token is.
	State string
}

// asks reports whether a person approves this call through the client, and not the model through a token.
func (in *invocation) asks() bool { return in.caller.CanAsk && !in.fromGo }

// seekApproval returns what the caller is told, unless the call carries an approval for the gate to verify.
func (in *invocation) seekApproval(ctx context.Context) (answer Result, approved bool, err error) {
	switch {
	case !in.asks() && in.tool.Safety.PersonOnly && !in.fromGo:
		return answer, false, fault.New(fault.ConfirmationRequired, "this tool runs only if the server can ask a person, and this client does not let it").
			Then("Nothing was sent. Tell the user to use a client that supports MCP elicitation.")
	case !in.asks() && in.token == "":
		preview, err := in.prepare(ctx)
		return jsonResult(preview), false, err
	case !in.asks():
		return answer, true, nil
	case in.State == "":
		answer, err = in.ask(ctx)
		return answer, false, err
	case !in.Accepted:
		return answer, false, fault.New(fault.Declined, "the user did not approve this call").
			Then("Nothing was sent. Do not try again unless the user asks you to.")
	}
	// No argument counts here: a token is something that a model can pass.
	in.token, in.key = in.State, cmp.Or(in.key, in.State)
	return answer, true, nil
}

func (in *invocation) ask(ctx context.Context) (Result, error) {
	// A retry gets its result without a second question.
	if in.key != "" {
		replay, err := in.pipeline.gate.Recall(ctx, in.gated(), in.key)
		if replay != nil || err != nil && fault.From(err).Code != fault.OutcomeUnknown {
			in.outcome = Replayed
			return replayOf(replay), err
		}
	}
	preview, err := in.prepare(ctx)
	if err != nil {
		return Result{}, err
	}
	return Result{Question: &Question{Message: preview.question(), State: preview.Token}}, nil
}

// unlessDone reports a refusal, unless the call repeats one that has run. That
// run may be the very cause: a payment that was refunded is no longer refundable.
func (in *invocation) unlessDone(ctx context.Context, refusal error) (Result, error) {
	if in.key == "" || fault.From(refusal).Code == fault.InvalidInput {
		return Result{}, refusal
	}
	replay, err := in.pipeline.gate.Recall(ctx, in.gated(), in.key)
	switch {
	case replay != nil:
		in.outcome = Replayed
		return replayOf(replay), nil
	case err == nil:
		return Result{}, refusal
	case in.tool.before != nil && fault.From(err).Code == fault.IdempotencyConflict:
		// The ledger knows the call by the arguments that the hook made of it.
		return Result{}, fault.New(fault.IdempotencyConflict, "this key has been used, perhaps for this same call, which is now refused: %s", fault.From(refusal).Message).
			Then("This call sent nothing, but the earlier one may have completed. Check with a read before you try anything else.")
	}
	return Result{}, err
}

func (in *invocation) gated() *confirm.Call {
	c := &confirm.Call{
		Tool: in.tool.Name, Principal: in.caller.Principal, User: in.caller.User, Account: in.caller.Account,
		Backend: in.tool.backend.BaseURL(), Credential: in.tool.backend.Identity(),
		Arguments: in.args, Replays: in.tool.Safety.Replays && in.request != nil, Spend: in.spend,
	}
	// The key comes only with the confirmation, even where the API takes it as an argument.
	if _, declared := in.args[catalog.KeyArg]; declared {
		c.Arguments = maps.Clone(in.args)
		delete(c.Arguments, catalog.KeyArg)
	}
	// What the project fixes is part of what is approved.
	c.Target = in.tool.Operation()
	for i := range in.tool.Args {
		c.Target += string(in.tool.Args[i].Fixed)
	}
	// A question's state is worthless as a token, and the other way round.
	if in.asks() {
		c.Target = "asked " + c.Target
	}
	return c
}

// executeOnce executes the call under the ledger, or returns what its key has already produced.
func (in *invocation) executeOnce(ctx context.Context) (result Result, err error) {
	in.key = cmp.Or(in.key, rand.Text()) // a limit counts calls that came without a key too
	replay, err := in.pipeline.gate.Run(ctx, in.gated(), in.token, in.key, func() (_ []byte, err error) {
		if result, err = in.execute(ctx); err != nil {
			return nil, err
		}
		if in.tool.Safety.Reveal != nil { // a secret is shown once, and never stored
			return redactResult(in.redactor(), result).record(), nil
		}
		return result.record(), nil
	})
	if replay != nil {
		in.outcome, result = Replayed, replayOf(replay)
	}
	return result, err
}
