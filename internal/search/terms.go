package search

import (
	"slices"
	"strings"
)

// field is where an operation says a word. A word counts only in the first that has it.
type field int

const (
	// head is the end of the path: the thing that is acted on, and the action.
	head field = iota
	// parent is the rest of the path.
	parent
	label
	summary
	detail
	input
	output
	fieldCount
)

// fieldBytes keeps the line short, however much a document says.
var fieldBytes = [fieldCount]int{head: 60, parent: 60, label: 60, summary: 110, detail: 130, input: 170, output: 190}

// Terms analyses a document into one short line of ASCII, at generation.
//
// The line is parts between bars: the kind and the digests of the name and route, then the stems of each field.
func Terms(d Document) string {
	v := general()
	segments := v.segments(d)
	k := v.kindOf(d, segments)
	first, rest, _ := strings.Cut(strings.ReplaceAll(strings.TrimPrefix(d.Description, "Deprecated. "), "\n", " "), ". ")
	var words [fieldCount][]string
	for i, segment := range segments {
		if i == len(segments)-1 || i == len(segments)-2 && k.acts() {
			words[head] = append(words[head], segment...)
		} else {
			words[parent] = append(words[parent], segment...)
		}
	}
	// A name made from the route, such as post_refunds, is not about posts.
	words[label] = slices.DeleteFunc(split(d.Title+" "+d.Name+" "+d.Group), func(word string) bool { return strings.EqualFold(word, d.Method) && strings.HasPrefix(d.Name, word) })
	words[summary], words[detail] = split(first), split(rest)
	words[input] = split(strings.Join(slices.Concat(d.Arguments, d.Values), " "))
	words[output] = split(strings.Join(d.Fields, " "))

	parts := []string{kindNames[k] + " " + nameKey(d.Name)}
	if d.Method != "" {
		parts[0] += " " + routeKey(d.Method, d.Path)
	}
	seen := map[string]bool{}
	for f, room := range fieldBytes {
		counts := v.meaningful
		if field(f) <= parent && d.Path != "" {
			counts = v.resource
		}
		var kept []string
		for _, stem := range v.content(words[f], counts) {
			if !seen[stem] && len(stem) < room {
				kept, seen[stem], room = append(kept, stem), true, room-len(stem)-1
			}
		}
		parts = append(parts, strings.Join(kept, " "))
	}
	return strings.Join(parts, "|")
}

// segments returns the words of each part of the path that names something, or else those of the name.
func (v *vocabulary) segments(d Document) (segments [][]string) {
	for segment := range strings.FieldsFuncSeq(d.Path, func(r rune) bool { return r == '/' || r == '.' }) {
		if strings.TrimPrefix(segment, "@") == "me" {
			segment = "self"
		}
		if words := split(segment); !isPlaceholder(segment) && slices.ContainsFunc(words, v.resource) {
			segments = append(segments, words)
		}
	}
	if segments == nil {
		return [][]string{split(d.Name)}
	}
	return segments
}
