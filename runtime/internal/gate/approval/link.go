package approval

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/sheet"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

const (
	// Life is how long a request can be approved, and then run.
	Life = 24 * time.Hour
	// DefaultWait is short of the time after which clients give up on a call.
	DefaultWait = 20 * time.Second
	pollEvery   = 100 * time.Millisecond
)

// Links is where people decide requests.
type Links interface {
	// URL is the page of a request. Knowing it must give no authority, since the model is told it.
	URL(id string) (string, error)
	// Announce tells people of a pending request, and must not wait for that. It is called for each preview; the first one isNew.
	Announce(request ledger.Approval, isNew bool)
}

// request is a stored request, with the preview that stands for it.
type request struct {
	ledger.Approval
	preview *call.Preview
	summary sheet.Sentence
}

// offerLink stores a request for a person to decide. With viaClient, the client is asked to offer them its page.
func (a *Approver) offerLink(ctx context.Context, c *Call, gated *gate.Call, need tier.Need, viaClient bool) (Decision, error) {
	if replay, err := a.recall(ctx, c, gated); replay != nil || err != nil {
		return Decision{Replay: replay}, err
	}
	r, err := a.store(ctx, c, gated, need)
	if err != nil {
		return Decision{}, err
	}
	// The page is of no use to a requester who cannot decide.
	if viaClient && r.State == ledger.Pending && r.Group == "" && r.preview.ApprovalURL != "" {
		message := "Open the page to approve or deny: " + r.summary.Markdown()
		return Decision{Question: &Question{Message: message, URL: r.preview.ApprovalURL, ID: r.ID, State: r.preview.Token}}, nil
	}
	return Decision{Preview: r.preview}, nil
}

func (a *Approver) store(ctx context.Context, c *Call, gated *gate.Call, need tier.Need) (*request, error) {
	s, err := a.show(ctx, c, gated)
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(s.sheet, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, err
	}
	stored, isNew, err := a.Gate.Ledger.Ask(ctx, ledger.Approval{
		Digest: gated.Digest() + " " + s.context + " " + strconv.FormatInt(s.history.Seen, 10) + " " + need.Group,
		Call:   s.history.Call, Action: s.history.Action, Group: need.Group, Subject: a.subjectOf(c), Sheet: encoded,
	}, Life)
	if errors.Is(err, ledger.ErrTooManyOpen) {
		return nil, fault.New(fault.RateLimited, "%d of this user's requests await a decision already", ledger.MaxPending).
			Then("Nothing was sent. Ask the user to decide those first.")
	} else if err != nil {
		return nil, gate.Unavailable(err)
	}
	token, err := a.Gate.Sign(ctx, gated, gate.Grant{ID: stored.ID, Via: record.ByLink, Seen: s.history.Seen, Shown: s.context, Expires: stored.Expires})
	if err != nil {
		return nil, err
	}
	address := a.addressOf(stored.ID)
	step := "Nothing has happened yet. " + whoDecides(stored, address) + " Then " + c.RepeatWith()
	if stored.State == ledger.Approved {
		step = "A person has approved this call, and it has not run yet. To run it, " + c.RepeatWith()
	} else if a.Links != nil {
		a.Links.Announce(stored, isNew)
	}
	preview := s.withToken(token, stored.Expires, step)
	preview.ApprovalID, preview.ApprovalURL = stored.ID, address
	return &request{stored, preview, s.sheet.Summary}, nil
}

// addressOf is empty if there is no page. The request can then still be decided at a terminal.
func (a *Approver) addressOf(id string) string {
	if a.Links == nil {
		return ""
	}
	address, err := a.Links.URL(id)
	if err != nil {
		a.Gate.Log.Error("the approval page is unavailable", "error", err)
	}
	return address
}

func whoDecides(r ledger.Approval, address string) string {
	who := "the user"
	if r.Group != "" {
		who = "a second person, from the group " + r.Group + ","
	}
	if address == "" {
		return "Explain that " + who + " must approve request " + r.ID + " at the server's terminal; you cannot."
	}
	return "Explain that " + who + " must approve it at " + address + " and that you cannot. " +
		"If that page is out of their reach, they can run the server's approvals command at its terminal."
}

// afterOffer goes on once the client has offered the page. Opening a page approves nothing.
// Whatever keeps the call from running now, the model gets the preview, with which it can come back.
func (a *Approver) afterOffer(ctx context.Context, c *Call, gated *gate.Call, need tier.Need, reply Reply) (Decision, error) {
	if reply.Answer == Yes {
		decision, err := a.awaitLink(ctx, c, gated, need, reply.State)
		if err == nil || fault.From(err).Code != fault.ApprovalPending {
			return decision, err
		}
	}
	return a.offerLink(ctx, c, gated, need, reply.Answer == NoAnswer && c.Caller.CanOpenLink)
}

// awaitLink runs a call once its request is approved, if all that the person saw still holds.
func (a *Approver) awaitLink(ctx context.Context, c *Call, gated *gate.Call, need tier.Need, token string) (Decision, error) {
	grant, err := a.Gate.Verify(ctx, gated, token, record.ByLink)
	if err != nil {
		return Decision{}, err
	}
	r, err := a.Await(ctx, grant.ID)
	if err != nil {
		return Decision{}, err
	}
	why, err := a.whyVoid(ctx, c, r, grant, need)
	if err != nil {
		return Decision{}, err
	}
	if why == "" {
		grant.Since = r.Decision.At.UnixMicro()
		return a.permit(c, gated, grant, r.Decision), nil
	}
	if err := a.Gate.Ledger.Decide(ctx, r.ID, ledger.Void, record.Decision{Note: why}); err != nil && !errors.Is(err, ledger.ErrDecided) {
		return Decision{}, gate.Unavailable(err)
	}
	return Decision{}, gate.Invalid(why)
}

// Await waits a while for a request to be decided. Unless it has been approved, the error tells the model why not.
func (a *Approver) Await(ctx context.Context, id string) (ledger.Approval, error) {
	r, err := a.poll(ctx, id)
	switch {
	case errors.Is(err, ledger.ErrNoApproval), r.State == ledger.Expired:
		return r, gate.Invalid("the request for approval has expired")
	case err != nil:
		return r, gate.Unavailable(err)
	case r.State == ledger.Pending:
		pending := fault.New(fault.ApprovalPending, "nobody has decided request %s yet", r.ID)
		pending.Retryable = true
		return r, pending.Then("Nothing was sent. " + whoDecides(r, a.addressOf(r.ID)) + " Then repeat this call unchanged.")
	case r.State == ledger.Denied:
		return r, gate.Declined(r.Decision.Note)
	case r.State == ledger.Void:
		return r, gate.Invalid(r.Decision.Note)
	}
	return r, nil
}

// poll reads the ledger, since the decision may be made in any process.
func (a *Approver) poll(ctx context.Context, id string) (ledger.Approval, error) {
	for deadline := time.Now().Add(cmp.Or(a.Wait, DefaultWait)); ; {
		r, err := a.Gate.Ledger.Approval(ctx, id)
		if err != nil || r.State != ledger.Pending || time.Until(deadline) < pollEvery {
			return r, err
		}
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return r, nil
		}
	}
}

// whyVoid says why an approval no longer holds, or is empty if it does.
func (a *Approver) whyVoid(ctx context.Context, c *Call, r ledger.Approval, grant gate.Grant, need tier.Need) (string, error) {
	if need.Level == tier.Second && need.Group != r.Group {
		return "the call now needs another approver than it had, so its approval is void", nil
	}
	c.Lookup.Forget()
	if changed, err := contextChanged(c, grant); err != nil {
		return "", err
	} else if changed {
		return whyChanged, nil
	}
	// Over a day, two people may each ask for the same refund. The page warns only of what ran before the decision.
	earlier, err := a.Gate.Ledger.Earlier(ctx, ledger.Claim{Call: r.Call, Action: r.Action})
	if err != nil {
		return "", gate.Unavailable(err)
	}
	if r.State != ledger.Approved { // its own attempts are among them, and the ledger tells those apart
		return "", nil
	}
	if anySince(earlier, r.Decision.At) {
		return "the same action has been attempted since the person approved this one, so their approval is void", nil
	}
	// The page has the warnings of inner calls as they were when the request was made.
	if slices.ContainsFunc(c.Inner.all(), func(inner *covered) bool { return anySince(inner.history.Earlier, r.Created) }) {
		return "one of its calls has been attempted since the request was made, so the approval is void", nil
	}
	return "", nil
}

func anySince(attempts []ledger.Attempt, since time.Time) bool {
	return slices.ContainsFunc(attempts, func(a ledger.Attempt) bool { return a.Started > since.UnixMicro() })
}
