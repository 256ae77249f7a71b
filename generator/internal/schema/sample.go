package schema

import (
	"cmp"
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	maxSampleDepth  = 12
	maxFilledDepth  = 8
	maxSampleValues = 5000
	maxSampleLength = 4096
)

// Sampler makes up values. It tries to fit the schema; only a validator can say whether it did.
type Sampler struct {
	// Reply includes what only the API sets.
	Reply bool
	// Depth is how far down optional properties are filled in.
	Depth int
	// Variant chooses among the members of each union.
	Variant int
	// Invent ignores the document's examples, which are sometimes wrong.
	Invent bool
	// Sparse leaves a deep list or object empty where the schema allows that.
	Sparse bool

	values int
	// open holds the objects being made, to notice recursion.
	open []*Schema
}

// Sample returns a value for s.
func (m Sampler) Sample(s *Schema) any { return m.sample(s, 0, 0) }

// sample makes the nth of several values that should differ.
func (m *Sampler) sample(s *Schema, depth, nth int) any {
	variants := s.Variants()
	flat := variants[m.Variant%len(variants)]
	m.values++
	if depth > maxSampleDepth || m.values > maxSampleValues || flat.Never || depth > m.Depth+1 && m.Reply && s.AllowsNull() {
		return nil
	}
	if flat.Enum != nil {
		return flat.Enum[nth%len(flat.Enum)]
	}
	kind := first(flat.Types, []string{"string"})[0]
	if flat.Types == nil && flat.Required != nil {
		kind = "object"
	}
	for _, given := range slices.Concat(s.Flat().Example, flat.Example, flat.Default) {
		fits := given != nil && (typeOf(given) == kind || kind == "number" && typeOf(given) == "integer")
		strictlyValid := flat.Format != validate.LooseTime
		if fits && strictlyValid && given != "" && !m.Invent && !flat.Binary && nth == 0 && kind != "object" && kind != "array" {
			return given
		}
	}
	switch kind {
	case "boolean":
		return nth%2 == 0
	case "integer", "number":
		return sampleNumber(flat, kind == "integer", nth)
	case "array":
		return m.list(flat, depth)
	case "object":
		return m.object(flat, depth, nth)
	}
	return sampleString(flat, nth)
}

func (s *Schema) count(keyword string, otherwise int) int {
	if n, ok := s.Limit(keyword).(json.Number); ok {
		count, _ := strconv.Atoi(string(n))
		return min(count, maxSampleLength)
	}
	return otherwise
}

func (m *Sampler) list(s *Schema, depth int) []any {
	size := max(s.count("minItems", 0), len(s.Prefix))
	if depth <= m.Depth+1 || m.fills(s.Items, depth) {
		size = min(max(size, 1), s.count("maxItems", maxSampleLength))
	}
	items := []any{}
	for i := range size {
		item := cmp.Or(s.Items, new(Schema))
		if i < len(s.Prefix) {
			item = s.Prefix[i]
		}
		items = append(items, m.sample(item, depth+1, i))
	}
	return items
}

func (m *Sampler) object(s *Schema, depth, nth int) value.Object {
	object, required := value.Object{}, s.Required
	m.open = append(m.open, s)
	defer func() { m.open = m.open[:len(m.open)-1] }()
	for _, c := range s.Conditions {
		if c.Keyword == "oneOf" {
			required = slices.Concat(required, c.Members[m.Variant%len(c.Members)].Schema.Required)
		}
	}
	for _, p := range s.Properties {
		flat := p.Schema.Flat()
		wanted := slices.Contains(required, p.Name) || depth < m.Depth && !flat.Never || len(object) < s.count("minProperties", 0)
		if wanted && (m.Reply || !flat.ReadOnly) {
			object[p.Name] = m.sample(p.Schema, depth+1, nth)
		}
	}
	rest := cmp.Or(s.Additional, new(Schema))
	for _, name := range required {
		if s.Property(name) == nil {
			object[name] = m.sample(rest, depth+1, 0)
		}
	}
	least := s.count("minProperties", 0)
	if len(object) == 0 && depth > 0 && s.count("maxProperties", 1) > 0 {
		if p := simplest(s.Properties); p != nil && m.fills(p.Schema, depth) {
			object[p.Name] = m.sample(p.Schema, depth+1, nth)
		} else if len(s.Properties) == 0 && !rest.Never && m.fills(rest, depth) {
			least = max(least, 1)
		}
	}
	for i := 1; len(object) < least; i++ {
		object["key"+strconv.Itoa(i)] = m.sample(rest, depth+1, 0)
	}
	return object
}

// fills reports whether a request's list or object, which could stay empty, gets a member of schema s.
// An empty one shows nothing of how it is sent, and a form cannot carry it.
func (m *Sampler) fills(s *Schema, depth int) bool {
	recurs := s != nil && slices.ContainsFunc(s.Variants(), func(v *Schema) bool { return slices.Contains(m.open, v) })
	return !m.Reply && !m.Sparse && depth < maxFilledDepth && !recurs
}

// simplest returns the first property that a request may set, and a plain value if there is one.
func simplest(properties []Property) (found *Property) {
	for i, p := range properties {
		switch flat := p.Schema.Flat(); {
		case flat.ReadOnly || flat.Never:
		case !flat.MayBe("object") && !flat.MayBe("array"):
			return &properties[i]
		case found == nil:
			found = &properties[i]
		}
	}
	return found
}

func (s *Schema) bound(keyword string) *big.Rat {
	n, ok := s.Limit(keyword).(json.Number)
	if !ok {
		return nil
	}
	bound, _ := new(big.Rat).SetString(string(n))
	return bound
}

func sampleNumber(s *Schema, whole bool, nth int) json.Number {
	step := cmp.Or(s.bound("multipleOf"), big.NewRat(1, 1))
	n := new(big.Rat).Mul(step, big.NewRat(int64(nth+1), 1))
	tooLow := func() bool {
		low, open := s.bound("minimum"), s.bound("exclusiveMinimum")
		return low != nil && n.Cmp(low) < 0 || open != nil && n.Cmp(open) <= 0
	}
	tooHigh := func() bool {
		high, open := s.bound("maximum"), s.bound("exclusiveMaximum")
		return high != nil && n.Cmp(high) > 0 || open != nil && n.Cmp(open) >= 0
	}
	// moveTo goes to the multiple of step at or below the bound.
	moveTo := func(bound *big.Rat) {
		steps := new(big.Rat).Quo(bound, step)
		n.Mul(step, new(big.Rat).SetInt(new(big.Int).Div(steps.Num(), steps.Denom())))
	}
	low, high := cmp.Or(s.bound("exclusiveMinimum"), s.bound("minimum")), cmp.Or(s.bound("exclusiveMaximum"), s.bound("maximum"))
	if tooLow() {
		if moveTo(low); tooLow() {
			n.Add(n, step)
		}
	}
	if tooHigh() {
		if moveTo(high); tooHigh() {
			n.Sub(n, step)
		}
	}
	if tooLow() && !whole && high != nil {
		n.Quo(n.Add(low, high), big.NewRat(2, 1))
	}
	digits, _ := n.FloatPrec()
	return json.Number(n.FloatString(digits))
}

var formatSamples = map[string]string{
	"date-time": "2030-01-02T03:04:05Z", validate.LooseTime: "2030-01-02T03:04:05Z", "date": "2030-01-02", "time": "03:04:05Z",
	"uuid": "00000000-0000-4000-8000-000000000001", "email": "someone@example.com",
	"ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "uri": "https://example.com/", "url": "https://example.com/", "byte": "c2FtcGxl",
}

func sampleString(s *Schema, nth int) string {
	shortest, longest := s.count("minLength", 0), s.count("maxLength", maxSampleLength)
	text, formatted := formatSamples[s.Format]
	if nth > 0 && formatted {
		text = varied(text, nth)
	}
	switch {
	case s.Binary:
		return formatSamples["byte"]
	case s.Pattern != "":
		return matching(s.Pattern, text, shortest, longest, nth)
	case formatted:
		return text
	}
	text = "sample"
	if nth > 0 {
		text = strconv.Itoa(nth) + text
	}
	text += strings.Repeat("x", max(0, shortest-utf8.RuneCountInString(text)))
	return text[:min(len(text), longest)]
}

// varied changes the last digit of a format's sample, or else its first word.
func varied(text string, nth int) string {
	if at := strings.LastIndexAny(text, "123456789"); at >= 0 {
		return text[:at] + strconv.Itoa((int(text[at]-'0')+nth)%10) + text[at+1:]
	}
	return strings.Replace(text, "example", "n"+strconv.Itoa(nth)+".example", 1)
}
