package record

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/note"
)

const (
	keyName        = "mcpgen-record"
	checkpointForm = "mcpgen record v1\nlast %d %x\npruned %d %x\nat %s\n"
)

var errNoCheckpoint = errors.New("it is not a checkpoint")

// Position is an event's number, with a hash of that event and all before it. The zero one is the record's start.
type Position struct {
	Number int64
	Hash   [sha256.Size]byte
}

// Next is the position of the event with this text, which follows p.
func (p Position) Next(text []byte) Position {
	hash := sha256.New()
	hash.Write(p.Hash[:])
	hash.Write(text)
	next := Position{Number: p.Number + 1}
	hash.Sum(next.Hash[:0])
	return next
}

// Checkpoint says that the record had the events after Pruned, up to Last.
type Checkpoint struct {
	Last, Pruned Position
	At           time.Time
}

func (c Checkpoint) text() string {
	return fmt.Sprintf(checkpointForm, c.Last.Number, c.Last.Hash[:], c.Pruned.Number, c.Pruned.Hash[:], c.At.UTC().Format(time.RFC3339Nano))
}

// ParseCheckpoint reads a signed checkpoint, and does not check its signature.
func ParseCheckpoint(signed string) (Checkpoint, error) {
	var c Checkpoint
	var last, pruned []byte
	var at string
	if _, err := fmt.Sscanf(signed, checkpointForm, &c.Last.Number, &last, &c.Pruned.Number, &pruned, &at); err != nil {
		return Checkpoint{}, errNoCheckpoint
	}
	copy(c.Last.Hash[:], last)
	copy(c.Pruned.Hash[:], pruned)
	c.At, _ = time.Parse(time.RFC3339Nano, at) // a bad time is not written the same again
	if !strings.HasPrefix(signed, c.text()+"\n") || c.Pruned.Number < 0 || c.Last.Number < c.Pruned.Number {
		return Checkpoint{}, errNoCheckpoint
	}
	return c, nil
}

// Key signs checkpoints, with Ed25519.
type Key struct {
	// Public is what an auditor verifies with.
	Public string
	signer note.Signer
}

// NewKey derives a key from a secret. The same secret gives the same key.
func NewKey(secret []byte) *Key {
	seed := sha256.Sum256(secret)
	private, public, _ := note.GenerateKey(bytes.NewReader(seed[:]), keyName) // the seed has the right length
	signer, _ := note.NewSigner(private)
	return &Key{Public: public, signer: signer}
}

// Sign returns the checkpoint as a signed note.
func (k *Key) Sign(c Checkpoint) string {
	signed, _ := note.Sign(&note.Note{Text: c.text()}, k.signer) // the text is well formed
	return string(signed)
}

// CheckPublicKey refuses text that is not a public key.
func CheckPublicKey(key string) error {
	if _, err := note.NewVerifier(key); err != nil {
		return fmt.Errorf(`a public key starts with %s+, and "audit key" prints it: %w`, keyName, err)
	}
	return nil
}

// SignedBy reports whether a public key has signed a checkpoint.
func SignedBy(signed, key string) bool {
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return false
	}
	_, err = note.Open([]byte(signed), note.VerifierList(verifier))
	return err == nil
}
