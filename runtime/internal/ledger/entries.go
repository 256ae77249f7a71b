package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"time"
)

// Entry is an attempt as an operator sees it.
type Entry struct {
	Subject
	ID    string
	State State
	// UpstreamKey is the idempotency key as the API saw it.
	UpstreamKey      string
	Started, Updated time.Time
	// Amount and Currency are known for a call that has a spending limit.
	Amount, Currency string
	// Resolved is set when an operator gave the state.
	Resolved bool
	// CallNumber is that of its event in the record, or 0 if it has none.
	CallNumber int64
}

func (t *transaction) entries(condition string, args ...any) (found []Entry, err error) {
	const query = `SELECT id, state, started, updated, tool, user_id, account, upstream_key, amount, currency, resolved, COALESCE(call_number, 0)
		FROM mcp_attempts WHERE `
	err = t.rows(query+condition, args, func(rows *sql.Rows) error {
		var e Entry
		var state string
		var started, updated int64
		var user, account, currency []byte
		err := rows.Scan(&e.ID, &state, &started, &updated, &e.Tool, &user, &account, &e.UpstreamKey, &e.Amount, &currency, &e.Resolved, &e.CallNumber)
		e.State, e.Started, e.Updated = t.stateAt(state, updated), time.UnixMicro(started).UTC(), time.UnixMicro(updated).UTC()
		e.User, e.Account, e.Currency = string(user), string(account), string(currency)
		found = append(found, e)
		return err
	})
	return found, err
}

// List returns the latest attempts in a state, or in any if that is empty.
func (l *Ledger) List(ctx context.Context, state State, limit int) ([]Entry, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return nil, err
	}
	return t.entries(`$1 IN ('', CASE WHEN state = 'in_progress' AND updated < $2 THEN 'unknown' ELSE state END)
		ORDER BY started DESC LIMIT $3`, string(state), t.ago(Lease), limit)
}

// Show returns one attempt, with its stored result.
func (l *Ledger) Show(ctx context.Context, id string) (_ Entry, result []byte, err error) {
	t, err := l.reader(ctx)
	if err != nil {
		return Entry{}, nil, err
	}
	e, err := t.entry(id)
	if err != nil {
		return e, nil, err
	}
	a, err := t.attempt(id)
	return e, a.Result, err
}

func (t *transaction) entry(id string) (Entry, error) {
	found, err := t.entries(`id = $1`, id)
	switch {
	case err != nil:
		return Entry{}, err
	case len(found) == 0:
		return Entry{}, fmt.Errorf("the ledger has no attempt %q", id)
	}
	return found[0], nil
}
