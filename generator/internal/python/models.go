package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/contract"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
)

// Model is a Pydantic model.
type Model struct {
	Name string
	// Input is the schema of what the model accepts, and Output that of what it writes.
	Input, Output string
	// Parts names the models that it holds or inherits from.
	Parts []string
	// Type is the JSON type of what the model accepts, if it states one.
	Type string
	// Failure says why the model has no schema.
	Failure string
}

func (m Model) file() string { return strings.ReplaceAll(naming.Snake(m.Name), "_", "-") + ".json" }

func (m Model) isIn(reference string) bool {
	file, _, _ := strings.Cut(reference, "#")
	return file == m.file()
}

// Contracts returns a schema file for each model. The tools say which models are inputs, and for the others their names do.
func (e *Export) Contracts(tools []config.Tool) (map[string][]byte, error) {
	files, owners := map[string][]byte{}, map[string]string{}
	for _, m := range e.Models {
		isInput := slices.ContainsFunc(tools, func(t config.Tool) bool { return m.isIn(t.Input) })
		isOutput := slices.ContainsFunc(tools, func(t config.Tool) bool { return m.isIn(t.Output) })
		switch owner := owners[m.file()]; {
		case m.Failure != "" && (isInput || isOutput):
			return nil, fmt.Errorf("a tool uses %s, which has no JSON Schema: %s", m.Name, m.Failure)
		case m.Failure != "":
			continue
		case owner != "":
			return nil, fmt.Errorf("%s and %s would both be written to %s; rename one", owner, m.Name, m.file())
		case isInput, !isOutput && contract.RoleOf(m.Name) == contract.Input:
			files[m.file()] = []byte(m.Input)
		default:
			files[m.file()] = []byte(m.Output)
		}
		owners[m.file()] = m.Name
	}
	return files, nil
}

var unusedBecause = map[contract.Role]string{
	contract.Input:  "no tool has it as its input; add one under tools",
	contract.Output: "its name is a result's, but it is paired with no input; give it as a tool's output",
	contract.Other:  "its name does not end like an input's (Request, Query, Create) or a result's (Response, Result)",
}

// Omissions says what the export holds that the tools do not use, and why.
func (e *Export) Omissions(tools []config.Tool) (lines []string) {
	var used []string
	for _, m := range e.Models {
		if slices.ContainsFunc(tools, func(t config.Tool) bool { return m.isIn(t.Input) || m.isIn(t.Output) }) {
			used = append(append(used, m.Name), m.Parts...)
		}
	}
	for _, m := range e.Models {
		holder := slices.IndexFunc(e.Models, func(other Model) bool { return other.Name != m.Name && slices.Contains(other.Parts, m.Name) })
		role := contract.RoleOf(m.Name)
		why := unusedBecause[role]
		switch {
		case slices.Contains(used, m.Name):
			continue
		case m.Failure != "":
			why = "Pydantic has no JSON Schema for it (" + m.Failure + ")"
		case role == contract.Input && m.Type != "" && m.Type != "object":
			why = "an input needs fields, which become the arguments, and this is a bare " + m.Type
		case role == contract.Other && holder >= 0:
			why = "it is a part of " + e.Models[holder].Name + ", which no tool uses"
		}
		lines = append(lines, m.Name+" is not used: "+why)
	}
	for _, app := range e.Apps {
		lines = append(lines, "the FastAPI app is not used: for its routes, start from "+app)
	}
	for _, mount := range e.Mounts {
		lines = append(lines, "the app mounted at "+mount+" is not used: it has a document of its own, so add it as another source")
	}
	return lines
}
