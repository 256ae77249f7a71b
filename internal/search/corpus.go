package search

import (
	"maps"
	"math"
	"slices"
	"strings"
)

// fieldWeight is what a word is worth in each field.
var fieldWeight = [fieldCount]float64{head: 1, parent: 1, label: 0.85, summary: 0.8, detail: 0.55, input: 0.55, output: 0.35}

// subjectWeight is how much each field says of what an operation is about.
var subjectWeight = [fieldCount]float64{head: 1, parent: 0.7}

// corpus is the inverted index. Nothing changes it once it is built.
type corpus struct {
	*vocabulary
	operations []profile
	// postings lists, in order, the operations that have each stem.
	postings map[string][]posting
	// known has the stems in order.
	known []string
	// exact lists the operations by the digests of their names and routes.
	exact   map[string][]int
	project phrases[[]meaning]
}

// profile is what scoring knows of an operation besides its words.
type profile struct {
	kind kind
	// family is the first operation on the same resource.
	family int
	// brevity is lower for an operation with many words, which matches more by chance.
	brevity float64
}

type posting struct {
	operation int
	field     field
	// weight is the word's rarity and field together, and share its part of the operation's subject.
	weight, share float64
}

func newCorpus(terms []string, synonyms [][]string) *corpus {
	c := &corpus{
		vocabulary: general(), operations: make([]profile, len(terms)),
		postings: map[string][]posting{}, exact: map[string][]int{}, project: phrases[[]meaning]{},
	}
	families := map[string]int{}
	for i, line := range terms {
		resource := c.add(i, line)
		if _, ok := families[resource]; !ok {
			families[resource] = i
		}
		c.operations[i].family = families[resource]
	}
	c.known = slices.Sorted(maps.Keys(c.postings))
	c.weigh()
	for _, group := range synonyms {
		c.define(c.project, group, c.meanings(group, projectWeight, 1))
	}
	return c
}

// baseLength is added to each count of words, so that a bare operation gains little over a short one.
const baseLength = 10

// add indexes one line of Terms, and returns the resource that it acts on.
func (c *corpus) add(operation int, line string) (resource string) {
	parts := strings.SplitN(line, "|", 1+int(fieldCount))
	name, keys, _ := strings.Cut(parts[0], " ")
	for key := range strings.FieldsSeq(keys) {
		c.exact[key] = append(c.exact[key], operation)
	}
	var stems [fieldCount][]string
	count := 0
	for f, part := range parts[1:] {
		stems[f] = strings.Fields(part)
		count += len(stems[f])
		for _, stem := range stems[f] {
			c.postings[stem] = append(c.postings[stem], posting{operation: operation, field: field(f)})
		}
	}
	k := kind(max(0, slices.Index(kindNames[:], name)))
	c.operations[operation] = profile{kind: k, brevity: math.Pow(float64(count+baseLength), -lengthPenalty)}
	path := slices.Concat(stems[parent], stems[head])
	if k.acts() && len(path) > 1 {
		path = path[:len(path)-1]
	}
	return strings.Join(path, " ")
}

func (c *corpus) weigh() {
	subjects := make([]float64, len(c.operations))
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
			rarity := math.Log(1 + float64(len(c.operations))/(uses[p.field]+commonUses))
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
