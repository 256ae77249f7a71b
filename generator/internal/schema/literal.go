package schema

import (
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Text reads prose, which some documents keep behind a $ref.
func Text(loader *source.Loader, n *source.Node) string {
	target, err := loader.Deref(n)
	if err != nil {
		loader.Warnings.Absorb(n.Pos(), err)
	}
	return target.Str()
}

// Literal reads a node as a value for s.
func Literal(s *Schema, n *source.Node) catalog.JSON {
	if values := literals(s, n); values != nil {
		return catalog.JSON(value.Append(nil, values[0]))
	}
	return catalog.JSON(n.JSON())
}

// literals reads one value, or none if it cannot be computed with. Where only
// text is allowed, an unquoted 1.10 is text.
func literals(s *Schema, n *source.Node) []any {
	if s.Is("string") && (n.Is(source.Number) || n.Is(source.Bool)) {
		return []any{n.Text}
	}
	if n.Is(source.String) && (s.Is("integer") || s.Is("number") || s.Is("boolean")) {
		if v, err := value.Decode([]byte(n.Text)); err == nil {
			return []any{v}
		}
	}
	if n.Kind == source.String {
		return []any{n.Text}
	}
	if v, err := value.Decode(n.JSON()); err == nil {
		return []any{v}
	}
	return nil
}

func (r *Reader) readEnum(s *Schema, items []*source.Node) {
	seen := map[string]bool{}
	s.Enum = nil
	for _, item := range items {
		for _, v := range literals(s, item) {
			if key := canonical(v); v == nil {
				s.Nullable = true
			} else if !seen[key] {
				seen[key], s.Enum = true, append(s.Enum, v)
			}
		}
	}
	s.Never = s.Never || len(items) > 0 && s.Enum == nil
}
