package schema

import (
	"cmp"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// XML is what a schema says of its place in an XML document.
type XML struct {
	Name, Prefix, Namespace  string
	Attribute, Wrapped, Text bool
}

func readXML(n *source.Node) *XML {
	node := n.Get("nodeType").Str() // OpenAPI 3.2
	return &XML{
		Name: n.Get("name").Str(), Prefix: n.Get("prefix").Str(), Namespace: n.Get("namespace").Str(),
		Attribute: n.Get("attribute").True() || node == "attribute",
		Wrapped:   n.Get("wrapped").True() || node == "element",
		Text:      cmp.Or(n.Get("x-text"), n.Get("x-ms-text")).True() || node == "text" || node == "cdata",
	}
}
