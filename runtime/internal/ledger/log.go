package ledger

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// signingSecret names the secret that signs the record, unless the operator keeps one elsewhere.
const signingSecret = "record"

// ErrForeignRecord stops every write to a record whose checkpoint this key has not signed.
// To go on would put the key's signature under whatever was done to the record.
var ErrForeignRecord = errors.New(`the record is not signed with this signing key: use the same audit.signing_key everywhere, ` +
	`or run "audit verify", and then "audit rekey" to go on with this key`)

// Keeping is how a ledger keeps the record.
type Keeping struct {
	// Secret signs the record. If it is empty, one in the database does.
	Secret string
	// For is the age at which events are pruned. With 0, this process prunes none.
	For time.Duration
}

// signer belongs to the writer's goroutine, except for Keeping.
type signer struct {
	Keeping
	key *record.Key
	// signed is the last checkpoint that it signed, and head what that says. Finding it again saves checking a signature.
	signed string
	head   record.Checkpoint
}

// Note adds an event that goes with no other change to the record.
func (l *Ledger) Note(ctx context.Context, e record.Event) error {
	return l.write(ctx, func(t *transaction) error { return t.note(e) })
}

// note adds an event to the record, at the transaction's time.
func (t *transaction) note(e record.Event) error {
	head, err := t.end()
	if err != nil {
		return err
	}
	e.Number, e.At = head.Last.Number+1, t.time()
	text := encode(e)
	head.Last, head.At = head.Last.Next(text), e.At
	call := sql.NullInt64{Int64: e.Call, Valid: e.Call != 0}
	if _, err := t.exec(`INSERT INTO mcp_log VALUES ($1, $2, $3, $4, $5)`, e.Number, t.now, call, head.Last.Hash[:], text); err != nil {
		return fmt.Errorf("adding record %d: %w", e.Number, err)
	}
	t.head = &head
	return nil
}

// end returns where the record ends, if this key has signed that.
func (t *transaction) end() (record.Checkpoint, error) {
	if t.head != nil {
		return *t.head, nil
	}
	var signed string
	if err := t.row(`SELECT checkpoint FROM mcp_log_head`, nil, &signed); errors.Is(err, sql.ErrNoRows) {
		return record.Checkpoint{}, ErrForeignRecord
	} else if err != nil || signed == "" {
		return record.Checkpoint{}, err
	}
	if signed == t.signer.signed {
		return t.signer.head, nil
	}
	key, err := t.writersKey()
	if err != nil {
		return record.Checkpoint{}, err
	}
	if !record.SignedBy(signed, key.Public) {
		return record.Checkpoint{}, ErrForeignRecord
	}
	return record.ParseCheckpoint(signed)
}

// seal signs the record's new end, if it has one.
func (t *transaction) seal() error {
	if t.head == nil {
		return nil
	}
	key, err := t.writersKey()
	if err != nil {
		return err
	}
	t.signer.signed, t.signer.head = key.Sign(*t.head), *t.head
	_, err = t.exec(`UPDATE mcp_log_head SET checkpoint = $1, public_key = $2`, t.signer.signed, key.Public)
	return err
}

func (t *transaction) writersKey() (_ *record.Key, err error) {
	if t.signer.key == nil {
		t.signer.key, err = t.key()
	}
	return t.signer.key, err
}

func (t *transaction) key() (*record.Key, error) {
	if t.signer.Secret != "" {
		return record.NewKey([]byte(t.signer.Secret)), nil
	}
	secret, err := t.storedSecret(signingSecret)
	if err != nil {
		return nil, fmt.Errorf("reading the record's signing key: %w", err)
	}
	return record.NewKey(secret), nil
}

// Rekey has this ledger's key take over the record as it stands, and records who asked for that.
// It mends nothing: an event that was changed or removed stays evident.
func (l *Ledger) Rekey(ctx context.Context, d record.Decision) error {
	return l.write(ctx, func(t *transaction) error {
		stored, err := t.storedHead()
		if err != nil {
			return err
		}
		head, _ := record.ParseCheckpoint(stored.checkpoint) // without one, the events that there are say where the record ends
		if t.head != nil {
			head = *t.head
		}
		if stored.last > head.Last.Number {
			var hash []byte
			if err := t.row(`SELECT hash FROM mcp_log WHERE number = $1`, []any{stored.last}, &hash); err != nil {
				return err
			}
			head.Last.Number = stored.last
			copy(head.Last.Hash[:], hash)
		}
		if _, err := t.exec(`INSERT INTO mcp_log_head SELECT '', '' WHERE NOT EXISTS (SELECT 1 FROM mcp_log_head)`); err != nil {
			return err
		}
		t.head, d.At = &head, t.time()
		return t.note(record.Event{Kind: record.Rekeyed, Decision: d, FormerKey: stored.key})
	})
}

func (t *transaction) time() time.Time { return time.UnixMicro(t.now).UTC() }

// encode is for the record's own types, which always have a JSON form.
func encode[T any](v T) []byte {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return text
}
