package crosscheck

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// movedPrefix starts the name of a schema that became a component. Its number follows.
const movedPrefix = "mcpgen.bundled."

// componentPointer is a reference that kin-openapi can follow as it stands.
var componentPointer = regexp.MustCompile(`^#/(components/\w+|definitions|parameters|responses)/[\w.-]+$`)

func isReference(n *source.Node, s scope) bool { return !s.literal && n.Get("$ref").Is(source.String) }

// isMapping is true of a discriminator's reference, which is plain text.
func isMapping(n *source.Node, s scope) bool {
	return s.schema && !s.literal && n.Is(source.String) && n.Parent.Key == "mapping" && n.Parent.Parent.Key == "discriminator"
}

// follows reports whether a reference leads to something that can be written out.
func (b *bundle) follows(reference *source.Node) bool {
	_, err := b.loader.Deref(reference)
	return !b.broken.Absorb(reference.Pos(), err) && !slices.Contains(b.expanding, reference)
}

// writeReference points at a component where it can, and otherwise writes the target out in place.
func (b *bundle) writeReference(n *source.Node, s scope) {
	if !b.follows(n) {
		b.text.WriteString("{}")
		return
	}
	if pointer := b.component(n.Get("$ref"), s); pointer != "" {
		b.text.WriteString(`{"$ref": "` + pointer + `"`)
		b.writeMembers(n, s)
		b.text.WriteByte('}')
		return
	}
	target, _ := b.loader.Deref(n)
	b.expanding = append(b.expanding, n)
	b.write(target, s)
	b.expanding = b.expanding[:len(b.expanding)-1]
}

// component returns the pointer to a reference's target among the components, or nothing. A schema from elsewhere is made one.
func (b *bundle) component(reference *source.Node, s scope) string {
	target, _ := b.loader.Resolve(reference)
	switch {
	case target == nil || b.omit[target]:
		return ""
	case componentPointer.MatchString(reference.Text) && b.root.At(reference.Text[1:]) == target:
		return reference.Text
	case !s.schema || s.named || !target.Is(source.Object):
		return ""
	}
	if b.movedAs[target] == "" {
		b.movedAs[target] = movedPrefix + strconv.Itoa(len(b.moved))
		b.moved = append(b.moved, target)
	}
	return "#/" + strings.Join(b.schemasAt, "/") + "/" + b.movedAs[target]
}

// mapped returns what a discriminator's reference, or name of a schema, is in the bundle.
func (b *bundle) mapped(n *source.Node) string {
	if b.schema(n.Text) != nil {
		return n.Text
	}
	if _, err := b.loader.Resolve(n); b.broken.Absorb(n.Pos(), err) {
		return ""
	}
	return b.component(n, scope{schema: true})
}

// schema returns the schema that has a name in the bundle, or nil.
func (b *bundle) schema(name string) *source.Node {
	number, moved := strings.CutPrefix(name, movedPrefix)
	if i, err := strconv.Atoi(number); moved && err == nil && 0 <= i && i < len(b.moved) {
		return b.moved[i]
	}
	return b.root.At("/" + strings.Join(b.schemasAt, "/")).Get(name)
}
