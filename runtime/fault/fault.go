// Package fault defines the errors that a tool call reports to a model.
//
// A server's FormatError is given each failure as an [Error], and the typed
// client returns one. A hook can return one too, to choose its [Code]; for a
// plain refusal, call.Refuse is shorter.
package fault

import (
	"errors"
	"fmt"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Code is the kind of a failure.
type Code string

// The codes.
const (
	InvalidInput         Code = "invalid_input"
	ToolNotFound         Code = "tool_not_found"
	AccountMismatch      Code = "account_mismatch"
	AccountRequired      Code = "account_required"
	ConfirmationInvalid  Code = "confirmation_invalid"
	ConfirmationRequired Code = "confirmation_required"
	ApprovalPending      Code = "approval_pending"
	Paused               Code = "paused"
	Declined             Code = "declined"
	LimitExceeded        Code = "limit_exceeded"
	RateLimited          Code = "rate_limited"
	IdempotencyConflict  Code = "idempotency_conflict"
	OutcomeUnknown       Code = "outcome_unknown"
	NotAuthenticated     Code = "not_authenticated"
	MissingScope         Code = "missing_scope"
	UpstreamError        Code = "upstream_error"
	Timeout              Code = "timeout"
	ResponseTooLarge     Code = "response_too_large"
	ContractViolation    Code = "contract_violation"
	Refused              Code = "refused"
	ScriptFailed         Code = "script_failed"
	Internal             Code = "internal_error"
)

// Error is a failed call. With any code but OutcomeUnknown, it promises that
// the call changed nothing.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Status is the API's HTTP status, if it answered.
	Status    int    `json:"status,omitzero"`
	RequestID string `json:"request_id,omitzero"`
	// Details is what the API said, redacted.
	Details catalog.JSON `json:"details,omitzero"`
	// Retryable means that the same call may succeed later, and is safe to repeat.
	Retryable         bool   `json:"retryable"`
	RetryAfterSeconds int    `json:"retry_after_seconds,omitzero"`
	NextStep          string `json:"next_step,omitzero"`
	// Reply is the API's whole answer, unredacted, for code that words errors itself.
	Reply []byte `json:"-"`
	// Cause is for the operator's log. Callers never see it.
	Cause error `json:"-"`
}

// New makes an error whose message is safe to show to a caller.
func New(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid reports bad arguments.
func Invalid(format string, args ...any) *Error {
	return New(InvalidInput, format, args...).Then("Nothing was sent. Correct the arguments and call again.")
}

// From returns the Error in err's chain. Any other error becomes an internal
// one, since its text may hold anything.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return &Error{Code: Internal, Message: "the server failed; its log has the cause", Cause: err}
}

// Then says what the caller should do next.
func (e *Error) Then(step string) *Error {
	e.NextStep = step
	return e
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

func (e *Error) Unwrap() error { return e.Cause }
