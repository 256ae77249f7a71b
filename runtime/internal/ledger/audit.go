package ledger

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// storedHead is the record's checkpoint, with the number of the last event that the database had at the same instant.
type storedHead struct {
	checkpoint, key string
	last            int64
}

func (t *transaction) storedHead() (h storedHead, err error) {
	err = t.row(`SELECT COALESCE((SELECT checkpoint FROM mcp_log_head), ''), COALESCE((SELECT public_key FROM mcp_log_head), ''),
		COALESCE((SELECT MAX(number) FROM mcp_log), 0)`, nil, &h.checkpoint, &h.key, &h.last)
	return h, err
}

// Chain returns the record as it stands, unverified. Its key is that of Keeping's secret, or else the one that the database names.
func (l *Ledger) Chain(ctx context.Context) (record.Chain, error) {
	t, err := l.reader(ctx)
	if err != nil {
		return record.Chain{}, err
	}
	stored, err := t.storedHead()
	if err != nil {
		return record.Chain{}, err
	}
	chain := record.Chain{Checkpoint: stored.checkpoint, Key: stored.key, Links: func(each func(record.Link) error) error {
		return t.links(math.MinInt64, stored.last, each)
	}}
	isNew := stored == storedHead{}
	if !isNew && l.Keeping.Secret == "" {
		return chain, nil
	}
	key, err := t.key()
	if err != nil {
		return record.Chain{}, err
	}
	chain.Key = key.Public
	if isNew {
		chain.Checkpoint = key.Sign(record.Checkpoint{At: t.time()})
	}
	return chain, nil
}

// Verify verifies the record while servers go on writing to it.
func (l *Ledger) Verify(ctx context.Context, trust record.Trust) (record.Report, error) {
	chain, err := l.Chain(ctx)
	if err != nil {
		return record.Report{}, err
	}
	report, finding := chain.Verify(trust)
	if finding == nil {
		return report, nil
	}
	// Events may have been pruned between the reading of the checkpoint and of the first of them.
	if since, err := l.Chain(ctx); err == nil && prunedOf(since) > prunedOf(chain) {
		return l.Verify(ctx, trust)
	}
	return report, finding
}

func prunedOf(chain record.Chain) int64 {
	head, _ := record.ParseCheckpoint(chain.Checkpoint)
	return head.Pruned.Number
}

// links streams the events after one number, up to another. A link's text is valid only during the call.
func (t *transaction) links(after, through int64, each func(record.Link) error) error {
	const query = `SELECT number, at, COALESCE(call_number, 0), hash, event FROM mcp_log WHERE number > $1 AND number <= $2 ORDER BY number`
	return t.rows(query, []any{after, through}, func(rows *sql.Rows) error {
		var index record.Index
		var number, at int64
		var hash, text sql.RawBytes
		if err := rows.Scan(&number, &at, &index.Call, &hash, &text); err != nil {
			return errors.Join(fmt.Errorf("record %d was changed", number), err)
		}
		index.At = time.UnixMicro(at)
		return each(record.Link{Number: number, Hash: hash, Text: text, Index: &index})
	})
}

// Span chooses the events from one time on, and before another. A zero time sets no bound.
type Span struct{ From, To time.Time }

// Events streams the events of a span in order, unverified. A call comes with its latest outcome, even if that is from after the span.
func (l *Ledger) Events(ctx context.Context, span Span, each func(record.Event) error) error {
	to := int64(math.MaxInt64)
	if !span.To.IsZero() {
		to = span.To.UnixMicro()
	}
	return l.events(ctx, each, `at >= $1 AND at < $2`, span.From.UnixMicro(), to)
}

// Event returns one event as Events would, or the zero one if the record has none of that number.
func (l *Ledger) Event(ctx context.Context, number int64) (found record.Event, err error) {
	err = l.events(ctx, func(e record.Event) error {
		found = e
		return nil
	}, `number = $1`, number)
	return found, err
}

func (l *Ledger) events(ctx context.Context, each func(record.Event) error, condition string, args ...any) error {
	t, err := l.reader(ctx)
	if err != nil {
		return err
	}
	const query = `SELECT number, event, (SELECT event FROM mcp_log AS later WHERE later.call_number = mcp_log.number ORDER BY later.number DESC LIMIT 1)
		FROM mcp_log WHERE `
	return t.rows(query+condition+` ORDER BY number`, args, func(rows *sql.Rows) error {
		var number int64
		var text, outcomeText sql.RawBytes
		if err := rows.Scan(&number, &text, &outcomeText); err != nil {
			return err
		}
		var event, outcome record.Event
		err := json.Unmarshal(text, &event)
		if len(outcomeText) > 0 && err == nil {
			err = json.Unmarshal(outcomeText, &outcome)
		}
		if err != nil {
			return fmt.Errorf(`record %d or its outcome cannot be read; run "audit verify": %w`, number, err)
		}
		if event.Kind == record.Call {
			event.Outcome, event.ResultID, event.Detail = cmp.Or(outcome.Outcome, record.Open), outcome.ResultID, outcome.Detail
			if outcome.Kind == record.Resolved {
				event.Detail = fmt.Sprintf("an operator gave the outcome, in record %d", outcome.Number)
			}
		}
		return each(event)
	})
}
