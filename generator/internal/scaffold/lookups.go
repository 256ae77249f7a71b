package scaffold

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

// lookupsHeading starts the comment over a suggestion. A rule without it is a person's own, and is never relaxed.
const (
	lookupsHeading  = "These look like lookups."
	acceptedHeading = "Lookups, which only read."
)

// AcceptLookups turns the suggested lookups of a configuration file into reads, and returns them.
// It changes nothing else in the file.
func AcceptLookups(file string) ([]*surface.Entry, error) {
	text, err := readConfig(file)
	if err != nil {
		return nil, err
	}
	before, err := loadLeniently(file, text)
	if err != nil || !strings.Contains(text, lookupsHeading) {
		return nil, err
	}
	section, err := findPolicy(text)
	if err != nil {
		return nil, fmt.Errorf("%s is unchanged, as %w", file, err)
	}
	suggestions := map[*config.Rule]bool{}
	for i := range before.Config.Policy {
		suggestions[&before.Config.Policy[i]] = asRead(section.lines[section.places[i]:section.places[i+1]])
	}
	var accepted []*surface.Entry
	for _, e := range before.Surface.Entries {
		if !suggestions[e.Rule] {
			continue
		}
		if !e.Proposal.Lookup {
			return nil, problem.At(e.Rule.Pos(), "%s does not look like a lookup; move it to another rule, or write effect: read yourself", e.Operation.Key())
		}
		accepted = append(accepted, e)
	}
	if accepted == nil {
		return nil, nil
	}
	edited := strings.Join(section.lines, "")
	if _, err := loadLeniently(file, edited); err != nil {
		return nil, fmt.Errorf("%s is unchanged, as its lookups cannot be made reads: %w", file, err)
	}
	return accepted, os.WriteFile(file, []byte(edited), 0o644)
}

// asRead rewrites the lines of one rule in place if they are a suggestion, and reports whether they are.
func asRead(lines []string) bool {
	heading := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "# "+lookupsHeading) })
	effect := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "- effect: write" })
	gate := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "consequential: true" })
	if heading < 0 || effect < heading || gate < 0 {
		return false
	}
	indent, _, _ := strings.Cut(lines[heading], "#")
	lines[heading] = indent + "# " + acceptedHeading + lineEnd(lines[heading])
	lines[effect] = strings.Replace(lines[effect], "write", "read", 1)
	lines[gate] = ""
	return true
}

// loadLeniently loads a configuration's text, so that a rule which the document has outgrown holds nothing up.
func loadLeniently(file, text string) (*project.Project, error) {
	c, err := config.Parse(file, []byte(text))
	if err != nil {
		return nil, err
	}
	return project.Load(c, project.Options{Lenient: true})
}
