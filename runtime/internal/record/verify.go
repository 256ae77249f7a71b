package record

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

// Chain is a record as some store has it. Nothing in it is trusted.
type Chain struct {
	// Checkpoint is the latest one, signed, and Key the public key that is said to have signed it.
	Checkpoint, Key string
	// Links streams the events in order.
	Links func(each func(Link) error) error
}

// Link is one stored event.
type Link struct {
	Number     int64
	Hash, Text []byte
	// Index is nil if the store keeps none.
	Index *Index
}

// Index is what a database keeps beside an event to find it by. If that were changed, an export would miss the event.
type Index struct {
	Call int64
	At   time.Time
}

// Heading is the part of an event that verifying reads.
type Heading struct {
	Number    int64     `json:"number"`
	Kind      Kind      `json:"kind"`
	At        time.Time `json:"at"`
	Call      int64     `json:"call"`
	FormerKey string    `json:"former_key"`
}

// Follow checks that a link is the one after p, and returns its position.
func (p Position) Follow(link Link) (next Position, h Heading, err error) {
	next = p.Next(link.Text)
	switch {
	case link.Number > next.Number:
		return p, h, fmt.Errorf("record %d was removed", next.Number)
	case link.Number < next.Number:
		return p, h, fmt.Errorf("record %d was inserted", link.Number)
	}
	intact := bytes.Equal(link.Hash, next.Hash[:]) && json.Unmarshal(link.Text, &h) == nil && h.Number == next.Number
	if !intact || link.Index != nil && (link.Index.Call != h.Call || !link.Index.At.Equal(h.At)) {
		return p, h, fmt.Errorf("record %d was changed", next.Number)
	}
	return next, h, nil
}

// Trust is what an auditor has kept, out of reach of whoever can edit the record.
type Trust struct {
	// Key is a public key. Without one, the chain's own is used.
	Key string
	// Checkpoints are earlier ones, signed.
	Checkpoints []string
}

// Report describes a record that verifies.
type Report struct {
	Checkpoint
	Key string
	// Rekeyings are the events at which a key took over what it had not signed.
	Rekeyings []Heading
}

// Verify names the first event that was changed or removed. It keeps no event in memory.
func (c Chain) Verify(trust Trust) (Report, error) {
	head, err := ParseCheckpoint(c.Checkpoint)
	if err != nil {
		return Report{}, errors.New("the record's own checkpoint was changed or removed")
	}
	w := walk{Report: Report{Checkpoint: head, Key: cmp.Or(trust.Key, c.Key)}, at: head.Pruned, agreed: head.Pruned.Number}
	if err := w.expect(trust.Checkpoints); err != nil {
		return Report{}, err
	}
	if err := c.Links(w.step); err != nil {
		return Report{}, err
	}
	if err := w.finish(); err != nil {
		return Report{}, err
	}
	if !SignedBy(c.Checkpoint, w.Key) {
		return Report{}, fmt.Errorf("the record is not signed with the key %s: it was rewritten, or it has another key", w.Key)
	}
	for _, signed := range trust.Checkpoints {
		byFormerKey := func(h Heading) bool { return SignedBy(signed, h.FormerKey) }
		if !SignedBy(signed, w.Key) && !slices.ContainsFunc(w.Rekeyings, byFormerKey) {
			return Report{}, errors.New("an earlier checkpoint is not signed with any key that this record has had")
		}
	}
	return w.Report, nil
}

// walk follows a chain past the checkpoints that it must agree with.
type walk struct {
	Report
	at Position
	// ahead is in order, and agreed is the number of the last one passed.
	ahead  []Checkpoint
	agreed int64
}

func (w *walk) expect(earlier []string) error {
	w.ahead = []Checkpoint{w.Checkpoint}
	for _, signed := range earlier {
		c, err := ParseCheckpoint(signed)
		if err != nil {
			return err
		}
		if c.Last.Number < w.Pruned.Number {
			return fmt.Errorf("the checkpoint of %s proves nothing, since records up to %d were pruned and it ends at %d; "+
				"if they were not due for pruning, they were removed", c.when(), w.Pruned.Number, c.Last.Number)
		}
		w.ahead = append(w.ahead, c)
	}
	slices.SortFunc(w.ahead, func(a, b Checkpoint) int { return cmp.Compare(a.Last.Number, b.Last.Number) })
	return w.compare()
}

func (w *walk) step(link Link) error {
	if w.at.Number == w.Last.Number {
		return fmt.Errorf("record %d was inserted: the record's own checkpoint ends at %d", link.Number, w.Last.Number)
	}
	next, heading, err := w.at.Follow(link)
	if err != nil {
		return err
	}
	w.at = next
	if heading.Kind == Rekeyed {
		w.Rekeyings = append(w.Rekeyings, heading)
	}
	return w.compare()
}

func (w *walk) compare() error {
	agreed := w.agreed
	for ; len(w.ahead) > 0 && w.ahead[0].Last.Number == w.at.Number; w.ahead = w.ahead[1:] {
		if c := w.ahead[0]; c.Last != w.at {
			return fmt.Errorf("a record from %d to %d was changed, and the hashes were made anew: they differ from the checkpoint of %s",
				min(agreed+1, w.at.Number), w.at.Number, c.when())
		}
		w.agreed = w.at.Number
	}
	return nil
}

func (w *walk) finish() error {
	if len(w.ahead) == 0 {
		return nil
	}
	c := w.ahead[len(w.ahead)-1]
	return fmt.Errorf("record %d was removed, with all after it: the checkpoint of %s ends at %d", w.at.Number+1, c.when(), c.Last.Number)
}

func (c Checkpoint) when() string { return c.At.Format(time.RFC3339) }
