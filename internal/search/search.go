// Package search finds the operations that a request in everyday words means. It works offline.
package search

import (
	"cmp"
	"slices"
)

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

// Index ranks documents by their Terms. It is safe for concurrent use.
type Index struct{ corpus *corpus }

// New indexes the documents. Each group of synonyms is words or phrases that mean the same in this API.
func New(terms []string, synonyms [][]string) *Index { return &Index{newCorpus(terms, synonyms)} }

// Rank returns the positions of the documents that match the query, best first.
func (x *Index) Rank(query string) (ranked []int) {
	scores := x.corpus.score(x.corpus.parse(query))
	for i, score := range scores {
		if score > 0 {
			ranked = append(ranked, i)
		}
	}
	slices.SortFunc(ranked, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return ranked
}
