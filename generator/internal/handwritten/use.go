// Package handwritten finds the tools and hooks that a module's own code adds to a generated
// server, so that they are reviewed with the rest. It reads the source and runs none of it.
package handwritten

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Kind is a way in which code joins a server.
type Kind string

// The kinds.
const (
	Tool    Kind = "tool"
	Before  Kind = "before"
	Replace Kind = "replace"
	After   Kind = "after"
	// Hooks is a whole set of hooks whose members are not written in place.
	Hooks     Kind = "hooks"
	Keep      Kind = "keep"
	Implement Kind = "implement"
	// Safety is an assignment to a tool's Safety, or to a part of it.
	Safety Kind = "safety"
)

var nouns = map[Kind]string{
	Tool: "hand-written tool", Before: "Before hook", Replace: "Replace hook", After: "After hook",
	Hooks: "set of hooks", Keep: "call of Keep", Implement: "call of Implement", Safety: "assignment to Safety",
}

// Noun names the kind in a sentence.
func (k Kind) Noun() string { return cmp.Or(nouns[k], string(k)) }

// Use is one place where code joins a server. It has no position, so that other edits leave it as it is.
type Use struct {
	Kind Kind
	// Tool is a tool's name, or the expression that gives it. It is empty if the use is not about one tool.
	Tool string
	// Package is the code's folder within the module.
	Package string
	// Written is the code that matters, on one line: a tool's Safety, or the function of a hook that has a name.
	Written string
}

const header = "kind\ttool\tpackage\twritten\n"

// Format writes uses as a table.
func Format(uses []Use) []byte {
	text := []byte(header)
	for _, u := range uses {
		text = fmt.Appendf(text, "%s\t%s\t%s\t%s\n", u.Kind, cmp.Or(u.Tool, "-"), u.Package, cmp.Or(u.Written, "-"))
	}
	return text
}

// Parse reads what Format wrote.
func Parse(text []byte) (uses []Use, err error) {
	for i, line := range slices.Collect(strings.Lines(string(text))) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(cells) != 4 {
			return nil, fmt.Errorf("line %d does not have 4 cells", i+1)
		}
		for n, cell := range cells {
			if cell == "-" {
				cells[n] = ""
			}
		}
		if i > 0 {
			uses = append(uses, Use{Kind(cells[0]), cells[1], cells[2], cells[3]})
		}
	}
	return uses, nil
}
