package ledger

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// Note adds an event that goes with no other change to the record.
func (l *Ledger) Note(ctx context.Context, e record.Event) error {
	return l.write(ctx, func(t *transaction) error { return t.note(e) })
}

// note adds an event to the record, at the transaction's time.
func (t *transaction) note(e record.Event) error {
	e.At = t.time()
	_, err := t.exec(`INSERT INTO mcp_log SELECT COALESCE(MAX(number), 0) + 1, $1, $2 FROM mcp_log`, t.now, encode(e))
	return err
}

func (t *transaction) time() time.Time { return time.UnixMicro(t.now).UTC() }

// encode is for the record's own types, which always have a JSON form.
func encode[T any](v T) []byte {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return text
}
