package config

import (
	"reflect"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Schema is as much of JSON Schema as describing the file takes.
type Schema struct {
	Dialect     string             `json:"$schema,omitzero"`
	Description string             `json:"description,omitzero"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	AnyOf       []*Schema          `json:"anyOf,omitempty"`
	Items       *Schema            `json:"items,omitzero"`
	Properties  map[string]*Schema `json:"properties,omitempty"`
	Patterns    map[string]*Schema `json:"patternProperties,omitzero"`
	Required    []string           `json:"required,omitempty"`
	Open        *bool              `json:"additionalProperties,omitzero"`
}

// JSONSchema describes the file, for editors.
func JSONSchema() *Schema {
	s := schemaOf(reflect.TypeFor[Config](), nil)
	s.Dialect, s.Description = "http://json-schema.org/draft-07/schema#", FileName
	return s
}

func schemaOf(t reflect.Type, enum []string) *Schema {
	switch {
	case t == reflect.TypeFor[*source.Node]():
		return &Schema{}
	case t == reflect.TypeFor[Text](), t.Kind() == reflect.String:
		return &Schema{Type: []string{"string", "number", "boolean"}, Enum: enum}
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem(), enum)
	case reflect.Bool:
		return &Schema{Type: []string{"boolean"}}
	case reflect.Int:
		return &Schema{Type: []string{"integer"}}
	case reflect.Slice:
		item := schemaOf(t.Elem(), enum)
		if emptiable(t) {
			return &Schema{Type: []string{"array", "null"}, Items: item}
		}
		return &Schema{AnyOf: []*Schema{{Type: []string{"array"}, Items: item}, item}}
	case reflect.Map:
		return &Schema{Type: []string{"object"}, Patterns: map[string]*Schema{"": schemaOf(t.Elem(), enum)}}
	}
	s := &Schema{Type: []string{"object"}, Properties: map[string]*Schema{}, Patterns: map[string]*Schema{"^x-": {}}, Open: new(false)}
	for _, key := range Keys(t) {
		s.Properties[key.Name] = schemaOf(key.Type, key.Enum)
		s.Properties[key.Name].Description = key.Doc
		if key.Required {
			s.Required = append(s.Required, key.Name)
		}
	}
	return s
}
