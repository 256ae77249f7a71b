package ledger

import (
	"context"
	"database/sql"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// Pause stops one tool's writes or, if Tool is empty, all writes.
type Pause struct {
	Tool     string
	Decision record.Decision
}

// Pause stops writes until Resume is called with the same tool. It reports whether they were running.
func (l *Ledger) Pause(ctx context.Context, tool string, d record.Decision) (changed bool, err error) {
	return l.switchPause(ctx, record.Paused, tool, d, func(t *transaction, d record.Decision) (int64, error) {
		return t.exec(`INSERT INTO mcp_pauses VALUES ($1, $2) ON CONFLICT DO NOTHING`, tool, encode(d))
	})
}

// Resume ends one pause. It reports whether there was one.
func (l *Ledger) Resume(ctx context.Context, tool string, d record.Decision) (changed bool, err error) {
	return l.switchPause(ctx, record.Resumed, tool, d, func(t *transaction, _ record.Decision) (int64, error) {
		return t.exec(`DELETE FROM mcp_pauses WHERE tool = $1`, tool)
	})
}

func (l *Ledger) switchPause(ctx context.Context, kind record.Kind, tool string, d record.Decision,
	change func(*transaction, record.Decision) (int64, error)) (changed bool, err error) {
	err = l.write(ctx, func(t *transaction) error {
		d.At = t.time()
		rows, err := change(t, d)
		changed = rows > 0
		if !changed || err != nil {
			return err
		}
		return t.note(record.Event{Kind: kind, Subject: record.Subject{Tool: tool}, Decision: d})
	})
	return changed, err
}

// Pauses lists the pauses in force.
func (l *Ledger) Pauses(ctx context.Context) (found []Pause, err error) {
	t, err := l.reader(ctx)
	if err != nil {
		return nil, err
	}
	err = t.rows(`SELECT tool, decision FROM mcp_pauses ORDER BY tool`, nil, func(rows *sql.Rows) error {
		var p Pause
		var decision []byte
		if err := rows.Scan(&p.Tool, &decision); err != nil {
			return err
		}
		err := json.Unmarshal(decision, &p.Decision)
		found = append(found, p)
		return err
	})
	return found, err
}

func (t *transaction) paused(tool string) (bool, error) {
	const query = `SELECT EXISTS (SELECT 1 FROM mcp_pauses WHERE tool = '') OR EXISTS (SELECT 1 FROM mcp_pauses WHERE tool = $1)`
	var found bool
	err := t.row(query, []any{tool}, &found)
	return found, err
}
