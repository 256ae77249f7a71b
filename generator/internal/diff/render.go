package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	// commentBytes is below GitHub's limit of 65,536 characters, with room for a workflow's own lines.
	commentBytes = 60_000
	// Additions and wording get what safety and breaking changes leave of a page that a person will read.
	pageLines, pageBytes = 180, 28_000
	// namesShown is how many of the tools that share a change are named, where the rest may be counted.
	namesShown = 4
	// contextWords is how much of an unchanged passage stays on each side of a rewording.
	contextWords = 4
)

var headings = map[Class]string{Safety: "Needs a person", Breaking: "Breaking", Addition: "Additions and compatible changes", Wording: "Wording"}

// style is how a format writes what came from a document.
type style struct {
	plain, code    func(string) string
	removed, added func(string) string
	// proseBytes clips each passage of prose.
	proseBytes int
}

func oneLine(text string) string { return strings.Join(strings.Fields(spell.Visible(text)), " ") }

var terminal = style{
	plain: oneLine, code: oneLine, proseBytes: 1 << 20,
	removed: func(text string) string { return "[-" + text + "-]" },
	added:   func(text string) string { return "{+" + text + "+}" },
}

var markdown = style{
	plain: func(text string) string { return templates.Markdown(spell.Visible(text)) }, proseBytes: 400,
	code: func(text string) string {
		if strings.Contains(text, "`") {
			return templates.Markdown(spell.Visible(text))
		}
		return "`" + oneLine(text) + "`"
	},
	removed: func(text string) string { return "<del>" + text + "</del>" },
	added:   func(text string) string { return "<ins>" + text + "</ins>" },
}

// Text is the whole report, for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	out.WriteString(r.summary() + "\n")
	for _, class := range Classes {
		for i, group := range r.groups(class) {
			if i == 0 {
				out.WriteString("\n" + headings[class] + "\n")
			}
			out.WriteString("  " + terminal.subject(group[0]) + "\n")
			for _, clause := range terminal.clauses(group) {
				out.WriteString("    " + clause + "\n")
			}
		}
	}
	return out.String()
}

// Markdown is the report for a pull request. It says how much it leaves out to stay readable.
func (r *Report) Markdown() string {
	var out strings.Builder
	out.WriteString("## Tool surface\n\n" + r.summary() + "\n")
	for _, class := range Classes {
		groups := r.groups(class)
		if len(groups) == 0 {
			continue
		}
		fmt.Fprintf(&out, "\n### %s\n\n", headings[class])
		bytes, lines := commentBytes, commentBytes
		if class == Addition || class == Wording {
			bytes, lines = pageBytes, pageLines
		}
		bytes, lines = bytes-out.Len(), lines-strings.Count(out.String(), "\n")
		if class == Addition && r.Count(Wording) > 0 {
			bytes, lines = bytes*3/5, lines*3/5
		}
		omitted := 0
		for _, group := range groups {
			line := "- " + markdown.subject(group[0]) + ": " + strings.Join(markdown.clauses(group), "; ") + "\n"
			if len(line) > bytes || lines <= 0 {
				omitted += len(group)
				continue
			}
			out.WriteString(line)
			bytes, lines = bytes-len(line), lines-1
		}
		if omitted > 0 {
			fmt.Fprintf(&out, "- **%d more not shown**; `mcpgen diff --format text` lists all.\n", omitted)
		}
	}
	return out.String()
}

func (r *Report) summary() string {
	if len(r.Changes) == 0 {
		return "No changes."
	}
	var counts []string
	for _, class := range Classes {
		counts = append(counts, fmt.Sprintf("%d %s", r.Count(class), class))
	}
	return fmt.Sprintf("Changes: %s. Tools: %d → %d. List size: %.1f → %.1f KB (%+d bytes).", strings.Join(counts, ", "),
		r.Old.Tools, r.New.Tools, float64(r.Old.Bytes)/1000, float64(r.New.Bytes)/1000, r.New.Bytes-r.Old.Bytes)
}

// groups gathers the changes of a class that have one subject. Each rewording stands alone.
func (r *Report) groups(class Class) (groups [][]Change) {
	for _, change := range r.Changes {
		if change.Class != class {
			continue
		}
		if last := len(groups) - 1; last >= 0 && together(groups[last][0], change) {
			groups[last] = append(groups[last], change)
		} else {
			groups = append(groups, []Change{change})
		}
	}
	slices.SortStableFunc(groups, func(a, b []Change) int { return rank(a[0]) - rank(b[0]) })
	return groups
}

// rank puts last what may be cut for length: a weakened gate matters more than a new tool, and a tool more than its fields.
func rank(c Change) int {
	switch {
	case c.LostGate:
		return -1
	case len(c.Tools) == 0 && (c.Class != Wording || c.New != ""):
		return 0
	case c.Class == Safety:
		return either(strings.HasPrefix(c.What, "new tool"), 2, 1)
	case c.Schema == "" && c.Path == "", c.Path == "(description)":
		return 1
	case c.Old == "" && c.New != "":
		return 3
	}
	return 2
}

func together(a, b Change) bool {
	return a.LostGate == b.LostGate && a.Schema == b.Schema && slices.Equal(a.Tools, b.Tools) && a.Old+a.New+b.Old+b.New == "" && (len(a.Tools) > 0 || a.What == b.What)
}

func (s style) subject(c Change) string {
	if len(c.Tools) == 0 {
		return "Server"
	}
	var names []string
	for i, name := range c.Tools {
		if i == namesShown && len(c.Tools) > i+1 && (c.Schema != "" || c.Class == Addition || c.Class == Wording) {
			names = append(names, fmt.Sprintf("and %d more", len(c.Tools)-i))
			break
		}
		names = append(names, s.code(name))
	}
	if c.Schema != "" {
		return "Schema " + s.code(c.Schema) + " (in " + strings.Join(names, ", ") + ")"
	}
	return strings.Join(names, ", ")
}

// clauses says each kind of change once, after all its places.
func (s style) clauses(group []Change) (clauses []string) {
	var places []string
	for i, c := range group {
		if c.Path != "" {
			places = append(places, s.code(c.Path))
		}
		if i+1 < len(group) && group[i+1].What == c.What && c.Path != "" {
			continue
		}
		clause := s.plain(c.What)
		if places != nil {
			clause = strings.Join(places, ", ") + " " + clause
		}
		if c.Old+c.New != "" {
			clause += ": " + s.rewording(c)
		}
		clauses, places = append(clauses, clause), nil
	}
	return clauses
}

// rewording marks the words that changed, and shortens the passages between them.
func (s style) rewording(c Change) string {
	clip := func(words []string) string {
		return s.plain(spell.Clip(strings.Join(words, " "), either(strings.ContainsFunc(c.New, spell.IsInvisible), 4, 1)*s.proseBytes))
	}
	was, is := strings.Fields(spell.Visible(c.Old)), strings.Fields(spell.Visible(c.New))
	if len(was) == 0 {
		return "“" + clip(is) + "”"
	}
	var parts []string
	for len(was)+len(is) > 0 {
		i, j := resume(was, is)
		if i > 0 {
			parts = append(parts, s.removed(clip(was[:i])))
		}
		if j > 0 {
			parts = append(parts, s.added(clip(is[:j])))
		}
		var same []string
		for was, is = was[i:], is[j:]; len(was) > 0 && len(is) > 0 && was[0] == is[0]; was, is = was[1:], is[1:] {
			same = append(same, is[0])
		}
		head, tail := either(parts == nil, 0, contextWords), either(len(was)+len(is) == 0, 0, contextWords)
		if len(same) > head+tail+2 {
			same = slices.Concat(same[:head], []string{"…"}, same[len(same)-tail:])
		}
		if same != nil {
			parts = append(parts, clip(same))
		}
	}
	return strings.Join(parts, " ")
}

// resume finds the nearest place at which two texts agree again: for three words, or to their ends.
func resume(was, is []string) (i, j int) {
	if len(was) > 0 && len(is) > 0 && was[0] == is[0] {
		return 0, 0
	}
	for distance := 1; distance < len(was)+len(is); distance++ {
		for i = max(0, distance-len(is)); i <= min(distance, len(was)); i++ {
			j = distance - i
			if slices.Equal(was[i:min(i+3, len(was))], is[j:min(j+3, len(is))]) {
				return i, j
			}
		}
	}
	return len(was), len(is)
}
