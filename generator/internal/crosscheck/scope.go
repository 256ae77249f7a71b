package crosscheck

import (
	"slices"
	"strings"
)

// scope says how to take a value's members.
type scope struct {
	// schema is set within a schema, and literal within data, where $ref means nothing.
	schema, literal bool
	// named is set if the keys are the author's names, and not keywords.
	named bool
}

var (
	schemaKeywords  = strings.Fields("schema itemSchema schemas definitions")
	literalKeywords = strings.Fields("example default enum const value")
	namingKeywords  = strings.Fields(`properties patternProperties dependentSchemas $defs definitions schemas parameters responses requestBodies
		headers examples links callbacks encoding securitySchemes securityDefinitions pathItems webhooks`)
)

func (s scope) enter(key string) scope {
	if s.named || s.literal {
		return scope{schema: s.schema, literal: s.literal}
	}
	return scope{
		schema:  s.schema || slices.Contains(schemaKeywords, key),
		literal: slices.Contains(literalKeywords, key) || strings.HasPrefix(key, "x-") || s.schema && key == "examples",
		named:   slices.Contains(namingKeywords, key),
	}
}
