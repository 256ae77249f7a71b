package validate

import (
	"cmp"
	"context"
	"slices"

	"github.com/mcpgen/mcpgen/internal/value"
)

// Conform does the work of Decode, Check, Complete and Append in one pass, for a reply that is valid.
// It returns the completed value or, if member is not empty, that member of it.
// Where ok is false nothing is proved, and Check must decide: only the library words an error.
func (s *Schema) Conform(text []byte, member string) (completed []byte, ok bool) {
	s.outlined.Do(func() { s.outline = outliner{}.of(s.root, false) })
	d := value.NewDecoder(text)
	defer d.Release()
	c := &conformer{Decoder: d, effort: effort{&checker{ctx: context.Background()}, baseEffort}, out: make([]byte, 0, len(text)+len(text)/2)}
	if member == "" {
		ok = c.value(s.outline) && d.AtEnd()
		return c.out, ok
	}
	i, declared := s.outline.index[member]
	if !declared || d.PeekKind() != '{' || !c.members(s.outline) || !d.AtEnd() {
		return nil, false
	}
	m := c.spans[i]
	if m.end == 0 {
		return nil, false
	}
	return c.out[m.start+len(s.outline.fields[i].label) : m.end], true
}

type conformer struct {
	*value.Decoder
	effort effort
	out    []byte
	// spans is a stack, with the members of each object that is open.
	spans   []span
	scratch []byte
}

// span is where a member is in the output. Its end is 0 while it is absent.
type span struct {
	name       string
	start, end int
}

func (c *conformer) value(o *outline) bool {
	switch kind := c.PeekKind(); {
	case kind == '{' && o.kind == anObject:
		return c.object(o)
	case kind == '[' && o.kind == aList:
		return c.list(o)
	case kind == 'n' && o.nullable:
		c.out = append(c.out, "null"...)
		return c.SkipValue() == nil
	case kind != '{' && kind != '[' && o.kind == aScalar:
		return c.scalar(o)
	}
	v, err := c.Value()
	return err == nil && c.askLibrary(o, v)
}

func (c *conformer) scalar(o *outline) bool {
	raw, err := c.ReadValue()
	if err != nil {
		return false
	}
	if spelled, ok := c.plainlyValid(o, raw); ok {
		c.out = append(c.out, spelled...)
		return true
	}
	v, err := value.Decode(raw)
	return err == nil && c.askLibrary(o, v)
}

func (c *conformer) askLibrary(o *outline, v any) bool {
	// All of a reply's parts share one allowance, as they do in Check.
	values := size(v)
	c.effort.left += effortPerValue * values
	if values > maxProblems {
		c.effort.guard()
	}
	if !c.effort.spend(o.schema, v, 0) || c.effort.validate(o.schema, v) != nil || c.effort.halted != "" {
		return false
	}
	c.out = value.Append(c.out, complete(o.schema, v))
	return true
}

// step reads an opening or a closing bracket.
func (c *conformer) step() bool {
	_, err := c.ReadToken()
	return err == nil && c.StackDepth() <= value.MaxDepth
}

func (c *conformer) list(o *outline) bool {
	c.out = append(c.out, '[')
	ok := c.step()
	for first := true; ok && c.PeekKind() != ']'; first = false {
		if !first {
			c.out = append(c.out, ',')
		}
		ok = c.value(o.items)
	}
	c.out = append(c.out, ']')
	return ok && c.step()
}

// object writes the members as they come, and then puts them in the order of their names.
func (c *conformer) object(o *outline) bool {
	start, base := len(c.out), len(c.spans)
	if !c.members(o) {
		return false
	}
	spans := c.spans[base:]
	if len(spans) > len(o.fields) {
		slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.name, b.name) })
	}
	c.scratch = append(c.scratch[:0], c.out[start:]...)
	c.out, c.spans = append(c.out[:start], '{'), c.spans[:base]
	for _, m := range spans {
		if m.end == 0 {
			continue
		}
		if len(c.out) > start+1 {
			c.out = append(c.out, ',')
		}
		c.out = append(c.out, c.scratch[m.start-start:m.end-start]...)
	}
	c.out = append(c.out, '}')
	return true
}

// members reads an object. It adds a span for each of the outline's fields, and then for each other member.
func (c *conformer) members(o *outline) bool {
	base := len(c.spans)
	for i := range o.fields {
		c.spans = append(c.spans, span{name: o.fields[i].name})
	}
	var others map[string]bool
	ok := c.step()
	for ok && c.PeekKind() != '}' {
		token, err := c.ReadToken()
		if err != nil {
			return false
		}
		start := len(c.out)
		if i, declared := o.index[token.String()]; declared {
			c.out = append(c.out, o.fields[i].label...)
			ok = c.spans[base+i].end == 0 && c.value(o.fields[i].outline)
			c.spans[base+i].start, c.spans[base+i].end = start, len(c.out)
			continue
		}
		name := token.String()
		v, err := c.Value()
		if err != nil || o.closed || others[name] {
			return false
		}
		if others == nil {
			others = map[string]bool{}
		}
		others[name] = true
		c.out = value.Append(append(value.AppendString(c.out, name), ':'), v)
		c.spans = append(c.spans, span{name, start, len(c.out)})
	}
	return ok && c.step() && c.fillAbsent(o, c.spans[base:])
}

func (c *conformer) fillAbsent(o *outline, spans []span) bool {
	for i := range o.fields {
		switch f := &o.fields[i]; {
		case spans[i].end > 0:
		case f.required:
			return false
		case f.fallback != nil:
			spans[i].start = len(c.out)
			c.out = append(c.out, f.fallback...)
			spans[i].end = len(c.out)
		}
	}
	return true
}
