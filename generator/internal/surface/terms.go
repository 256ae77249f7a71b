package surface

import (
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/search"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// terms is what search knows an exposed entry by.
func (e *Entry) terms() string {
	t := e.Tool
	d := search.Document{
		Name: t.Name, Title: t.Title, Group: t.Group, Description: t.Description + ". " + resultProse(e.Result()),
		Method: e.Operation.Method, Path: e.Operation.Path,
		Reads: t.Safety.Effect == catalog.EffectRead, Fields: resultFields(e.Result()),
	}
	for i, arg := range t.Args {
		if arg.Fixed == "" {
			d.Arguments, d.Values = append(d.Arguments, arg.Name), append(d.Values, enumWords(e.Args[i])...)
		}
	}
	return search.Terms(d)
}

// maxEnum is the size past which an enum is a code list, such as currencies, that says nothing of the operation.
const maxEnum = 24

func enumWords(s *schema.Schema) (words []string) {
	for _, variant := range element(s).Variants() {
		for _, member := range variant.Enum {
			if word, ok := member.(string); ok {
				words = append(words, word)
			}
		}
	}
	if len(words) > maxEnum {
		return nil
	}
	return words
}

// maxEnvelope is the most fields of an object that only wraps the real result.
const maxEnvelope = 4

// resultFields names the fields of a result, and of what it wraps.
func resultFields(s *schema.Schema) (names []string) {
	fields := properties(s)
	for _, field := range fields {
		names = append(names, field.Name)
		if len(fields) <= maxEnvelope {
			for _, inner := range properties(field.Schema) {
				names = append(names, inner.Name)
			}
		}
	}
	return names
}

// resultProse is what the document says of a result, which is often where it explains the resource.
func resultProse(s *schema.Schema) (prose string) {
	if s == nil {
		return ""
	}
	prose = element(s).Flat().Description
	if fields := properties(s); len(fields) <= maxEnvelope {
		for _, field := range fields {
			if item := element(field.Schema); item != field.Schema {
				prose = item.Flat().Description + " " + prose
			}
		}
	}
	return schema.Prose(prose)
}

func properties(s *schema.Schema) []schema.Property {
	if s == nil {
		return nil
	}
	if record := element(s).Record(); record != nil {
		return record.Properties
	}
	return nil
}

// element is the schema of an array's items, or else s.
func element(s *schema.Schema) *schema.Schema {
	for _, variant := range s.Variants() {
		if variant.Items != nil {
			return variant.Items
		}
	}
	return s
}
