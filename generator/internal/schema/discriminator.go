package schema

import (
	"path"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// Tag is what a union's discriminator says of one member: the values of a property that mean it.
type Tag struct {
	Property string
	Values   []string
}

// readMembers reads the members of a union, each with its Tag.
func (r *Reader) readMembers(list *source.Node) []*Schema {
	members, discriminator := r.readAll(list), list.Parent.Get("discriminator")
	for i, item := range list.Items() {
		if ref := item.Get("$ref").Str(); ref != "" && discriminator != nil {
			members[i].Tag = tagOf(ref, discriminator)
		}
	}
	return members
}

// tagOf follows the discriminator's mapping, which holds references or the names of schemas.
// A member that the mapping leaves out is meant by its name, which a whole file lacks.
func tagOf(ref string, discriminator *source.Node) *Tag {
	tag, name := &Tag{Property: discriminator.Get("propertyName").Str()}, path.Base(ref)
	for _, entry := range discriminator.Get("mapping").Members() {
		if entry.Str() == name || path.Clean(entry.Str()) == path.Clean(ref) {
			tag.Values = append(tag.Values, entry.Key)
		}
	}
	if tag.Values == nil && strings.Contains(ref, "#/") {
		tag.Values = []string{name}
	}
	return tag
}
