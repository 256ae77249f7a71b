package api

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func essence(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

func endsIn(kind string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(kind, suffix) })
}

// IsJSON reports whether a media type is JSON.
func IsJSON(mediaType string) bool { return endsIn(essence(mediaType), "/json", "+json") }

func newBody(mediaType string, s *schema.Schema, required bool) *Body {
	unnamed := !httpguts.ValidHeaderFieldValue(mediaType) || !strings.Contains(mediaType, "/")
	if unnamed {
		mediaType = "*/*"
	}
	b := &Body{MediaType: mediaType, unnamed: unnamed, Schema: s, Required: required, Parts: map[string]catalog.Arg{}}
	flat, kind := s.Flat(), essence(mediaType)
	wild, structured := strings.Contains(kind, "*"), flat.Is("object") || flat.Is("array") || s.Record() != nil
	lines, yaml, xml := endsIn(kind, "ndjson", "jsonl", "jsonlines", "json-lines", "ldjson"), endsIn(kind, "yaml", "/yml"), endsIn(kind, "/xml", "+xml")
	switch {
	case IsJSON(kind) && !wild:
		b.Encoding = catalog.EncodingJSON
	case xml && structured && hasXMLRoot(s):
		b.Encoding, b.MediaType = catalog.EncodingXML, concrete(mediaType, "application/xml")
	case yaml && structured:
		b.Encoding, b.MediaType = catalog.EncodingYAML, concrete(mediaType, "application/yaml")
	case wild && !flat.Binary && !xml && (strings.HasPrefix(kind, "*") || strings.HasPrefix(kind, "application/")):
		b.Encoding, b.MediaType = catalog.EncodingJSON, "application/json"
	case lines && structured:
		b.Encoding = catalog.EncodingLines
		if !flat.Is("array") { // the schema is that of each line
			b.Schema = listOf(s)
		}
	case kind == "application/x-www-form-urlencoded":
		b.Encoding = catalog.EncodingForm
	case strings.HasPrefix(kind, "multipart/") && !wild && !flat.Is("string"):
		b.Encoding, b.MediaType = catalog.EncodingMultipart, kind
	case lines || yaml || xml || strings.HasPrefix(kind, "text/") || endsIn(kind, "graphql", "sdp", "sql"):
		b.Encoding, b.MediaType = catalog.EncodingText, concrete(mediaType, "text/plain")
		if !flat.Is("string") || flat.Binary {
			b.Schema = &schema.Schema{Types: []string{"string"}, Description: strings.TrimSpace(flat.Description + "\nThe body, as " + kind + ". " + s.FieldList())}
		}
	default:
		b.Encoding, b.Schema = catalog.EncodingBinary, &schema.Schema{Types: []string{"string"}, Binary: true, Description: flat.Description}
		if wild {
			b.MediaType = kind
		}
	}
	if (b.Encoding == catalog.EncodingForm || b.Encoding == catalog.EncodingMultipart) && flat.Is("string") {
		b.Encoding = catalog.EncodingText
	}
	return b
}

func listOf(item *schema.Schema) *schema.Schema {
	return &schema.Schema{Types: []string{"array"}, Items: item, Description: item.Flat().Description}
}

func concrete(mediaType, otherwise string) string {
	if strings.Contains(mediaType, "*") {
		return otherwise
	}
	return mediaType
}

var preferredEncodings = []catalog.Encoding{
	catalog.EncodingJSON, catalog.EncodingForm, catalog.EncodingMultipart, catalog.EncodingYAML, catalog.EncodingXML,
	catalog.EncodingLines, catalog.EncodingText, catalog.EncodingBinary,
}

// rank is lowest for the body that is best to send.
func rank(b *Body) int {
	switch kind := essence(b.MediaType); {
	case b.unnamed, b.Encoding == catalog.EncodingBinary && strings.HasPrefix(kind, "multipart/"): // the caller would have to write the parts
		return len(preferredEncodings) + 1
	case b.Encoding == catalog.EncodingMultipart && hasFile(b.Schema): // nothing else carries one
		return -3
	case kind == "application/json":
		return -2
	case kind == "application/merge-patch+json":
		return -1
	case kind == "application/json-patch+json" && b.Schema.Flat().Is("object"): // a JSON Patch is a list
		return len(preferredEncodings)
	}
	return slices.Index(preferredEncodings, b.Encoding)
}

func hasFile(body *schema.Schema) bool {
	return slices.ContainsFunc(cmp.Or(body.Record(), body).Properties, func(p schema.Property) bool { return p.Schema.IsFile() && !p.Schema.Flat().ReadOnly })
}

// sortBodies puts the best body first. If that is a file, it may have any of the operation's types for one.
func (op *Operation) sortBodies() {
	slices.SortStableFunc(op.Bodies, func(a, b *Body) int { return rank(a) - rank(b) })
	for _, other := range op.Bodies[min(1, len(op.Bodies)):] {
		if best := op.Bodies[0]; best.Encoding == catalog.EncodingBinary && other.Encoding == catalog.EncodingBinary && rank(other) == rank(best) {
			best.OtherTypes = append(best.OtherTypes, other.MediaType)
		}
	}
}

// Plan is the body as the catalog has it.
func (b *Body) Plan() *catalog.Body {
	plan := &catalog.Body{MediaType: strings.Join(append([]string{b.MediaType}, b.OtherTypes...), ", "), Encoding: b.Encoding}
	if b.Encoding == catalog.EncodingXML {
		plan.XML = xmlLayout(b.Schema)
	}
	return plan
}
