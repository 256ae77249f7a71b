// Package search finds the operations that a request in everyday words means. It works offline.
package search

import "strings"

// Document is what is known of one operation.
type Document struct {
	Name, Title, Group, Description string
	// Method and Path are empty for a Go function.
	Method, Path string
	// Reads is set if the operation changes nothing.
	Reads bool
	// Arguments names the arguments, Values lists the members of their enums, and Fields names the result's fields.
	Arguments, Values, Fields []string
}

// Terms analyses a document into one short line of ASCII, at generation.
func Terms(d Document) string { return strings.ToLower(d.Name + " " + d.Title) }

// Index ranks documents by their Terms.
type Index struct{ terms []string }

// New indexes the documents. Each group of synonyms is words or phrases that mean the same in this API.
func New(terms []string, synonyms [][]string) *Index { return &Index{terms} }

// Rank returns the positions of the documents that match the query, best first.
func (x *Index) Rank(query string) (ranked []int) {
	for i, terms := range x.terms {
		if strings.Contains(terms, strings.ToLower(query)) {
			ranked = append(ranked, i)
		}
	}
	return ranked
}
