// Package record is the append-only account of what was asked, approved and done. Each
// event is hashed together with all before it, and a signed checkpoint names the latest hash.
package record

import (
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Kind is what an event tells.
type Kind string

// The kinds.
const (
	// Call is written with the reservation, before anything is sent. An Outcome follows it, and another if the first was unknown.
	Call    Kind = "call"
	Outcome Kind = "outcome"
	// Resolved is an operator's word on an unknown outcome.
	Resolved Kind = "resolved"
	Approved Kind = "approved"
	Denied   Kind = "denied"
	// Voided ends an approval because what the person was shown no longer holds.
	Voided  Kind = "voided"
	Paused  Kind = "paused"
	Resumed Kind = "resumed"
	// Pruned tells that the oldest events were removed for their age.
	Pruned Kind = "pruned"
	// Rekeyed tells that an operator had the signing key take over a record that it had not signed.
	Rekeyed Kind = "rekeyed"
)

// Kinds lists every kind.
var Kinds = []Kind{Call, Outcome, Resolved, Approved, Denied, Voided, Paused, Resumed, Pruned, Rekeyed}

// How is the way in which a call was approved, or a decision was made.
type How string

// The ways.
const (
	ByForm     How = "form"
	ByLink     How = "link"
	ByTerminal How = "terminal"
	// ByToken means that the model, or the program's own code, confirmed the call.
	ByToken    How = "token"
	Unattended How = "unattended"
)

// Event is one entry of the record. It holds no secret.
type Event struct {
	// Number counts from 1, without gaps.
	Number int64     `json:"number"`
	Kind   Kind      `json:"kind"`
	At     time.Time `json:"at"`
	// Call is the number of the call whose outcome this is.
	Call int64 `json:"call,omitzero"`
	// Attempt is the id in the ledger. Approval is that of the approval, which inner calls share with the outer one.
	Attempt  string `json:"attempt,omitzero"`
	Approval string `json:"approval,omitzero"`
	Subject
	Decision Decision `json:"decision,omitzero"`
	// UpstreamKey is the idempotency key that the API saw.
	UpstreamKey string `json:"upstream_key,omitzero"`
	Outcome     string `json:"outcome,omitzero"`
	ResultID    string `json:"result_id,omitzero"`
	// Detail is the server's own remark.
	Detail string `json:"detail,omitzero"`
	// FormerKey is the public key that a Rekeyed event replaced.
	FormerKey string `json:"former_key,omitzero"`
}

// Subject is the call that an event is about. That of a pause has at most the tool.
type Subject struct {
	Tool      string `json:"tool,omitzero"`
	Requester Person `json:"requester,omitzero"`
	// Client is the name that the MCP client gave itself.
	Client      string `json:"client,omitzero"`
	Account     string `json:"account,omitzero"`
	Environment string `json:"environment,omitzero"`
	// Summary is the sentence that a person is shown first.
	Summary string  `json:"summary,omitzero"`
	Request Request `json:"request,omitzero"`
	// Amount and Currency are known for a call that has a spending limit, in the API's own unit.
	Amount   string `json:"amount,omitzero"`
	Currency string `json:"currency,omitzero"`
	// Policy is the SHA-256 of the tool's safety, as the server had it.
	Policy string `json:"policy,omitzero"`
}

// Request is what is sent, redacted. That of a Go function has only a body: its arguments.
type Request struct {
	Method string       `json:"method,omitzero"`
	URL    string       `json:"url,omitzero"`
	Body   catalog.JSON `json:"body,omitzero"`
}

// Person is a requester, an approver or an operator.
type Person struct {
	// ID is empty for a requester whom the server cannot tell from others.
	ID   string `json:"id,omitzero"`
	Name string `json:"name,omitzero"`
}

// Decision is who approved, denied, paused or resolved.
type Decision struct {
	// By is empty if no person did.
	By   Person    `json:"by,omitzero"`
	How  How       `json:"how,omitzero"`
	At   time.Time `json:"at,omitzero"`
	Note string    `json:"note,omitzero"`
	// LeftOut has the numbers of the steps, counted from 1, that the approver of a plan left out.
	LeftOut []int `json:"left_out,omitempty"`
}
