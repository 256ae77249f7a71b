package protocol

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// GuideName is the name of the guide that holds the protocol.
const GuideName = "safety"

// Governs reports whether a model needs the protocol to call the tool.
func Governs(t *catalog.Tool) bool { return !t.Safety.ReadOnly() }

// Guide is the protocol as a guide, or nil for a server that needs none.
func Guide(c *catalog.Catalog) *catalog.Guide {
	if !slices.ContainsFunc(c.Tools, Governs) {
		return nil
	}
	title := "Using " + c.Command() + " safely"
	return &catalog.Guide{
		Name: GuideName, Title: title,
		Description: "The protocol for any " + c.Command() + " tool call that changes something. " +
			"Read it before the first such call, and whenever a tool returns a confirmation token or an unknown outcome.",
		Text: "# " + title + "\n\n## Rules\n\n- " + strings.Join(Rules(c), "\n- ") + "\n\n" + outcomes,
	}
}

//go:embed outcomes.md
var outcomes string
