package ledger

import "time"

const (
	// Retention is how long a finished attempt is remembered.
	Retention = 24 * time.Hour
	// UnknownRetention is longer, since someone has to look into such an attempt.
	UnknownRetention = 30 * 24 * time.Hour

	// approvalRetention is how long a request stays in the inbox after its time is over. The record outlasts it.
	approvalRetention = 7 * 24 * time.Hour

	sweepEvery = time.Minute
	// sweepRows bounds the delay that a sweep adds to one commit.
	sweepRows = 500
)

// sweep deletes what has expired. While there is more, each commit takes a share.
func (w *writer) sweep(t *transaction) error {
	w.swept = time.Now()
	for _, step := range []struct {
		query string
		args  []any
	}{
		{`DELETE FROM mcp_tokens WHERE id IN (SELECT id FROM mcp_tokens WHERE expires < $1 LIMIT $2)`, []any{t.now, sweepRows}},
		{`DELETE FROM mcp_records WHERE (kind, id) IN (SELECT kind, id FROM mcp_records WHERE expires < $1 LIMIT $2)`, []any{t.now, sweepRows}},
		{`DELETE FROM mcp_approvals WHERE id IN (SELECT id FROM mcp_approvals WHERE expires < $1 LIMIT $2)`, []any{t.ago(approvalRetention), sweepRows}},
		{`DELETE FROM mcp_attempts WHERE id IN (SELECT id FROM mcp_attempts
			WHERE started < $1 AND updated < $1 AND (state IN ('completed', 'refused') OR updated < $2) LIMIT $3)`,
			[]any{t.ago(Retention), t.ago(UnknownRetention), sweepRows}},
	} {
		deleted, err := t.exec(step.query, step.args...)
		if err != nil {
			return err
		}
		if deleted == sweepRows {
			w.swept = time.Time{}
		}
	}
	released, err := t.releaseExpired()
	if released >= sweepRows {
		w.swept = time.Time{}
	}
	return err
}

// tendRecord is apart from sweep, so that a record that cannot be written does not stop that.
func (w *writer) tendRecord(t *transaction) error {
	lapsed, err := t.noteLapses()
	if err != nil {
		return err
	}
	pruned, err := t.prune()
	if lapsed == sweepRows || pruned == sweepRows {
		w.swept = time.Time{}
	}
	return err
}
