package surface

import (
	"maps"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/guide"
	"github.com/mcpgen/mcpgen/generator/internal/handwritten"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// addGuides reads the project's guides, and checks the tools that they name.
func (s *builder) addGuides() {
	folder := s.config.Guides
	if folder.Value == "" {
		return
	}
	files, err := guide.ReadFolder(s.config.Path(folder.Value), folder.Pos, s.config.Inputs)
	s.problems.Absorb(folder.Pos, err)
	tools := s.toolNames()
	for _, file := range files {
		for _, mention := range file.Mentions() {
			s.checkMention(mention, tools)
		}
		s.Catalog.Guides = append(s.Catalog.Guides, file.Guide(tools))
	}
}

// toolNames has a tool's present name for each name that the server may answer to.
func (s *builder) toolNames() map[string]string {
	tools := map[string]string{}
	var generated []string
	for _, t := range s.Catalog.Tools {
		generated = append(generated, t.Name)
		for _, alias := range t.Aliases {
			tools[alias] = t.Name
		}
	}
	for _, name := range slices.Concat(generated, s.Catalog.Builtins.Names(), []string{catalog.CodeTool, catalog.PlanTool}) {
		tools[name] = name
	}
	code, err := handwritten.Scan(s.config, generated)
	s.problems.Absorb(s.config.Guides.Pos, err)
	for _, use := range code {
		if use.Kind == handwritten.Tool {
			tools[use.Tool] = use.Tool
		}
	}
	return tools
}

func (s *builder) checkMention(m guide.Mention, tools map[string]string) {
	switch known := tools[m.Name] != ""; {
	case known && !m.Marked:
		s.Warnings.Add(m.Pos, "%s is a tool; write `%s%[1]s`, so that only those who may use it are offered this guide", m.Name, guide.ToolPrefix)
	case !known && m.Marked:
		s.reportMissingTool(m.Name, m.Pos, maps.Keys(tools))
	}
}
