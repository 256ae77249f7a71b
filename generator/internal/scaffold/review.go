package scaffold

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

// Review adds a proposed rule for each pending operation to a configuration
// file. Its only other change is to take such an operation out of a rule that
// named it. It returns the project as it is then, and the operations that were given a rule.
func Review(file string) (*project.Project, []*surface.Entry, error) {
	text, err := readConfig(file)
	if err != nil {
		return nil, nil, err
	}
	before, err := loadLeniently(file, text)
	if err != nil || len(pending(before)) == 0 {
		return before, nil, err
	}
	var after *project.Project
	edited, err := withProposals(text, before)
	if err == nil {
		after, err = loadLeniently(file, edited)
	}
	if err == nil {
		err = checkEffect(before, after)
	}
	if err != nil {
		rules, _, _ := proposedRules(&surface.Surface{Entries: pending(before)}, "  ")
		return nil, nil, fmt.Errorf("%s is unchanged, as the rules cannot be added: %w\nPut them first in its policy yourself, and name their operations in no other rule:\n%s", file, err, rules)
	}
	var proposed []*surface.Entry
	for i, e := range before.Surface.Entries {
		if e.Status == policy.Pending {
			proposed = append(proposed, after.Surface.Entries[i])
		}
	}
	return after, proposed, os.WriteFile(file, []byte(edited), 0o644)
}

// readConfig returns the text of a file that is a valid configuration.
func readConfig(file string) (string, error) {
	if _, err := config.Load(file); err != nil {
		return "", err
	}
	text, err := os.ReadFile(file)
	return string(text), err
}

func lineEnd(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func pending(p *project.Project) (entries []*surface.Entry) {
	return slices.DeleteFunc(slices.Clone(p.Surface.Entries), func(e *surface.Entry) bool { return e.Status != policy.Pending })
}

// checkEffect holds an edit to its purpose: it settles what was pending, and touches nothing else.
func checkEffect(before, after *project.Project) error {
	if len(pending(after)) > 0 || len(after.Surface.Stale) > len(before.Surface.Stale) {
		return errors.New("they would not take effect")
	}
	for i, was := range before.Surface.Entries {
		if is := after.Surface.Entries[i]; was.Status != policy.Pending && !reflect.DeepEqual(was.Safety, is.Safety) {
			return fmt.Errorf("they would also change %s", was.Operation.Key())
		}
	}
	return nil
}

// withProposals puts each rule before the one that catches its operations, since the first match wins, or else last.
func withProposals(text string, p *project.Project) (string, error) {
	section, err := findPolicy(text)
	if err != nil {
		return "", err
	}
	caught := map[*config.Rule][]*surface.Entry{}
	for _, e := range pending(p) {
		caught[e.Rule] = append(caught[e.Rule], e)
	}
	// From the bottom up, so that the places above stay right.
	for i, at := range slices.Backward(section.places) {
		var outgrown *config.Rule
		if i < len(p.Config.Policy) {
			outgrown = &p.Config.Policy[i]
		}
		if caught[outgrown] == nil {
			continue
		}
		rules, _, err := proposedRules(&surface.Surface{Entries: caught[outgrown]}, section.indent)
		if err != nil {
			return "", err
		}
		switch {
		case outgrown != nil && outgrown.Operations != nil:
			section.unname(i, outgrown, caught[outgrown])
			rules = section.indent + "# These look riskier than the rule that named them said. They keep its gates.\n" + rules + "\n"
		case outgrown != nil:
			rules = section.indent + "# These look riskier than the broad rule after them allows. They keep its gates.\n" + rules + "\n"
		case i > 0:
			rules = "\n" + rules
		}
		section.lines = slices.Insert(section.lines, at, strings.ReplaceAll(rules, "\n", lineEnd(text)))
	}
	return strings.Join(section.lines, ""), nil
}
