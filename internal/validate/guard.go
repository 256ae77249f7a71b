package validate

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
)

const (
	// patternBudget is the time that one call may spend on patterns that backtrack.
	patternBudget = time.Second
	// maxName is how much of a name goes into a path. Each value below the name has a copy of it.
	maxName = 100
)

// A checker checks the values of one call.
//
// The validator cannot be stopped: it lists every problem and runs every pattern.
// So where a value is large or meets a pattern, the validator is given guarded
// copies of the schemas, in which the checker visits the members and can stop.
type checker struct {
	ctx context.Context
	// copies is nil until a value needs them.
	copies    map[*jsonschema.Schema]*jsonschema.Schema
	inPattern time.Duration
	// decoded counts the values that arrived inside strings.
	decoded int
	// halted says why the check was given up. Whatever else it found is then void.
	halted string
}

func (c *checker) guard() {
	if c.copies == nil {
		c.copies = map[*jsonschema.Schema]*jsonschema.Schema{}
	}
}

func (c *checker) validate(s *jsonschema.Schema, v any) error {
	if c.copies != nil {
		s = c.guarded(s)
	}
	return s.Validate(v)
}

func (c *checker) stopped() bool {
	if c.halted == "" && c.ctx.Err() != nil {
		c.halted = "was not checked, because the call was cancelled"
	}
	return c.halted != ""
}

func (c *checker) guarded(s *jsonschema.Schema) *jsonschema.Schema {
	if known := c.copies[s]; known != nil || s == nil {
		return known
	}
	g := new(*s)
	c.copies[s] = g
	each := func(schemas []*jsonschema.Schema) (copies []*jsonschema.Schema) {
		for _, s := range schemas {
			copies = append(copies, c.guarded(s))
		}
		return copies
	}
	g.Ref, g.Not, g.If, g.Then, g.Else = c.guarded(s.Ref), c.guarded(s.Not), c.guarded(s.If), c.guarded(s.Then), c.guarded(s.Else)
	g.AllOf, g.AnyOf, g.OneOf = each(s.AllOf), each(s.AnyOf), each(s.OneOf)
	g.DependentSchemas = map[string]*jsonschema.Schema{}
	for name, dependent := range s.DependentSchemas {
		g.DependentSchemas[name] = c.guarded(dependent)
	}
	g.Properties, g.PatternProperties, g.AdditionalProperties, g.PropertyNames = nil, nil, nil, nil
	g.PrefixItems, g.Items2020, g.Contains = nil, nil, nil
	g.Extensions = map[string]jsonschema.ExtSchema{"guard": guard{c, s}}
	return g
}

// guard applies the keywords that a guarded copy lacks.
type guard struct {
	*checker
	schema *jsonschema.Schema
}

func (g guard) Validate(ctx jsonschema.ValidationContext, v any) error {
	found := findings{guard: g, at: ctx}
	switch v := v.(type) {
	case string:
		return g.match(ctx, v)
	case value.Object:
		found.inFields(v)
	case []any:
		found.inItems(v)
		found.inContains(v)
	}
	if found.errors == nil {
		return nil
	}
	return jsonschema.ValidationError{}.Group(ctx.Error("members", "has wrong members"), found.errors...)
}

func (g guard) match(ctx jsonschema.ValidationContext, text string) error {
	p, ok := g.schema.Extensions[PatternKeyword].(pattern)
	if !ok || g.stopped() {
		return nil
	}
	began := time.Now()
	matched, err := p.MatchString(text)
	g.inPattern += time.Since(began)
	if err != nil || g.inPattern > patternBudget {
		g.halted = fmt.Sprintf("takes too long to check against the pattern '%s'; a string that does not match is the usual cause", p.String())
	}
	if !matched {
		return p.mismatch(ctx)
	}
	return nil
}

// findings are what is wrong with the members of one list or object.
type findings struct {
	guard
	at     jsonschema.ValidationContext
	errors []error
	leaves int
}

func (f *findings) enough() bool { return f.leaves >= maxProblems || f.stopped() }

func (f *findings) add(err error) {
	if invalid, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		f.errors, f.leaves = append(f.errors, err), f.leaves+countLeaves(invalid)
	}
}

func (f *findings) try(s *jsonschema.Schema, member any, step string) error {
	return f.at.Validate(f.guarded(s), "member", member, step)
}

var escapePointer = strings.NewReplacer("~", "~0", "/", "~1")

func (f *findings) inFields(object value.Object) {
	for _, name := range value.Names(object) {
		if f.enough() {
			return
		}
		shown := spell.Clip(name, maxName)
		step := url.PathEscape(escapePointer.Replace(shown))
		schemas := facets{f.schema}.field(name)
		if schemas == nil && f.schema.AdditionalProperties == false {
			f.add(f.at.Error("additionalProperties", "additionalProperties '%s' not allowed", shown))
		}
		for _, s := range schemas {
			f.add(f.try(s, object[name], step))
		}
		if f.schema.PropertyNames != nil {
			f.add(f.try(f.schema.PropertyNames, name, step))
		}
	}
}

func (f *findings) inItems(list []any) {
	for i := 0; i < len(list) && !f.enough(); i++ {
		for _, s := range (facets{f.schema}).item(i) {
			f.add(f.try(s, list[i], strconv.Itoa(i)))
		}
	}
}

func (f *findings) inContains(list []any) {
	s, matched := f.schema, 0
	if s.Contains == nil {
		return
	}
	for i := 0; i < len(list) && !f.stopped(); i++ {
		if f.try(s.Contains, list[i], strconv.Itoa(i)) == nil {
			matched++
		}
	}
	if matched < s.MinContains || s.MaxContains >= 0 && matched > s.MaxContains {
		f.add(f.at.Error("contains", "has the wrong number of items of the kind that it must contain: %d", matched))
	}
}

func countLeaves(e *jsonschema.ValidationError) (n int) {
	for _, cause := range e.Causes {
		n += countLeaves(cause)
	}
	return max(n, 1)
}
