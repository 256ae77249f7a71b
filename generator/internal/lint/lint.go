// Package lint finds what in a surface will hurt a model or a client.
package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// maxToolBytes is about the 5,000 tokens over which ChatGPT has refused a definition.
	maxToolBytes = 20_000
	// maxInstructions is where Claude Code cuts them.
	maxInstructions = 2048
	// maxNames is Cursor's limit on the server's and the tool's name together. Gemini CLI's 63, less its "mcp_" and "_", is tighter.
	maxNames = 58
)

// toolLimits is how many tools each client takes.
var toolLimits = []struct {
	client string
	tools  int
}{{"Cursor", 40}, {"VS Code", 128}, {"OpenAI's chat API", 128}, {"Gemini", 512}}

// ToolsetAdvice recommends the dynamic toolset for a list that some client would refuse. Otherwise it is empty.
func ToolsetAdvice(c *catalog.Catalog) string {
	var passed []string
	for _, limit := range toolLimits {
		if len(c.Tools) > limit.tools {
			passed = append(passed, fmt.Sprintf("%s (%d)", limit.client, limit.tools))
		}
	}
	if passed == nil || c.Defaults.Toolset == catalog.DynamicToolset || c.ServesCode() {
		return ""
	}
	return fmt.Sprintf("%d tools are more than these clients take: %s. Run the server with --toolset dynamic, or set server.toolset: dynamic.",
		len(c.Tools), strings.Join(passed, ", "))
}

// Check returns the findings. Those about the server as a whole are placed at project.
func Check(s *surface.Surface, project problem.Pos) (findings problem.List) {
	if advice := ToolsetAdvice(&s.Catalog); advice != "" {
		findings.Add(project, "%s", advice)
	}
	if advice := unitsAdvice(&s.Catalog); advice != "" {
		findings.Add(project, "%s", advice)
	}
	if size := len(s.Catalog.Instructions); size > maxInstructions {
		findings.Add(project, "the instructions take %d bytes, and Claude Code cuts them at %d, losing the safety rules at their end; shorten instructions", size, maxInstructions)
	}
	namesakes := map[string]string{}
	for _, e := range s.Tools() {
		for _, fault := range faults(e, s.Catalog.Name) {
			findings.Add(e.Operation.Pos, "%s %s", e.Name, fault)
		}
		if key := gist(e.Name); namesakes[key] == "" {
			namesakes[key] = e.Name
		} else {
			findings.Add(e.Operation.Pos, "%s is easily taken for %s; give one another name in an override", e.Name, namesakes[key])
		}
	}
	return findings.Sorted()
}

// Notes lists what of the document the tools do not offer. None of it is a fault.
func Notes(s *surface.Surface) (notes problem.List) {
	for _, e := range s.Tools() {
		for _, note := range e.Operation.Notes {
			notes.Add(e.Operation.Pos, "note: %s: %s", e.Name, note)
		}
	}
	return notes.Sorted()
}

func faults(e *surface.Entry, server string) (found []string) {
	t, listing := e.Tool, string(e.Tool.AppendListing(nil))
	if strings.TrimPrefix(t.Description, "Deprecated. ") == e.Operation.Key() {
		found = append(found, "has no description; give it one in the document or in an override")
	}
	if names := undescribed(t); names != nil {
		found = append(found, "does not describe "+spell.Clip(strings.Join(names, ", "), 120)+"; add descriptions in the document or an overlay")
	}
	if e.Summarised {
		found = append(found, "is too large to list whole, so its deep fields are only named; hide the arguments that you do not need")
	} else if len(listing) > maxToolBytes {
		found = append(found, fmt.Sprintf("takes %d KB of the list, past ChatGPT's 5,000 tokens; hide the arguments that you do not need", len(listing)/1000))
	}
	if len(server)+len(t.Name) > maxNames {
		found = append(found, fmt.Sprintf("and the server's name pass %d characters together, which Gemini CLI shortens and Cursor may refuse; name it in an override", maxNames))
	}
	if spell.HasHidden(listing + t.Title + t.Description) {
		found = append(found, "has invisible characters, which a model reads and a reviewer does not; remove them in the document or an overlay")
	}
	return found
}

// undescribed lists the arguments that neither prose, an enum nor a place in the path explains.
func undescribed(t *catalog.Tool) (names []string) {
	for _, arg := range t.Args {
		var shown struct {
			Description string       `json:"description"`
			Enum        catalog.JSON `json:"enum"`
		}
		if arg.Fixed == "" && arg.In != catalog.InPath && json.Unmarshal([]byte(arg.Schema), &shown) == nil && shown.Description == "" && shown.Enum == "" {
			names = append(names, arg.Name)
		}
	}
	return names
}

// gist is a name without the order of its words, its plurals and its punctuation.
func gist(name string) string {
	words := strings.Split(naming.Snake(name), "_")
	for i, word := range words {
		if stem, plural := strings.CutSuffix(word, "ies"); plural {
			word = stem + "y"
		}
		words[i] = strings.TrimRight(word, "es")
	}
	slices.Sort(words)
	return strings.Join(words, "")
}
