package scaffold

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Review adds a proposed rule for each pending operation to a configuration
// file, and changes nothing else in it. It returns the project as it is then,
// and the operations that were given a rule.
func Review(file string) (*project.Project, []*surface.Entry, error) {
	text, err := readConfig(file)
	if err != nil {
		return nil, nil, err
	}
	// A rule that the document has outgrown need not hold up the new ones.
	load := func(text string) (*project.Project, error) {
		c, err := config.Parse(file, []byte(text))
		if err != nil {
			return nil, err
		}
		return project.Load(c, project.Options{Lenient: true})
	}
	before, err := load(text)
	if err != nil || len(pending(before)) == 0 {
		return before, nil, err
	}
	var after *project.Project
	edited, err := withProposals(text, before)
	if err == nil {
		after, err = load(edited)
	}
	if err == nil && len(pending(after)) > 0 {
		err = errors.New("they would not take effect")
	}
	if err != nil {
		rules, _, _ := proposedRules(&surface.Surface{Entries: pending(before)}, "  ")
		return nil, nil, fmt.Errorf("%s is unchanged, as the rules cannot be added: %w\nPut them first in its policy yourself:\n%s", file, err, rules)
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
	for _, e := range p.Surface.Entries {
		if e.Status == policy.Pending {
			entries = append(entries, &surface.Entry{Decision: atLeastItsRule(*e.Decision)})
		}
	}
	return entries
}

// atLeastItsRule keeps a proposal from being milder than the broad rule that it will override.
func atLeastItsRule(d policy.Decision) *policy.Decision {
	if rule := d.Rule; rule != nil {
		if rule.Effect.Exceeds(d.Safety.Effect) {
			d.Safety.Effect = rule.Effect
		}
		d.Safety.Risks = slices.DeleteFunc(slices.Clone(catalog.Risks), func(r catalog.Risk) bool { return !d.Safety.Has(r) && !slices.Contains(rule.Risks, r) })
		d.Safety = d.Safety.Implied()
	}
	return &d
}

// withProposals puts each rule before the broad one that catches its operations, since the first match wins, or else last.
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
		var broad *config.Rule
		if i < len(p.Config.Policy) {
			broad = &p.Config.Policy[i]
		}
		if caught[broad] == nil {
			continue
		}
		if broad != nil && (broad.Limit.Given() || broad.PersonOnly) {
			return "", fmt.Errorf("they would escape the limit or person_only of the rule on line %d, so copy those into them", broad.Pos().Line)
		}
		rules, _, err := proposedRules(&surface.Surface{Entries: caught[broad]}, section.indent)
		if err != nil {
			return "", err
		}
		if broad != nil && broad.Operations != nil {
			rules = section.indent + "# These look riskier than the rule after them says. Its settings no longer apply to them, so remove them from it.\n" + rules + "\n"
		} else if broad != nil {
			rules = section.indent + "# These look riskier than the broad rule after them allows. Its settings no longer apply to them.\n" + rules + "\n"
		} else if i > 0 {
			rules = "\n" + rules
		}
		section.lines = slices.Insert(section.lines, at, strings.ReplaceAll(rules, "\n", lineEnd(text)))
	}
	return strings.Join(section.lines, ""), nil
}

// policySection is a file's lines, ready to take rules.
type policySection struct {
	lines  []string
	indent string
	// places has the line before which each rule and its comments start, and then the line after the last.
	places []int
}

func findPolicy(text string) (*policySection, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	root, errForm := document.Content[0], errors.New(`policy is not a list of lines that start with "-"`)
	if root.Style&yaml.FlowStyle != 0 {
		return nil, errForm
	}
	if !strings.HasSuffix(text, "\n") {
		text += lineEnd(text)
	}
	margin := strings.Repeat(" ", root.Column-1)
	s := &policySection{lines: slices.Collect(strings.Lines(text)), indent: margin + "  "}
	end := len(s.lines)
	if last := slices.IndexFunc(s.lines, func(line string) bool { return strings.TrimRight(line, " \r\n") == "..." }); last >= 0 {
		end = last
	}
	var key, list *yaml.Node
	for i := 0; i < len(root.Content); i += 2 {
		if key != nil {
			end = root.Content[i].Line - 1
			break
		}
		if root.Content[i].Value == "policy" {
			key, list = root.Content[i], root.Content[i+1]
		}
	}
	switch {
	case key == nil:
		s.lines, s.places = slices.Insert(s.lines, end, lineEnd(text)+margin+"policy:"+lineEnd(text)), []int{end + 1}
		return s, nil
	case list.Kind == yaml.ScalarNode, list.Kind == yaml.SequenceNode && len(list.Content) == 0:
		empty := list.Value
		if list.Kind == yaml.SequenceNode {
			empty = "[]"
		}
		if empty != "" {
			s.lines[list.Line-1] = strings.Replace(s.lines[list.Line-1], " "+empty, "", 1)
		}
	case list.Kind != yaml.SequenceNode, list.Style&yaml.FlowStyle != 0:
		return nil, errForm
	}
	starts := func(line int, mark string) bool { return strings.HasPrefix(strings.TrimSpace(s.lines[line]), mark) }
	for _, rule := range list.Content {
		at := rule.Line - 1
		for at > key.Line && !starts(at, "-") {
			at--
		}
		s.indent, _, _ = strings.Cut(s.lines[at], "-")
		for at > key.Line && starts(at-1, "#") {
			at--
		}
		s.places = append(s.places, at)
	}
	// A comment at the margin belongs to the next key.
	for end > key.Line && (strings.TrimSpace(s.lines[end-1]) == "" || strings.HasPrefix(s.lines[end-1], margin+"#")) {
		end--
	}
	s.places = append(s.places, end)
	return s, nil
}
