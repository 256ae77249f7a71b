// Package desk is where people decide requests. It knows who may see and decide which; the pages and the terminal only show.
package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// MaxNote is the length in bytes of the longest note that a decision can carry.
const MaxNote = 2000

// The reasons for which a person cannot decide a request that they can see.
var (
	ErrOwnRequest = errors.New("a second person must approve this request, so its requester cannot")
	ErrNotInGroup = errors.New("only a member of the request's group can approve it")
	ErrNewWarning = errors.New("the request has gained a warning since you opened it, so read it again")
	ErrLongNote   = fmt.Errorf("a note has at most %d bytes", MaxNote)
)

// IsRefusal reports whether an error says why a person's decision was not taken, rather than that the ledger failed.
func IsRefusal(err error) bool {
	refusals := []error{ErrOwnRequest, ErrNotInGroup, ErrNewWarning, ErrLongNote, ErrNoSuchStep, ErrNoStepLeft, ledger.ErrDecided}
	return slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

// Person is someone who has proved who they are. A model must never be able to become one.
type Person struct {
	// ID must be the one that this person's own calls carry, or they could approve those as a second person.
	record.Person
	Groups []string
	// Operator sees every request, and can stand in for a requester: the person at the
	// server's machine, or one with an approver's credential. A user who signed in is none.
	Operator bool
	// How is by link or at a terminal.
	How record.How
}

// Decision is what the record will say of something that the person does.
func (p Person) Decision(note string) (record.Decision, error) {
	if len(note) > MaxNote {
		return record.Decision{}, ErrLongNote
	}
	return record.Decision{By: p.Person, How: p.How, Note: strings.ToValidUTF8(strings.TrimSpace(note), "?")}, nil
}

// Request is a request as one person sees it.
type Request struct {
	ledger.Approval
	Sheet sheet.Sheet
	// CannotApprove is why this person cannot approve it. If they can see a request, they can deny it.
	CannotApprove error
	// Warned stands for the warnings that Show added. It is empty if there are none.
	Warned string
}

// Desk holds the requests of one ledger.
type Desk struct{ Ledger *ledger.Ledger }

// Page chooses a part of an inbox.
type Page struct {
	// Closed chooses the requests that are no longer pending.
	Closed bool
	// Before is the id that the page before ended with, or is empty.
	Before string
	Limit  int
}

// Inbox lists the requests that the person can see, latest first.
func (d Desk) Inbox(ctx context.Context, p Person, page Page) (requests []Request, err error) {
	if p.ID == "" {
		return nil, nil
	}
	found, err := d.Ledger.Approvals(ctx, ledger.Inbox{Everyone: p.Operator, Requester: p.ID, Groups: p.Groups, Closed: page.Closed, Before: page.Before, Limit: page.Limit})
	for _, a := range found {
		r, unreadable := p.view(a)
		requests, err = append(requests, r), errors.Join(err, unreadable)
	}
	return requests, err
}

// Show returns one request, with the warnings that hold now. To a person who cannot see it, the error is ledger.ErrNoApproval.
func (d Desk) Show(ctx context.Context, p Person, id string) (Request, error) {
	r, err := d.find(ctx, p, id)
	if err != nil || r.State != ledger.Pending && r.State != ledger.Approved {
		return r, err
	}
	earlier, err := d.Ledger.Earlier(ctx, ledger.Claim{Call: r.Call, Action: r.Action})
	if err != nil {
		return r, err
	}
	alike, err := d.Ledger.Alike(ctx, r.Approval)
	if alike > 0 {
		r.Sheet.Warnings = slices.Insert(r.Sheet.Warnings, 0, "Another request for this same action is open.")
		r.Warned = "alike"
	}
	if earlier != nil {
		r.Sheet.Warnings = slices.Insert(r.Sheet.Warnings, 0, warningOf(earlier[0]))
		r.Warned += earlier[0].ID
	}
	return r, err
}

func warningOf(earlier ledger.Attempt) string {
	if earlier.State == ledger.Completed {
		return "This same action already completed recently. Approving this request does it again."
	}
	return "The outcome of an earlier attempt at this same action is unknown. Check the API's own records first: approving may do it twice."
}

// ApproveAsShown is Approve for a person who read the request when its Warned was this.
// A page can stay open for hours, while the same refund runs under another request.
func (d Desk) ApproveAsShown(ctx context.Context, p Person, id, warned, note string, leaveOut ...int) error {
	r, err := d.Show(ctx, p, id)
	if err != nil {
		return err
	}
	if r.CannotApprove == nil && r.Warned != "" && r.Warned != warned {
		return ErrNewWarning
	}
	return d.Approve(ctx, p, id, note, leaveOut...)
}

// Approve approves a pending request, without some steps if it is a plan. If it is no longer pending, the error is ledger.ErrDecided.
func (d Desk) Approve(ctx context.Context, p Person, id, note string, leaveOut ...int) error {
	return d.decide(ctx, p, id, ledger.Approved, note, leaveOut)
}

// Deny denies a request whose call has not started. The model is told the note.
func (d Desk) Deny(ctx context.Context, p Person, id, note string) error {
	return d.decide(ctx, p, id, ledger.Denied, note, nil)
}

func (d Desk) decide(ctx context.Context, p Person, id string, to ledger.ApprovalState, note string, leaveOut []int) error {
	r, err := d.find(ctx, p, id)
	switch {
	case err != nil:
		return err
	case to == ledger.Approved && r.CannotApprove != nil:
		return r.CannotApprove
	}
	decision, err := p.Decision(note)
	if err != nil {
		return err
	}
	decision.LeftOut, err = r.LeaveOut(leaveOut)
	if err != nil {
		return err
	}
	return d.Ledger.Decide(ctx, id, to, decision)
}

func (d Desk) find(ctx context.Context, p Person, id string) (Request, error) {
	a, err := d.Ledger.Approval(ctx, id)
	if err != nil {
		return Request{}, err
	}
	if p.ID == "" || !p.Operator && !p.requested(a) && !p.inGroupOf(a) {
		return Request{}, ledger.ErrNoApproval
	}
	return p.view(a)
}

func (p Person) view(a ledger.Approval) (Request, error) {
	r := Request{Approval: a}
	switch {
	case a.State != ledger.Pending:
		r.CannotApprove = ledger.ErrDecided
	case a.Group != "" && p.requested(a):
		r.CannotApprove = ErrOwnRequest
	case a.Group != "" && !p.inGroupOf(a):
		r.CannotApprove = ErrNotInGroup
	}
	err := json.Unmarshal(a.Sheet, &r.Sheet)
	return r, err
}

func (p Person) requested(a ledger.Approval) bool { return p.ID == a.Subject.Requester.ID }

func (p Person) inGroupOf(a ledger.Approval) bool {
	return a.Group != "" && slices.Contains(p.Groups, a.Group)
}
