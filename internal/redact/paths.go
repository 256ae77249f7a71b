package redact

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

const anyName = "*"

// path is a place that a schema or the project hides or keeps.
type path struct {
	// steps are folded names.
	steps  []string
	rooted bool
	says   kind
}

// paths are in the order in which they were given. The last that fits decides.
type paths struct {
	list []path
	// ends has a bit for the last letter of each last step, under its first. Most names are cleared by that alone.
	ends [26]uint32
}

func (p paths) with(patterns []string, says kind) paths {
	p.list = slices.Clip(p.list)
	for _, pattern := range patterns {
		rest, rooted := strings.CutPrefix(pattern, "$.")
		steps := strings.Split(rest, ".")
		for i, step := range steps {
			if step != anyName {
				steps[i] = spell.Fold(step)
			}
		}
		p.add(path{steps, rooted, says})
		if len(steps) > 1 && !rooted && !slices.Contains(steps, anyName) { // it may be one name with a dot in it
			p.add(path{[]string{spell.Fold(pattern)}, false, says})
		}
	}
	return p
}

func (p *paths) add(next path) {
	p.list = append(p.list, next)
	name := next.steps[len(next.steps)-1]
	if first, last, ok := letters([]byte(name)); ok {
		p.ends[first] |= 1 << last
	} else if name == anyName {
		for i := range p.ends {
			p.ends[i] = ^uint32(0)
		}
	}
}

// letters numbers a name's first and last characters, if both are ASCII letters.
func letters(name []byte) (first, last byte, ok bool) {
	if len(name) == 0 {
		return 0, 0, false
	}
	first, last = lower(name[0])-'a', lower(name[len(name)-1])-'a'
	return first, last, first < 26 && last < 26
}

// at returns what is said of the place that the names lead to: hidden, kept, or else ordinary.
func (p *paths) at(names [][]byte) kind {
	if first, last, ok := letters(names[len(names)-1]); p.list == nil || ok && p.ends[first]&(1<<last) == 0 {
		return ordinary
	}
	name := spell.Fold(string(names[len(names)-1]))
	for _, candidate := range slices.Backward(p.list) {
		if candidate.endsIn(name) && candidate.leadsThrough(names) {
			return candidate.says
		}
	}
	return ordinary
}

// anywhere returns hidden if a field of this name is hidden at some place, and kept if it is kept at all places.
func (p *paths) anywhere(name string) kind {
	if p.list == nil {
		return ordinary
	}
	name = spell.Fold(name)
	for _, candidate := range slices.Backward(p.list) {
		if candidate.endsIn(name) && (candidate.says == hidden || len(candidate.steps) == 1 && !candidate.rooted) {
			return candidate.says
		}
	}
	return ordinary
}

func (p *path) endsIn(folded string) bool {
	last := p.steps[len(p.steps)-1]
	return last == folded || last == anyName
}

func (p *path) leadsThrough(names [][]byte) bool {
	above := len(names) - len(p.steps)
	if above < 0 || above > 0 && p.rooted {
		return false
	}
	for i, step := range p.steps[:len(p.steps)-1] {
		if step != anyName && step != spell.Fold(string(names[above+i])) {
			return false
		}
	}
	return true
}
