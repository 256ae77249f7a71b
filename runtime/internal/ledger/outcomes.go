package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// superseded is the record's outcome for an attempt in doubt that a later one has completed, under a key that the API replays.
const superseded State = "superseded"

// Settle records how an attempt has ended, however late. It may be repeated.
// What the owner knows replaces what an operator resolved; the owner's doubt does not.
func (l *Ledger) Settle(ctx context.Context, a Attempt, state State, result []byte) error {
	return l.write(ctx, func(t *transaction) error {
		isNews, err := t.settle(a, state, result)
		if !isNews || err != nil {
			return err
		}
		if err := t.noteOutcome(a, state); err != nil {
			return err
		}
		if a.Repeats && state == Completed {
			err = t.supersede(a)
		}
		if err != nil || !a.spends {
			return err
		}
		return t.recharge(a.key)
	})
}

// settle reports whether the outcome is one that the record has not been told.
func (t *transaction) settle(a Attempt, state State, result []byte) (isNews bool, err error) {
	const update = `UPDATE mcp_attempts SET state = $1, result = $2, updated = $3, resolved = FALSE, outcome_owed = FALSE WHERE id = $4 AND `
	args := []any{string(state), result, t.now, a.ID}
	if state != Unknown {
		changed, err := t.exec(update+`(state <> $1 OR resolved)`, args...)
		return changed > 0, err
	}
	if changed, err := t.exec(update+`outcome_owed`, args...); changed > 0 || err != nil {
		return true, err
	}
	_, err = t.exec(update+`state = 'in_progress'`, args...)
	return false, err
}

func (t *transaction) noteOutcome(a Attempt, state State) error {
	if a.callNumber == 0 {
		return nil
	}
	return t.note(record.Event{
		Kind: record.Outcome, Call: a.callNumber, Attempt: a.ID, Subject: record.Subject{Tool: a.tool},
		Outcome: string(state), ResultID: a.ResultID, Detail: a.Detail,
	})
}

// supersede ends the doubts about a key that the API has run once.
func (t *transaction) supersede(by Attempt) error {
	ended, err := t.changeAttempts(`DELETE FROM mcp_attempts WHERE key_digest = $1 AND upstream_key = $2 AND id <> $3 AND replays AND started > $4
		AND call_hash = (SELECT call_hash FROM mcp_attempts WHERE id = $3)`, by.key, by.UpstreamKey, by.ID, by.Started-by.window.Microseconds())
	if err != nil {
		return err
	}
	for _, a := range ended {
		if a.State == Refused {
			continue
		}
		a.Detail = "attempt " + by.ID + " completed under the same key, which the API runs once"
		if err := t.noteOutcome(a, superseded); err != nil {
			return err
		}
	}
	return nil
}

// noteLapses tells the record of the calls whose owners have fallen silent. The
// reservations stay as they are, since an owner that was only stalled may yet renew one.
func (t *transaction) noteLapses() (count int, err error) {
	lapsed, err := t.changeAttempts(`UPDATE mcp_attempts SET outcome_owed = FALSE
		WHERE id IN (SELECT id FROM mcp_attempts WHERE outcome_owed AND updated < $1 ORDER BY call_number LIMIT $2)`, t.ago(Lease), sweepRows)
	if err != nil {
		return 0, err
	}
	for _, a := range lapsed {
		a.Detail = "the server that made the call stopped before it recorded an outcome"
		if err := t.noteOutcome(a, Unknown); err != nil {
			return 0, err
		}
	}
	return len(lapsed), nil
}

// changeAttempts runs a statement, and returns what noteOutcome needs of the attempts that it changed.
func (t *transaction) changeAttempts(statement string, args ...any) (changed []Attempt, err error) {
	err = t.rows(statement+` RETURNING id, state, tool, COALESCE(call_number, 0)`, args, func(rows *sql.Rows) error {
		var a Attempt
		err := rows.Scan(&a.ID, &a.State, &a.tool, &a.callNumber)
		changed = append(changed, a)
		return err
	})
	slices.SortFunc(changed, func(a, b Attempt) int { return cmp.Compare(a.callNumber, b.callNumber) })
	return changed, err
}

// Resolution is an operator's word on an unknown attempt.
type Resolution struct {
	// State is Completed, with the Result to replay, or Refused, which frees the attempt's key and its budget.
	State    State
	Result   []byte
	ResultID string
	Decision record.Decision
}

// Resolve settles an unknown attempt, and records who did.
func (l *Ledger) Resolve(ctx context.Context, id string, r Resolution) error {
	return l.write(ctx, func(t *transaction) error {
		e, err := t.entry(id)
		if err != nil {
			return err
		}
		if e.State != Unknown {
			return fmt.Errorf("attempt %s is %s; only an unknown one can be resolved", id, e.State)
		}
		const update = `UPDATE mcp_attempts SET state = $1, result = $2, updated = $3, resolved = TRUE, outcome_owed = FALSE WHERE id = $4
			RETURNING key_digest`
		var key string
		if err := t.row(update, []any{string(r.State), r.Result, t.now, id}, &key); err != nil {
			return err
		}
		if err := t.recharge(key); err != nil {
			return err
		}
		r.Decision.At = t.time()
		return t.note(record.Event{
			Kind: record.Resolved, Call: e.CallNumber, Attempt: id, Subject: record.Subject{Tool: e.Tool},
			Decision: r.Decision, UpstreamKey: e.UpstreamKey, Outcome: string(r.State), ResultID: r.ResultID,
		})
	})
}
