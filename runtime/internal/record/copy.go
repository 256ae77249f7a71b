package record

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A copy is JSON Lines: a copyHead, and then a copyLine for each event.
type (
	copyHead struct {
		Checkpoint string `json:"checkpoint"`
		Key        string `json:"key"`
	}
	copyLine struct {
		Number int64          `json:"number"`
		Hash   string         `json:"hash"`
		Event  jsontext.Value `json:"event"`
	}
)

// WriteCopy writes all that it takes to verify the record away from its database.
func (c Chain) WriteCopy(w io.Writer) error {
	out := bufio.NewWriter(w)
	if err := json.MarshalEncode(jsontext.NewEncoder(out), copyHead{c.Checkpoint, c.Key}); err != nil {
		return err
	}
	err := c.Links(func(link Link) error {
		// An encoder could respell the event, whose bytes were hashed.
		_, err := fmt.Fprintf(out, `{"number":%d,"hash":"%x","event":%s}`+"\n", link.Number, link.Hash, link.Text)
		return err
	})
	return errors.Join(err, out.Flush())
}

// ReadCopy opens what WriteCopy wrote. The links can be read once.
func ReadCopy(r io.Reader) (Chain, error) {
	in := jsontext.NewDecoder(bufio.NewReaderSize(r, 1<<16))
	var head copyHead
	if err := json.UnmarshalDecode(in, &head); err != nil || head.Checkpoint == "" {
		return Chain{}, errors.New(`it does not start with a checkpoint; make it with "audit export --format signed"`)
	}
	return Chain{Checkpoint: head.Checkpoint, Key: head.Key, Links: func(each func(Link) error) error {
		start, _ := ParseCheckpoint(head.Checkpoint)
		for number := start.Pruned.Number + 1; ; number++ {
			var line copyLine
			// Another member could show a reader what no hash covers.
			if err := json.UnmarshalDecode(in, &line, json.RejectUnknownMembers(true)); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return fmt.Errorf("record %d was changed: %w", number, err)
			}
			hash, _ := hex.DecodeString(line.Hash) // what is not a hash matches none
			if err := each(Link{Number: line.Number, Hash: hash, Text: line.Event}); err != nil {
				return err
			}
		}
	}}, nil
}
