package wire

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// XMLLayout is what catalog.Body.XML holds.
type XMLLayout struct {
	// Root has no Name if the body's one field is the root element.
	Root XMLNode `json:"root"`
	// Shapes has the fields of each kind of object, in order. Nodes refer to them, as objects may recur.
	Shapes map[string][]XMLNode `json:"shapes,omitempty"`
}

// XMLNode says how one value is written.
type XMLNode struct {
	// Field is the value's name in its object, and Name its name in XML, with any prefix.
	Field     string `json:"field,omitzero"`
	Name      string `json:"name,omitzero"`
	Namespace string `json:"namespace,omitzero"`
	Attribute bool   `json:"attribute,omitzero"`
	// Text makes the value the content of its object's element.
	Text  bool   `json:"text,omitzero"`
	Shape string `json:"shape,omitzero"`
	// Item is set for a list that has an element of its own. Any other list repeats its name.
	Item *XMLNode `json:"item,omitzero"`
}

var xmlName = regexp.MustCompile(`^(?:[\pL_][\pL\d_.-]*:)?[\pL_][\pL\d_.-]*$`)

// IsXMLName reports whether text can name an element or an attribute.
func IsXMLName(text string) bool { return xmlName.MatchString(text) }

type xmlWriter struct {
	bytes.Buffer
	shapes map[string][]XMLNode
	err    error
}

func marshalXML(plan catalog.JSON, body any) ([]byte, error) {
	var layout XMLLayout
	if err := json.Unmarshal([]byte(plan), &layout); err != nil {
		return nil, err
	}
	w := &xmlWriter{shapes: layout.Shapes}
	w.WriteString(xml.Header)
	if fields, _ := body.(value.Object); layout.Root.Name == "" {
		w.content(w.shapes[layout.Root.Shape], fields)
	} else {
		w.element(layout.Root, body)
	}
	return w.Bytes(), w.err
}

func (w *xmlWriter) element(node XMLNode, v any) {
	items, isList := v.([]any)
	if isList && node.Item == nil {
		for _, item := range items {
			w.element(node, item)
		}
	}
	if v == nil || isList && node.Item == nil {
		return
	}
	fields, isObject := v.(value.Object)
	w.open(node, fields)
	switch {
	case isList:
		for _, item := range items {
			w.element(*node.Item, item)
		}
	case isObject:
		w.content(w.shapes[node.Shape], fields)
	default:
		w.text(node, v)
	}
	w.WriteString("</" + node.Name + ">")
}

// open writes a start tag, with the fields that are attributes.
func (w *xmlWriter) open(node XMLNode, fields value.Object) {
	w.WriteString("<" + node.Name)
	var declared []string
	declare := func(n XMLNode) {
		name := "xmlns"
		if prefix, _, hasPrefix := strings.Cut(n.Name, ":"); hasPrefix {
			name += ":" + prefix
		} else if n.Attribute { // which is in no namespace without a prefix
			return
		}
		if n.Namespace != "" && !slices.Contains(declared, name) {
			declared = append(declared, name)
			w.attribute(XMLNode{Name: name}, n.Namespace)
		}
	}
	declare(node)
	for _, member := range w.shapes[node.Shape] {
		if member.Attribute && fields[member.Field] != nil {
			declare(member)
			w.attribute(member, fields[member.Field])
		}
	}
	w.WriteString(">")
}

func (w *xmlWriter) attribute(node XMLNode, v any) {
	w.WriteString(" " + node.Name + `="`)
	w.text(node, strings.Join(pieces(v, false, verbatim), " "))
	w.WriteString(`"`)
}

// content writes the fields that the shape names, in its order, and then the others.
func (w *xmlWriter) content(shape []XMLNode, fields value.Object) {
	for _, member := range shape {
		if member.Text {
			w.text(member, fields[member.Field])
		} else if !member.Attribute {
			w.element(member, fields[member.Field])
		}
	}
	for _, name := range value.Names(fields) {
		switch {
		case slices.ContainsFunc(shape, func(member XMLNode) bool { return member.Field == name }):
		// Under its name in XML, a field would get past its schema, its fixed value and its limit.
		case !IsXMLName(name) || strings.Contains(name, ":") || slices.ContainsFunc(shape, func(member XMLNode) bool { return localName(member.Name) == name }):
			w.err = fault.Invalid("$: the field %q cannot be an element of the XML body; give it another name", name)
		default:
			w.element(XMLNode{Name: name}, fields[name])
		}
	}
}

func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

func (w *xmlWriter) text(node XMLNode, v any) {
	content := text(v)
	if strings.ContainsFunc(content, outsideXML) {
		w.err = fault.Invalid("$: %s must not hold a control character, as XML has no way to write one", localName(node.Name))
	}
	_ = xml.EscapeText(w, []byte(content)) // a buffer takes everything
}

func outsideXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
}
