package crosscheck

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/value"
)

// maxBundleBytes stops references that multiply as they are written out.
const maxBundleBytes = 2 * source.MaxFileBytes

// A bundle is a document, with its overlays and the files that it refers to, as one JSON text.
// kin-openapi then has no file or URL to read. Each value starts a line, so a line leads back to its source.
type bundle struct {
	text bytes.Buffer
	// lines has the value that starts on each line.
	lines []*source.Node
	// keywords has each keyword of each schema, inner ones first.
	keywords []span
	// broken lists the references that lead nowhere. They are left out.
	broken problem.List

	loader *source.Loader
	root   *source.Node
	// omit holds values that kin-openapi could not read.
	omit map[*source.Node]bool
	// schemasAt is the path to the document's named schemas.
	schemasAt []string
	// moved lists the schemas from elsewhere that join them, and movedAs has their new names.
	moved   []*source.Node
	movedAs map[*source.Node]string
	// expanding holds the references that are being written out in place.
	expanding []*source.Node
}

// span is a member, and where its key and value are in the text.
type span struct {
	member     *source.Node
	start, end int
}

func newBundle(loader *source.Loader, root *source.Node, omit map[*source.Node]bool) *bundle {
	b := &bundle{loader: loader, root: root, omit: omit, schemasAt: []string{"components", "schemas"}, movedAs: map[*source.Node]string{}}
	if isSwagger(root) {
		b.schemasAt = []string{"definitions"}
	}
	b.lines = []*source.Node{root}
	b.writeHolder(root, scope{}, b.schemasAt)
	return b
}

// at returns the value that starts on a line, or nil.
func (b *bundle) at(line int) *source.Node {
	if line < 1 || line > len(b.lines) {
		return nil
	}
	return b.lines[line-1]
}

// writeHolder writes an object on the path to the named schemas. They come last, when all that must join them is known.
func (b *bundle) writeHolder(n *source.Node, s scope, path []string) {
	n, _ = b.loader.Deref(n) // the reader has reported a broken one
	b.text.WriteByte('{')
	for _, member := range n.Members() {
		if len(path) == 0 || member.Key != path[0] {
			b.writeMember(member.Key, member, s.enter(member.Key))
		}
	}
	if len(path) > 0 {
		b.startLine(b.root)
		b.writeKey(path[0])
		b.writeHolder(n.Get(path[0]), s.enter(path[0]), path[1:])
	}
	for i := 0; len(path) == 0 && i < len(b.moved); i++ {
		b.writeMember(b.movedAs[b.moved[i]], b.moved[i], scope{schema: true})
	}
	b.text.WriteByte('}')
}

func (b *bundle) writeMember(key string, n *source.Node, s scope) {
	if b.keeps(n, s) {
		b.startLine(n)
		b.writeKey(key)
		b.write(n, s)
	}
}

// keeps is false for what is left out. A schema with a broken reference stays, and allows anything.
func (b *bundle) keeps(n *source.Node, s scope) bool {
	return !b.omit[n] && b.text.Len() < maxBundleBytes && (s.schema || !isReference(n, s) || b.follows(n))
}

func (b *bundle) write(n *source.Node, s scope) {
	switch {
	case isReference(n, s):
		b.writeReference(n, s)
	case n.Is(source.Object):
		b.text.WriteByte('{')
		b.writeMembers(n, s)
		b.text.WriteByte('}')
	case n.Is(source.Array):
		s.named = false
		b.text.WriteByte('[')
		for _, item := range n.Children {
			if b.keeps(item, s) {
				b.startLine(item)
				b.write(item, s)
			}
		}
		b.text.WriteByte(']')
	case isMapping(n, s):
		b.writeScalar(value.Append(nil, b.mapped(n)))
	case n.Is(source.Number) && s == scope{} && slices.Contains([]string{"openapi", "swagger", "version"}, n.Key):
		b.writeScalar(value.Append(nil, n.Text)) // YAML's authors leave the quotes off
	default:
		b.writeScalar(n.JSON())
	}
}

func (b *bundle) writeMembers(n *source.Node, s scope) {
	for _, member := range n.Children {
		if member.Key == "$ref" && isReference(n, s) {
			continue
		}
		start := b.text.Len()
		b.writeMember(member.Key, member, s.enter(member.Key))
		if s.schema && !s.named && !s.literal {
			b.keywords = append(b.keywords, span{member, start, b.text.Len()})
		}
	}
}

func (b *bundle) startLine(n *source.Node) {
	if last := b.text.Bytes()[b.text.Len()-1]; last != '{' && last != '[' {
		b.text.WriteByte(',')
	}
	b.text.WriteString("\n ")
	b.lines = append(b.lines, n)
}

func (b *bundle) writeKey(key string) {
	b.writeScalar(value.Append(nil, key))
	b.text.WriteString(": ")
}

// writeScalar escapes what JSON allows and YAML does not, because kin-openapi gives lines only for YAML.
func (b *bundle) writeScalar(text []byte) {
	for _, r := range string(text) {
		if 0x7f <= r && r <= 0x9f || r == 0x2028 || r == 0x2029 || r == 0xfeff || r == 0xfffe || r == 0xffff {
			fmt.Fprintf(&b.text, `\u%04x`, r)
		} else {
			b.text.WriteRune(r)
		}
	}
}
