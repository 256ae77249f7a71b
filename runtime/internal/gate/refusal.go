package gate

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

func refusal(verdict ledger.Verdict, claim ledger.Claim, about ledger.Attempt) error {
	switch verdict {
	case ledger.KeyConflict:
		return fault.New(fault.IdempotencyConflict, "this idempotency key was used with other arguments").
			Then("This call sent nothing. A different action needs its own key, and a new preview if it had one.")
	case ledger.TokenSpent:
		return fault.New(fault.ConfirmationInvalid, "the confirmation token was used with another idempotency key").
			Then("This call sent nothing. To learn what became of the first, repeat it with its own key.")
	case ledger.OverBudget:
		return overBudget(claim.Spend)
	case ledger.Paused:
		return paused()
	case ledger.Withdrawn:
		return Invalid("the approval has been withdrawn, or has expired")
	case ledger.Overtaken:
		return Invalid("the same action has been attempted in the meantime, and this call's approval did not see that")
	case ledger.TokenExpired:
		return Invalid("the confirmation token has expired")
	}
	return fault.New(fault.OutcomeUnknown, "an earlier attempt at this action (%s) may or may not have run; this one sent nothing", about.ID).
		Then(AfterDoubt(claim.Token != "", false))
}

// Declined tells a model of a person's no, with their note if they wrote one.
func Declined(note string) error {
	message := "the user did not approve this call"
	if note != "" {
		message += ", and wrote: " + note
	}
	return fault.New(fault.Declined, "%s", message).Then("Nothing was sent. Do not try again unless the user asks you to.")
}

func stillRunning() error {
	busy := fault.New(fault.IdempotencyConflict, "the same call is still running")
	busy.Retryable, busy.RetryAfterSeconds = true, int(patience.Seconds())
	return busy.Then("Repeat this call unchanged, with the same key, to get its result. Do not use a new key.")
}

// abandoned is an attempt that sends nothing. Only a twin that waited for it reads the error.
func abandoned(ledger.Attempt) (Receipt, error) {
	left := fault.New(fault.Timeout, "a caller gave up on this call before it was sent")
	left.Retryable = true
	return Receipt{}, left.Then("Repeat this call unchanged, with the same key.")
}

// stillUnknown words the refusal of a repeat, which says nothing about the attempt before it.
func stillUnknown(refused fault.Error) error {
	refused.Code, refused.Retryable = fault.OutcomeUnknown, true
	refused.Message = "an earlier attempt at this call may or may not have run, and repeating it failed: " + refused.Message
	return refused.Then(AfterDoubt(false, true))
}

// AfterDoubt tells a model what to do about an unknown outcome.
func AfterDoubt(confirmed, replays bool) string {
	const check = "Tell the user that the outcome is unknown, and check with a read. "
	switch {
	case replays:
		return check + "It is safe to repeat this call now with the same idempotency key; never use a new one."
	case confirmed:
		return check + "Only if it did not happen, call without the token for a new preview, and ask the user again."
	}
	return check + "Only if it did not happen, make the call again as a new one."
}

// Unavailable reports a failure of the ledger.
func Unavailable(cause error) error {
	return &fault.Error{
		Code: fault.Internal, Message: "the server cannot reach its ledger, so this call sent nothing",
		Retryable: true, NextStep: "Repeat this call unchanged later. Do not use a new idempotency key.", Cause: cause,
	}
}

func overBudget(s *ledger.Spend) error {
	var caps []string
	if s.PerDay != "" {
		caps = append(caps, strings.TrimSpace(s.PerDay+" "+s.Currency))
	}
	for _, shared := range s.Shared {
		caps = append(caps, strings.TrimSpace(shared.PerDay+" "+s.Currency)+" for "+cmp.Or(shared.Group, "the whole server"))
	}
	if s.CallsPerDay > 0 {
		caps = append(caps, strconv.Itoa(s.CallsPerDay)+" calls")
	}
	return OverLimit("this call would pass the limit for 24 hours (%s)", strings.Join(caps, "; "))
}

// OverLimit refuses a call for a spending limit.
func OverLimit(format string, args ...any) error {
	return fault.New(fault.LimitExceeded, format, args...).
		Then("Nothing was sent. Tell the user about the limit; do not split the amount or look for another way.")
}

// Warning words the gravest of the earlier attempts at an action, which is the first. It is empty if there is none.
func Warning(earlier []ledger.Attempt) string {
	switch {
	case len(earlier) == 0:
		return ""
	case earlier[0].State == ledger.Completed:
		return "This same action already completed recently. Confirming it under a new key does it again."
	}
	return "The outcome of an earlier attempt at this same action is unknown. Check with a read first: confirming may do it twice."
}
