package builtins

import (
	"fmt"
	"slices"

	"github.com/mcpgen/mcpgen/internal/protocol"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/guides"
)

// maxGuides is the most guides that one search suggests.
const maxGuides = 3

// guideOutline is a guide as search shows it.
type guideOutline struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	ReadWith    string `json:"read_with"`
}

// guideText is a guide as describe gives it.
type guideText struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// suggestGuides returns the guides that match a query, and then those that name the best of its tools.
func (f finder) suggestGuides(caller *call.Caller, matches []*catalog.Guide, tools []*catalog.Tool) (outlines []guideOutline) {
	for _, g := range f.guides().All {
		if len(tools) > 0 && slices.Contains(g.Tools, tools[0].Name) && !slices.Contains(matches, g) && f.guides().Offers(caller, g) {
			matches = append(matches, g)
		}
	}
	for _, g := range matches[:min(len(matches), maxGuides)] {
		outlines = append(outlines, guideOutline{guides.URI(g), g.Title, g.Description, catalog.DescribeTool})
	}
	return outlines
}

func (f finder) readGuide(caller *call.Caller, uri string) (guideText, error) {
	g, err := f.guides().Find(caller, uri)
	if err != nil {
		return guideText{}, err
	}
	return guideText{uri, g.Text}, nil
}

// withGuideNames returns the tool that describes, for a toolset that has no search to find guides with.
// It is nil if the caller has none of the project's guides: the server's instructions already hold the safety rules.
func (f finder) withGuideNames(caller *call.Caller, describe catalog.Tool) *catalog.Tool {
	var names string
	for _, g := range f.guides().For(caller) {
		if g.Name != protocol.GuideName {
			names += fmt.Sprintf("\n%s (%s)", guides.URI(g), g.Title)
		}
	}
	if names == "" {
		return nil
	}
	describe.Description += " It also gives these guides, by name. Read one before its task:" + names
	return &describe
}
