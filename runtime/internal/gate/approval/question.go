package approval

import (
	"fmt"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/call"
)

// Question is a preview that the server itself puts to a person.
type Question struct {
	Message string
	// State must come back with the answer. It is signed, and bound as a confirmation token is.
	State string
}

// word puts a preview to a person. Some clients show the text as it is, and others as Markdown.
func word(p *call.Preview) string {
	return "Approve: " + strings.Join(linesOf(p), "\n")
}

func linesOf(p *call.Preview) []string {
	lines := []string{spell.Literal(p.Effect) + " (" + spell.Literal(p.Operation) + ")", ""}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, "- "+label+": "+spell.Literal(text))
		}
	}
	add("WARNING", p.Warning)
	add("Risks", strings.Trim(fmt.Sprint(p.Risks), "[]"))
	if p.AccountID != nil {
		add("Account", *p.AccountID)
	}
	add("About", string(p.Context))
	if p.Request != nil {
		add("Request", p.Request.Method+" "+p.Request.URL)
		add("Body", string(p.Request.Body))
	}
	add("Arguments", string(p.Arguments))
	add("It will run with", string(p.RunsWith))
	for i := range p.Inner {
		lines = append(lines, "", "It will also: "+strings.Join(linesOf(&p.Inner[i]), "\n"))
	}
	return lines
}
