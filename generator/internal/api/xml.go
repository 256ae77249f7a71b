package api

import (
	"cmp"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func xmlOf(s *schema.Schema) *schema.XML { return cmp.Or(s.Flat().XML, new(schema.XML)) }

// rootName is the name that a schema gives itself, or else that of its definition.
func rootName(s *schema.Schema) string {
	return cmp.Or(xmlOf(s).Name, cmp.Or(s.Target(), s).Name)
}

// hasXMLRoot reports whether the document says enough to build a body: its fields, and the name of its root element.
func hasXMLRoot(s *schema.Schema) bool {
	if record := s.Record(); record != nil {
		return rootName(s) != "" || len(record.Properties) == 1 && record.Properties[0].Schema.Record() != nil
	}
	return s.Flat().Items != nil && rootName(s) != ""
}

type layouter struct {
	wire.XMLLayout
	shapeNames map[*schema.Schema]string
	taken      naming.Set
}

func xmlLayout(body *schema.Schema) catalog.JSON {
	l := layouter{wire.XMLLayout{Shapes: map[string][]wire.XMLNode{}}, map[*schema.Schema]string{}, naming.Set{}}
	name := rootName(body.Unloosened())
	l.Root = l.node(body, name, true)
	if name == "" {
		l.Root.Name = ""
	}
	text, _ := json.Marshal(l.XMLLayout, json.Deterministic(true)) // it holds only text and flags
	return catalog.JSON(text)
}

// node lays out a value, which has the given name unless its schema has another. A list that is alone in its place needs an element.
func (l *layouter) node(s *schema.Schema, name string, alone bool) wire.XMLNode {
	s = s.Unloosened()
	xml, items := xmlOf(s), s.Flat().Items
	node := wire.XMLNode{Name: qualified(xml.Prefix, cmp.Or(xml.Name, name)), Namespace: xml.Namespace, Attribute: xml.Attribute, Text: xml.Text}
	switch {
	case items == nil || xml.Attribute || xml.Text:
		node.Shape = l.shape(cmp.Or(s.Target(), s).Record(), node.Name)
	case items.Flat().Items != nil: // XML has no settled way to write a list of lists
	case xml.Wrapped:
		node.Item = new(l.node(items, cmp.Or(xml.Name, name), true))
	case alone:
		node.Item = new(l.node(items, cmp.Or(rootName(items), "item"), true))
	default:
		node = l.node(items, name, true)
	}
	return node
}

func (l *layouter) shape(record *schema.Schema, name string) string {
	if record == nil {
		return ""
	}
	if l.shapeNames[record] == "" {
		own := l.taken.Take(name)
		l.shapeNames[record] = own
		for _, p := range record.Properties {
			member := l.node(p.Schema, p.Name, false)
			member.Field = p.Name
			l.Shapes[own] = append(l.Shapes[own], member)
		}
	}
	return l.shapeNames[record]
}

func qualified(prefix, name string) string {
	if !wire.IsXMLName(name) {
		name = "_" + naming.Portable(name, "_.-", "_")
	}
	if wire.IsXMLName(prefix + ":" + name) {
		return prefix + ":" + name
	}
	return name
}
