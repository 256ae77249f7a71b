package ledger

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// MaxPending is how many requests of one requester may await a decision.
const MaxPending = 1000

// The errors of approvals.
var (
	ErrNoApproval  = errors.New("there is no such request")
	ErrDecided     = errors.New("the request is no longer open")
	ErrTooManyOpen = errors.New("too many requests await a decision")
)

// ApprovalState is how far a request for approval got.
type ApprovalState string

// The states of an approval. Expired is not stored: a pending or approved request reads so once its time is over.
const (
	Pending  ApprovalState = "pending"
	Approved ApprovalState = "approved"
	Used     ApprovalState = "used"
	Denied   ApprovalState = "denied"
	Void     ApprovalState = "void"
	Expired  ApprovalState = "expired"
)

// Approval is a request that a person decides apart from the MCP client.
type Approval struct {
	ID    string
	State ApprovalState
	// Digest is equal for requests that are alike in all that they would send, and in all that they show.
	Digest string
	// Call and Action are the hashes that a Claim of it has.
	Call, Action string
	// Group is that of the second person who must decide, or is empty if the requester decides.
	Group            string
	Subject          record.Subject
	Sheet            []byte
	Created, Expires time.Time
	// Decision is the zero one while the request is pending.
	Decision record.Decision
}

// Ask stores a request for life, unless one with its digest is pending, or is approved and unused. It returns whichever stands.
func (l *Ledger) Ask(ctx context.Context, a Approval, life time.Duration) (standing Approval, isNew bool, err error) {
	id := NewID()
	err = l.write(ctx, func(t *transaction) error {
		// One that is about to expire would be of little use.
		found, err := t.approvals(`digest = $1 AND state IN ('pending', 'approved') AND expires > $2`, a.Digest, t.now+life.Microseconds()/24)
		if err != nil || len(found) > 0 {
			standing = firstOf(found)
			return err
		}
		var pending int
		requester := []byte(a.Subject.Requester.ID)
		err = t.row(`SELECT COUNT(*) FROM mcp_approvals WHERE requester = $1 AND state = 'pending' AND expires > $2`, []any{requester, t.now}, &pending)
		if err != nil {
			return err
		} else if pending >= MaxPending {
			return ErrTooManyOpen
		}
		a.ID, a.State, a.Created, a.Expires = id, Pending, t.time(), t.time().Add(life)
		standing, isNew = a, true
		_, err = t.exec(`INSERT INTO mcp_approvals (id, state, digest, call_hash, action_hash, requester, approvers, created, expires, subject, sheet)
			VALUES ($1, 'pending', $2, $3, $4, $5, $6, $7, $8, $9, $10)`,
			a.ID, a.Digest, a.Call, a.Action, requester, a.Group, t.now, a.Expires.UnixMicro(), encode(a.Subject), a.Sheet)
		return err
	})
	return standing, isNew, err
}

func firstOf(found []Approval) (first Approval) {
	if len(found) > 0 {
		return found[0]
	}
	return first
}

// Approval reads one request.
func (l *Ledger) Approval(ctx context.Context, id string) (Approval, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return Approval{}, err
	}
	return t.approval(id)
}

func (t *transaction) approval(id string) (Approval, error) {
	if !IsID(id) {
		return Approval{}, ErrNoApproval
	}
	found, err := t.approvals(`id = $1`, id)
	if err == nil && len(found) == 0 {
		err = ErrNoApproval
	}
	return firstOf(found), err
}

// Inbox chooses requests.
type Inbox struct {
	// Everyone's requests are chosen, or else those of Requester and those that one of Groups decides.
	Everyone  bool
	Requester string
	Groups    []string
	// Closed chooses those that are no longer pending, in place of those that are.
	Closed bool
	// Before is the id that the page before ended with, or is empty.
	Before string
	Limit  int
}

// Approvals lists the chosen requests, latest first.
func (l *Ledger) Approvals(ctx context.Context, in Inbox) (found []Approval, err error) {
	t, err := l.reader(ctx)
	if err != nil {
		return nil, err
	}
	condition, args := `state = 'pending' AND expires > $1`, []any{t.now, in.Limit}
	if in.Closed {
		condition = `NOT (` + condition + `)`
	}
	bind := func(arg any) string {
		args = append(args, arg)
		return "$" + strconv.Itoa(len(args))
	}
	if IsID(in.Before) {
		condition += ` AND id < ` + bind(in.Before)
	}
	if !in.Everyone {
		whose := `requester = ` + bind([]byte(in.Requester))
		for _, group := range in.Groups {
			if group != "" {
				whose += ` OR approvers = ` + bind(group)
			}
		}
		condition += ` AND (` + whose + `)`
	}
	return t.approvals(condition+` ORDER BY id DESC LIMIT $2`, args...)
}

// Alike counts the other requests for the same action that could still run.
func (l *Ledger) Alike(ctx context.Context, a Approval) (count int, err error) {
	t, err := l.reader(ctx)
	if err != nil {
		return 0, err
	}
	const query = `SELECT COUNT(*) FROM mcp_approvals WHERE action_hash = $1 AND id <> $2 AND state IN ('pending', 'approved') AND expires > $3`
	err = t.row(query, []any{a.Action, a.ID, t.now}, &count)
	return count, err
}

func (t *transaction) approvals(condition string, args ...any) (found []Approval, err error) {
	const query = `SELECT id, state, digest, call_hash, action_hash, approvers, created, expires, decision, subject, sheet FROM mcp_approvals WHERE `
	err = t.rows(query+condition, args, func(rows *sql.Rows) error {
		var a Approval
		var state string
		var created, expires int64
		var decision, subject []byte
		if err := rows.Scan(&a.ID, &state, &a.Digest, &a.Call, &a.Action, &a.Group, &created, &expires, &decision, &subject, &a.Sheet); err != nil {
			return err
		}
		a.State, a.Created, a.Expires = ApprovalState(state), time.UnixMicro(created).UTC(), time.UnixMicro(expires).UTC()
		if expires <= t.now && (a.State == Pending || a.State == Approved) {
			a.State = Expired
		}
		err := json.Unmarshal(subject, &a.Subject)
		if decision != nil && err == nil {
			err = json.Unmarshal(decision, &a.Decision)
		}
		found = append(found, a)
		return err
	})
	return found, err
}

// Decide makes a request Approved, Denied or Void, and records that. Until its call
// has started, an approval can still be denied or voided.
func (l *Ledger) Decide(ctx context.Context, id string, to ApprovalState, d record.Decision) error {
	from, kind := []ApprovalState{Pending, Approved}, record.Voided
	switch to {
	case Approved:
		from, kind = []ApprovalState{Pending}, record.Approved
	case Denied:
		kind = record.Denied
	}
	return l.write(ctx, func(t *transaction) error {
		a, err := t.approval(id)
		if err != nil {
			return err
		} else if !slices.Contains(from, a.State) {
			return ErrDecided
		}
		d.At = t.time()
		if _, err := t.exec(`UPDATE mcp_approvals SET state = $1, decision = $2 WHERE id = $3`, string(to), encode(d), id); err != nil {
			return err
		}
		return t.note(record.Event{Kind: kind, Approval: id, Subject: a.Subject, Decision: d})
	})
}

// use marks an approval as used, in the transaction that reserves its attempt. It reports whether the approval stands.
// After the API's refusal it can be used again, unless the same call has been asked for afresh and denied.
func (t *transaction) use(id string, repeats bool) (stands bool, err error) {
	id, _, _ = strings.Cut(id, StepMark)
	const deniedSince = `SELECT 1 FROM mcp_approvals AS later WHERE later.action_hash = mcp_approvals.action_hash
		AND later.call_hash = mcp_approvals.call_hash AND later.state = 'denied' AND later.created > mcp_approvals.created`
	changed, err := t.exec(`UPDATE mcp_approvals SET state = 'used' WHERE id = $1 AND expires > $2
		AND (state = 'approved' OR state = 'used' AND ($3 OR NOT EXISTS (`+deniedSince+`)))`, id, t.now, repeats)
	return changed == 1, err
}
