package inbox

import (
	"errors"
	"fmt"
	"time"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

type listView struct {
	Closed   bool
	Requests []requestView
	// Older is the id before which the next page starts, or is empty on the last page.
	Older  string
	Pauses []ledger.Pause
}

type requestView struct {
	desk.Request
	Pauses []ledger.Pause
	// Refusal is why the person's decision was not taken, Note what they had written, and Ticked the steps that they had left out.
	Refusal error
	Note    string
	Ticked  []int
}

var stateLabels = map[ledger.ApprovalState]string{
	ledger.Pending: "Waiting", ledger.Approved: "Approved", ledger.Used: "Approved and used",
	ledger.Denied: "Denied", ledger.Void: "Void", ledger.Expired: "Expired",
}

func (r requestView) Label() string { return stateLabels[r.State] }

func (r requestView) IsOwn() bool { return errors.Is(r.CannotApprove, desk.ErrOwnRequest) }

// IsOpen reports whether the request can still be denied.
func (r requestView) IsOpen() bool { return r.State == ledger.Pending || r.State == ledger.Approved }

// Age is relative, since a page without scripts does not know its reader's time zone.
func (r requestView) Age() string {
	switch age := time.Since(r.Created); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return fmt.Sprintf("%d min ago", age/time.Minute)
	case age < 48*time.Hour:
		return fmt.Sprintf("%d h ago", age/time.Hour)
	default:
		return fmt.Sprintf("%d days ago", age/(24*time.Hour))
	}
}
