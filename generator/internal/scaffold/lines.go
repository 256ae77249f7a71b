package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	commentColumn = 56
	// maxComment bounds a summary, and the evidence after it.
	maxComment = 70
)

// operationLines lists a proposed rule's operations, each with its summary and the evidence that sets it apart.
func operationLines(group []*policy.Decision) []string {
	repeated := repeatedEvidence(group)
	var lines []string
	for _, d := range group {
		// The route shows the method.
		evidence := slices.DeleteFunc(slices.Clone(d.Proposal.Evidence), func(e string) bool {
			return strings.HasPrefix(e, "method ") || slices.Contains(repeated, e)
		})
		summary, _, _ := strings.Cut(schema.Prose(cmp.Or(d.Operation.Summary, d.Operation.Description)), "\n")
		comment, why := commentText(summary), commentText(strings.Join(evidence, "; "))
		if comment != "" && why != "" {
			why = " (" + why + ")"
		}
		comment += why
		line := templates.YAML(d.Operation.Key())
		if comment != "" {
			line = fmt.Sprintf("%-*s # %s", commentColumn, line, comment)
		}
		lines = append(lines, line)
	}
	// One document may be a source twice.
	return slices.Compact(lines)
}

// repeatedEvidence is what every one of several operations has.
func repeatedEvidence(group []*policy.Decision) []string {
	if len(group) < 2 {
		return nil
	}
	repeated := slices.Clone(group[0].Proposal.Evidence)
	for _, d := range group[1:] {
		repeated = slices.DeleteFunc(repeated, func(e string) bool { return !slices.Contains(d.Proposal.Evidence, e) })
	}
	return repeated
}

// commentText makes a document's text one short line with nothing hidden, so that it cannot leave its comment.
func commentText(text string) string {
	return spell.Visible(spell.Clip(strings.Join(strings.Fields(text), " "), maxComment))
}
