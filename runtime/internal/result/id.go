package result

import (
	"bytes"
	"encoding/json"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// maxEnvelopes is how deep an id is looked for.
const maxEnvelopes = 3

var (
	idShape  = regexp.MustCompile(`^[\pL\pN][\pL\pN_.:/#=+|~@-]*$`)
	idSuffix = regexp.MustCompile(`((?i:[_-](id|uuid|sid)|reference)|Id|ID|Uuid|Sid)$`)

	plainNames    = strings.Fields("id Id ID _id uuid UUID guid sid")
	envelopeNames = strings.Fields("data result results response resource object item payload body value")
	// These are about the exchange or are secret, and do not name what was made.
	exchangeWords = strings.Fields("request trace correlation debug idempotency client meta metadata error errors links secret token")
)

// ID is the id of what a call of a tool made or changed, or is empty if the reply names none for certain.
// The result must have been redacted. The location is the reply's Location header, redacted too.
func (r Result) ID(tool *catalog.Tool, args value.Object, location string) string {
	if tool.Safety.Has(catalog.RiskCredential) {
		// Anything but a plain id may be the credential itself.
		body, _ := value.Decode(r.Body)
		return idSearch{tool: spell.Fold(tool.Name), plainOnly: true}.within(body, maxEnvelopes)
	}
	var id string
	switch {
	case r.Notice:
	case r.MediaType == Text:
		id = bareID(string(bytes.TrimSpace(r.Body)))
	case r.MediaType == JSON:
		body, _ := value.Decode(r.Body) // what cannot be read names no id
		if text, isText := body.(string); isText {
			id = bareID(text)
		} else {
			id = idSearch{tool: spell.Fold(tool.Name), args: args}.within(body, maxEnvelopes)
		}
	}
	if address, err := url.Parse(location); id == "" && err == nil {
		return bareID(path.Base(address.Path))
	}
	return id
}

// bareID wants a digit, since a word with no name, such as OK, is more likely a status.
func bareID(text string) string {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return ""
	}
	return asID(text)
}

func asID(v any) string {
	var text string
	switch v := v.(type) {
	case string:
		text = v
	case json.Number:
		text = string(v)
	}
	if len(text) > 200 || !idShape.MatchString(text) || strings.Contains(text, mark.Hidden) {
		return ""
	}
	return text
}

type idSearch struct {
	tool      string
	args      value.Object
	plainOnly bool
}

func (s idSearch) within(v any, depth int) string {
	if items, isList := v.([]any); isList && len(items) == 1 {
		v = items[0]
	}
	object, _ := v.(value.Object)
	for _, name := range plainNames {
		if id := asID(object[name]); id != "" {
			return id
		}
	}
	// Each list has what the tool's name speaks of, and then what it does not.
	var ids, envelopes [2][]string
	for _, name := range value.Names(object) {
		folded, id := spell.Fold(name), asID(object[name])
		if suffix := idSuffix.FindStringIndex(name); suffix != nil {
			thing := spell.Fold(name[:suffix[0]])
			if id != "" && !s.plainOnly && !slices.Contains(exchangeWords, thing) && !s.given(id) {
				rank := s.rank(thing)
				ids[rank] = append(ids[rank], id)
			}
		} else if depth > 0 && !slices.Contains(exchangeWords, folded) {
			if inner := s.within(object[name], depth-1); inner != "" {
				rank := s.rank(folded)
				envelopes[rank] = append(envelopes[rank], inner)
			}
		}
	}
	for _, found := range [][]string{ids[0], envelopes[0], slices.Concat(ids[1], envelopes[1])} {
		if len(found) > 1 {
			found = slices.DeleteFunc(found, s.given)
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return ""
}

func (s idSearch) rank(thing string) int {
	if thing != "" && strings.Contains(s.tool, strings.TrimSuffix(thing, "s")) || slices.Contains(envelopeNames, thing) {
		return 0
	}
	return 1
}

// given reports whether the call itself named an id, as a refund names its payment.
func (s idSearch) given(id string) bool {
	for _, arg := range s.args {
		if asID(arg) == id {
			return true
		}
	}
	return false
}
