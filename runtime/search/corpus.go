package search

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// fieldWeight is what a word is worth in each field.
var fieldWeight = [fieldCount]float64{head: 1, parent: 0.8, label: 0.75, summary: 0.6, detail: 0.4, input: 0.4, output: 0.35}

// subjectWeight is how much each field says of what an operation is about.
var subjectWeight = [fieldCount]float64{head: 1, parent: 0.5}

// corpus is the inverted index. Nothing changes it once it is built.
type corpus struct {
	*vocabulary
	kinds []kind
	// postings lists, in order, the operations that have each stem.
	postings map[string][]posting
	// known has the stems in order.
	known []string
	// exact lists the operations by the digests of their names and routes.
	exact   map[string][]int
	project phrases[[]meaning]
}

type posting struct {
	operation int
	field     field
	// weight is the word's rarity and field together, and share its part of the operation's subject.
	weight, share float64
}

func newCorpus(terms []string, synonyms [][]string) *corpus {
	c := &corpus{
		vocabulary: general(), kinds: make([]kind, len(terms)),
		postings: map[string][]posting{}, exact: map[string][]int{}, project: phrases[[]meaning]{},
	}
	for i, line := range terms {
		c.add(i, line)
	}
	c.known = slices.Sorted(maps.Keys(c.postings))
	c.weigh()
	for _, group := range synonyms {
		c.define(c.project, group, c.meanings(group, projectWeight, 1))
	}
	return c
}

func (c *corpus) add(operation int, line string) {
	parts := strings.SplitN(line, "|", 1+int(fieldCount))
	name, keys, _ := strings.Cut(parts[0], " ")
	c.kinds[operation] = kind(max(0, slices.Index(kindNames[:], name)))
	for key := range strings.FieldsSeq(keys) {
		c.exact[key] = append(c.exact[key], operation)
	}
	for f, stems := range parts[1:] {
		for stem := range strings.FieldsSeq(stems) {
			c.postings[stem] = append(c.postings[stem], posting{operation: operation, field: field(f)})
		}
	}
}

func (c *corpus) weigh() {
	subjects := make([]float64, len(c.kinds))
	for _, stem := range c.known {
		// A word that every description has can still be rare in paths, so
		// each field counts only its own uses and those in stronger fields.
		var uses [fieldCount]float64
		postings := c.postings[stem]
		for _, p := range postings {
			for f := range fieldCount {
				if max(f, label) >= p.field {
					uses[f]++
				}
			}
		}
		for i := range postings {
			p := &postings[i]
			rarity := math.Log(1 + float64(len(c.kinds))/(uses[p.field]+commonUses))
			p.weight, p.share = rarity*fieldWeight[p.field], rarity*subjectWeight[p.field]
			subjects[p.operation] += p.share
		}
	}
	for _, postings := range c.postings {
		for i, p := range postings {
			if p.share > 0 {
				postings[i].share /= subjects[p.operation]
			}
		}
	}
}

// commonUses is added to each count, so that a resource with one operation does not outweigh one with five.
const commonUses = 10

func (c *corpus) find(stem string, operation int) (posting, bool) {
	postings := c.postings[stem]
	i, ok := slices.BinarySearchFunc(postings, operation, func(p posting, want int) int { return p.operation - want })
	if !ok {
		return posting{}, false
	}
	return postings[i], true
}
