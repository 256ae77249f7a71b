package call

import (
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Preview is the answer to the first call of a consequential tool. Nothing has been sent.
type Preview struct {
	Prepared bool `json:"prepared"`
	Executed bool `json:"executed"`
	// Summary says in one sentence what the call does. Environment is the operator's label, such as live.
	Summary     string `json:"summary"`
	Environment string `json:"environment,omitzero"`
	// Warning is set when the same action was attempted before.
	Warning   string           `json:"warning,omitzero"`
	Earlier   []EarlierAttempt `json:"earlier_attempts,omitempty"`
	Operation string           `json:"operation"`
	Effect    string           `json:"effect"`
	Risks     []catalog.Risk   `json:"risks,omitempty"`
	// AccountID is nil unless the call is known to act on that account.
	AccountID *string `json:"account_id"`
	// Context is what the tool's lookup found, such as the payment that a refund is for.
	Context catalog.JSON `json:"context,omitzero"`
	// Arguments can be sent back as they are, apart from files, which are only named.
	Arguments catalog.JSON `json:"arguments"`
	// Request is nil when a Go function will run instead.
	Request *PreviewRequest `json:"request,omitzero"`
	// RunsWith is what that function will be given, if it is not Arguments.
	RunsWith catalog.JSON `json:"runs_with,omitzero"`
	// Inner has the consequential calls that the tool's own code will make. They have no token.
	Inner []Preview `json:"inner_calls,omitempty"`
	// ApprovalID is set if a person must approve the call apart from the client, and ApprovalURL is where. Neither can approve it.
	ApprovalID  string `json:"approval_id,omitzero"`
	ApprovalURL string `json:"approval_url,omitzero"`
	Token       string `json:"mcp_confirmation_token,omitzero"`
	ExpiresAt   string `json:"expires_at,omitzero"`
	NextStep    string `json:"next_step,omitzero"`
}

// PreviewRequest is the request that confirming will send, without secrets.
type PreviewRequest struct {
	Method string       `json:"method"`
	URL    string       `json:"url"`
	Body   catalog.JSON `json:"body,omitzero"`
}

// EarlierAttempt is a previous try at the same action, by any user and under any key.
type EarlierAttempt struct {
	// Outcome is completed, in_progress or unknown.
	Outcome string `json:"outcome"`
	At      string `json:"at"`
}
