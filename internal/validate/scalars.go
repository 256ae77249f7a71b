package validate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/value"
)

// scalarKeywords are those that plainlyValid knows.
var scalarKeywords = []string{"Types", "Enum", "Format", "MinLength", "MaxLength", "Minimum", "Maximum"}

// plainlyValid recognises the commonest valid scalars, and gives the spelling that Complete and Append would.
// It never finds a value invalid: what it does not recognise goes to the library.
func (c *conformer) plainlyValid(o *outline, raw jsontext.Value) (spelled []byte, ok bool) {
	s := o.schema
	allows := func(kind string) bool { return s.Types == nil || slices.Contains(s.Types, kind) }
	switch raw.Kind() {
	case 'n':
		return raw, allows("null") && s.Enum == nil
	case 't', 'f':
		return raw, allows("boolean") && s.Enum == nil
	case '0':
		n, err := strconv.ParseInt(string(raw), 10, 64)
		if err != nil {
			return raw, allows("number") && s.Enum == nil && s.Format == "" && s.Minimum == nil && s.Maximum == nil && value.CheckNumber(json.Number(raw)) == nil
		}
		return raw, (allows("integer") || allows("number")) && s.Enum == nil && s.Format == "" && within(s.Minimum, n, 1) && within(s.Maximum, n, -1)
	}
	text := raw[1 : len(raw)-1]
	if bytes.IndexByte(text, '\\') >= 0 {
		text, _ = jsontext.AppendUnquote(c.scratch[:0], raw) // the decoder has checked it
		c.scratch, raw = text, value.AppendString(nil, text)
	}
	isMember := func(member any) bool { name, isText := member.(string); return isText && name == string(text) }
	length := utf8.RuneCount(text)
	ok = allows("string") && (s.Enum == nil || slices.ContainsFunc(s.Enum, isMember)) && s.MinLength <= length && (s.MaxLength < 0 || length <= s.MaxLength)
	if s.Format != "date-time" {
		return raw, ok && s.Format == ""
	}
	if len(text) != len(shortestTime) {
		raw = value.AppendString(nil, respell(string(text)))
	}
	return raw, ok && new(time.Time).UnmarshalText(text) == nil
}

// within reports whether there is no bound, or a whole one that n does not pass. A bound is passed when comparing it with n gives beyond.
func within(bound *big.Rat, n int64, beyond int) bool {
	return bound == nil || bound.IsInt() && bound.Num().IsInt64() && cmp.Compare(bound.Num().Int64(), n) != beyond
}
