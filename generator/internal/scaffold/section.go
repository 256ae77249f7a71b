package scaffold

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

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

// unname takes operations out of the nth rule, and takes the rule out if it names no others. Lines are emptied, so that their numbers stay.
func (s *policySection) unname(n int, rule *config.Rule, entries []*surface.Entry) {
	var names []config.Text
	for _, name := range rule.Operations {
		if slices.ContainsFunc(entries, func(e *surface.Entry) bool { return slices.Contains(e.NamedBy, name) }) {
			names = append(names, name)
		}
	}
	if len(names) == len(rule.Operations) {
		for i := s.places[n]; i < s.places[n+1]; i++ {
			if !strings.HasPrefix(s.lines[i], s.indent+"#") {
				s.lines[i] = ""
			}
		}
		return
	}
	for _, name := range slices.Backward(names) {
		s.lines[name.Pos.Line-1] = withoutItem(s.lines[name.Pos.Line-1], name)
	}
}

// withoutItem removes an item from a line of a list, with its dash or its comma.
func withoutItem(line string, item config.Text) string {
	characters := []rune(line)
	column := min(item.Pos.Column-1, len(characters))
	before, after := string(characters[:column]), string(characters[column:])
	if strings.TrimSpace(before) == "-" {
		return ""
	}
	found := regexp.MustCompile(`^["']?` + regexp.QuoteMeta(item.Value) + `["']?( *, *)?`).FindStringSubmatch(after)
	if found == nil {
		return line
	}
	if found[1] == "" {
		before = strings.TrimSuffix(before, ", ")
	}
	return before + after[len(found[0]):]
}
