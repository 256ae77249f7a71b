package sheet

import (
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// Markdown is the sheet for a client's form, or for a terminal. It reads the same whether it is rendered or not.
func (s *Sheet) Markdown() string {
	var blocks []string
	if s.Environment != "" {
		blocks = append(blocks, "Environment: "+spell.Literal(s.Environment))
	}
	return strings.Join(s.appendBlocks(blocks, "Approve: "), "\n\n")
}

func (s *Sheet) appendBlocks(blocks []string, lead string) []string {
	for _, warning := range s.Warnings {
		blocks = append(blocks, "WARNING: "+spell.Literal(warning))
	}
	blocks = append(blocks, lead+s.Summary.Markdown())
	for _, table := range []struct {
		title  string
		fields []Field
	}{{"It sends:", s.Fields}, {"The record now has:", s.Context}, {"Details:", s.Details}} {
		lines := []string{table.title}
		for _, field := range table.fields {
			lines = append(lines, "- "+spell.Literal(field.Name)+": "+spell.Code(field.Value))
		}
		if table.fields != nil {
			blocks = append(blocks, strings.Join(lines, "\n"))
		}
	}
	for i := range s.Inner {
		lead := "It will also: "
		if s.IsPlan {
			lead = "Step " + strconv.Itoa(i+1) + ": "
		}
		blocks = s.Inner[i].appendBlocks(blocks, lead)
	}
	return blocks
}

// Markdown has each value in a code span, and the words around them as they are or escaped.
func (s Sentence) Markdown() string {
	var text strings.Builder
	for _, part := range s {
		if part.IsValue {
			text.WriteString(spell.Code(part.Text))
		} else {
			text.WriteString(spell.Escape(part.Text))
		}
	}
	return text.String()
}
