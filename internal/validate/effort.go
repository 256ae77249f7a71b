package validate

import (
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/value"
)

// The validator tries every member of a union at every level, which for a
// recursive one is exponential in the depth of the value. These bound how many
// times it may compare a schema with a part of the value.
const (
	baseEffort     = 200_000
	effortPerValue = 200
	tooCostly      = "is nested too deeply among alternatives to be checked; send a flatter value"
)

// plainEffort is the most comparisons that are made without a guard.
const plainEffort = 10_000

// affordable also guards the check, if the value calls for that.
func (c *checker) affordable(s *jsonschema.Schema, v any) bool {
	plain := effort{c, plainEffort}
	if plain.spend(s, v, 0) {
		return true
	}
	c.guard()
	whole := effort{c, baseEffort + effortPerValue*size(v)}
	return whole.spend(s, v, 0)
}

func size(v any) int {
	n := 1
	switch v := v.(type) {
	case value.Object:
		for _, member := range v {
			n += size(member)
		}
	case []any:
		for _, item := range v {
			n += size(item)
		}
	}
	return n
}

// effort is how many comparisons are left.
type effort struct {
	*checker
	left int
}

// maxInPlace stops at a schema that leads back to itself without passing into the value.
const maxInPlace = 1000

// spend goes where the validator would, and reports whether the effort lasts.
func (e *effort) spend(s *jsonschema.Schema, v any, inPlace int) bool {
	if s == nil {
		return true
	}
	e.left--
	if e.left < 0 || inPlace > maxInPlace || e.copies != nil && e.stopped() {
		return false
	}
	if s.Extensions[PatternKeyword] != nil {
		e.guard()
	}
	all := func(v any, inPlace int, schemas ...*jsonschema.Schema) bool {
		for _, s := range schemas {
			if !e.spend(s, v, inPlace) {
				return false
			}
		}
		return true
	}
	inPlace++
	if !all(v, inPlace, s.Ref, s.Not, s.If) || !all(v, inPlace, s.AllOf...) || !all(v, inPlace, s.AnyOf...) || !all(v, inPlace, s.OneOf...) {
		return false
	}
	if s.If != nil {
		branch := s.Else
		if e.validate(s.If, v) == nil {
			branch = s.Then
		}
		if !e.spend(branch, v, inPlace) {
			return false
		}
	}
	switch v := v.(type) {
	case value.Object:
		if s.Properties == nil && s.PatternProperties == nil && s.AdditionalProperties == nil && s.DependentSchemas == nil && s.PropertyNames == nil {
			return true
		}
		for name, member := range v {
			if len(name) > maxName {
				e.guard()
			}
			if !e.spend(s.DependentSchemas[name], v, inPlace) || !e.spend(s.PropertyNames, name, 0) || !all(member, 0, facets{s}.field(name)...) {
				return false
			}
		}
	case []any:
		for i, item := range v {
			if !e.spend(s.Contains, item, 0) || !all(item, 0, facets{s}.item(i)...) {
				return false
			}
		}
	}
	return true
}
