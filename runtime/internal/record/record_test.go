package record

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// copyOf is a signed copy of a record with these summaries, and its checkpoint.
func copyOf(t *testing.T, key *Key, summaries ...string) (file, checkpoint string) {
	var links []Link
	head := Checkpoint{At: time.Unix(1e9, 0)}
	for i, summary := range summaries {
		text := fmt.Appendf(nil, `{"number":%d,"summary":%q}`, i+1, summary)
		next := head.Last.Next(text)
		head.Last, links = next, append(links, Link{Number: next.Number, Hash: next.Hash[:], Text: text})
	}
	chain := Chain{Checkpoint: key.Sign(head), Key: key.Public, Links: func(each func(Link) error) (err error) {
		for i := 0; i < len(links) && err == nil; i++ {
			err = each(links[i])
		}
		return err
	}}
	var out strings.Builder
	if err := chain.WriteCopy(&out); err != nil {
		t.Fatal(err)
	}
	return out.String(), chain.Checkpoint
}

func verify(file string, trust Trust) error {
	chain, err := ReadCopy(strings.NewReader(file))
	if err == nil {
		_, err = chain.Verify(trust)
	}
	return err
}

func TestACopyVerifiesWithAKeyAndACheckpoint(t *testing.T) {
	ours, theirs := NewKey([]byte("ours")), NewKey([]byte("theirs"))
	fileOf := func(key *Key, summaries ...string) string {
		file, _ := copyOf(t, key, summaries...)
		return file
	}
	_, kept := copyOf(t, ours, "pay 1", "pay 2")
	whole := fileOf(ours, "pay 1", "pay 2", "pay 3")
	lines := strings.SplitAfter(whole, "\n")
	for want, file := range map[string]string{
		"<nil>":                           whole,
		"record 2 was changed":            strings.Replace(whole, "pay 2", "pay 9", 1),
		"record 1 was changed":            strings.Replace(whole, `,"hash"`, `,"approver":"ann","hash"`, 1),
		"record 3 was changed":            whole[:len(whole)-9],
		"record 1 was removed":            lines[0] + lines[2] + lines[3],
		"record 3 was removed, with all":  lines[0] + lines[1] + lines[2],
		"record 2 was removed, with all":  fileOf(ours, "pay 1"),
		"a record from 1 to 2 was change": fileOf(ours, "pay 9", "pay 2", "pay 3"),
		"not signed with the key":         fileOf(theirs, "pay 1", "pay 2", "pay 9"),
		"does not start with":             lines[1],
	} {
		if err := verify(file, Trust{Key: ours.Public, Checkpoints: []string{kept}}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, foreign := copyOf(t, theirs, "pay 1"); verify(whole, Trust{Checkpoints: []string{foreign}}) == nil {
		t.Error("another key's checkpoint was accepted")
	}
}

func FuzzParseCheckpoint(f *testing.F) {
	f.Add(NewKey(nil).Sign(Checkpoint{Last: Position{}.Next(nil), At: time.Unix(1, 1)}))
	f.Fuzz(func(t *testing.T, signed string) {
		if c, err := ParseCheckpoint(signed); err == nil && !strings.HasPrefix(signed, c.text()) {
			t.Errorf("%q was read as %+v", signed, c)
		}
	})
}

func TestNoCellBecomesAFormula(t *testing.T) {
	dice, parts := rand.New(rand.NewPCG(1, 1)), []string{"=", "+", "-", "@", "＝", " ", "\t", "\r", "\n", ";", ",", `"`, "a", "é"}
	var file bytes.Buffer
	out := CSV(&file)
	for range 2000 {
		text := ""
		for range dice.IntN(6) {
			text += parts[dice.IntN(len(parts))]
		}
		if err := out.Write(Event{Subject: Subject{Summary: text, Client: text}, ResultID: text}); err != nil {
			t.Fatal(err)
		}
	}
	if err := out.Flush(); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(file.Bytes())).ReadAll()
	if err != nil || len(rows) != 2001 {
		t.Fatalf("got %d rows: %v", len(rows), err)
	}
	// A spreadsheet may also be set to split at semicolons or tabs.
	rows = append(rows, strings.FieldsFunc(file.String(), func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) }))
	for _, row := range rows {
		for _, cell := range row {
			if strings.IndexAny(strings.TrimLeft(cell, " \t\r\n\""), "=+-@＝") == 0 {
				t.Fatalf("%q is a formula", cell)
			}
		}
	}
	for _, kept := range []string{"-12.50", "a-b", `{"n":-1}`, ""} {
		if inert(kept) != kept {
			t.Errorf("%q became %q", kept, inert(kept))
		}
	}
}
