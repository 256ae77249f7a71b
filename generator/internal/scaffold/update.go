package scaffold

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Update fetches each URL of a configuration file and sets its sha256 in
// place. It returns the pins that changed. If one URL fails, it writes nothing.
func Update(file string) (changed []config.Pin, err error) {
	text, err := readConfig(file)
	if err != nil {
		return nil, err
	}
	loader := source.NewLoader()
	var problems problem.List
	all := pins(file, text)
	for _, pin := range all {
		if loader.Pins[pin.URL] == "" {
			loader.Pins[pin.URL] = source.Unpinned
			// Parsing keeps a page that is no document from being pinned.
			_, err := loader.Open(pin.URL)
			problems.Absorb(pin.At("url"), err)
		}
	}
	if problems != nil {
		return nil, problems.Err()
	}
	for i, pin := range all {
		sum := loader.Pins[pin.URL]
		if pin.SHA256 == sum {
			continue
		}
		// Earlier edits have moved it. Of the ways to write the sum, the parser says which suits the file.
		edits := withSum(text, pins(file, text)[i], sum)
		fits := slices.IndexFunc(edits, func(edited string) bool {
			after := pins(file, edited)
			return len(after) == len(all) && after[i].URL == pin.URL && after[i].SHA256 == sum
		})
		if fits < 0 {
			return nil, problem.At(pin.At("url"), "the digest cannot be set in this layout; write sha256: %q yourself", sum)
		}
		text, pin.SHA256 = edits[fits], sum
		changed = append(changed, pin)
	}
	if changed == nil {
		return nil, nil
	}
	return changed, os.WriteFile(file, []byte(text), 0o644)
}

// pins lists the URLs of a configuration. It has none if the text is not valid.
func pins(file, text string) (all []config.Pin) {
	c, err := config.Parse(file, []byte(text))
	if err != nil {
		return nil
	}
	for _, s := range c.Sources {
		if s.URL != "" {
			all = append(all, config.Pin{Place: s.Place, URL: s.URL, SHA256: s.SHA256})
		}
	}
	return append(all, c.References.URLs...)
}

var writtenSum = regexp.MustCompile(`["']?[0-9a-f]{64}["']?|""|''`)

// withSum returns the text with the pin's sum set: in place of the old one, on a line after the URL, or beside it in braces.
func withSum(text string, pin config.Pin, sum string) (edits []string) {
	quoted := `"` + sum + `"`
	if key := pin.At("sha256"); key != pin.Pos() || strings.HasPrefix(strings.TrimLeft(text[offset(text, key):], `"'`), "sha256") {
		at := offset(text, key)
		if old := writtenSum.FindStringIndex(text[at:]); old != nil {
			head, written, tail := text[:at+old[0]], text[at+old[0]:at+old[1]], text[at+old[1]:]
			edits = append(edits, head+strings.Replace(written, pin.SHA256, sum, 1)+tail, head+quoted+tail)
		}
		return edits
	}
	key, eol := pin.At("url"), lineEnd(text)
	at := offset(text, key)
	end := at + max(0, strings.Index(text[at:], pin.URL))
	end += strings.IndexAny(text[end:]+"\n", "\r\n")
	name := "sha256"
	if strings.HasPrefix(text[at:], `"`) {
		name = `"sha256"`
	}
	return []string{
		text[:end] + eol + strings.Repeat(" ", key.Column-1) + name + ": " + quoted + text[end:],
		text[:at] + name + ": " + quoted + ", " + text[at:],
	}
}

// offset turns a position, whose column counts characters, into bytes.
func offset(text string, pos problem.Pos) int {
	line, column := 1, 1
	for at, r := range text {
		if line == pos.Line && column == pos.Column {
			return at
		}
		if column++; r == '\n' {
			line, column = line+1, 1
		}
	}
	return len(text)
}
