package narrow

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// choice is a tree of selected names. A leaf takes its whole value.
type choice struct {
	members map[string]*choice
	// items has the choices for single items of a list, by names such as "[0]".
	items map[string]*choice
	whole bool
	found bool
	// seen holds the names that were on offer here.
	seen map[string]bool
}

func newChoice() *choice {
	return &choice{members: map[string]*choice{}, items: map[string]*choice{}, seen: map[string]bool{}}
}

var (
	everyItem = strings.NewReplacer("[]", "", "[*]", "", "$.", "", "$[", "[")
	oneItem   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\d+\]`) })
)

// selectFields keeps the fields at the paths, looking through lists, and whatever is
// needed for paging. It also says which paths match nothing.
func selectFields(result []byte, paths []string) (selected []byte, unmatched []any) {
	root := newChoice()
	for _, path := range paths {
		at := root
		for name := range strings.SplitSeq(strings.TrimPrefix(oneItem().ReplaceAllString(everyItem.Replace(path), ".$0"), "."), ".") {
			among := at.members
			if oneItem().MatchString(name) {
				among = at.items
			}
			if among[name] == nil {
				among[name] = newChoice()
			}
			at = among[name]
		}
		at.whole = true
	}
	selected = selector{}.envelope(root, result, outermost)
	if root.matched() {
		return selected, nil
	}
	selector{survey: true}.envelope(root, result, outermost)
	return selected, root.missed("")
}

// place is where a value stands, which decides what in it may be a cursor.
type place int

const (
	outermost place = iota
	inEnvelope
	inRecord
)

// selector reads a result once, and appends what is chosen of it.
type selector struct {
	// survey notes the names on offer, which only a path that matches nothing needs.
	survey bool
}

// envelope selects from a value that is not inside an item, and keeps what paging needs.
func (s selector) envelope(c *choice, v []byte, where place) []byte {
	switch {
	case c.whole || v[0] != '[' && v[0] != '{':
		return v
	case v[0] == '{':
		return s.frame(c, v, where)
	case where == outermost && wraps(v):
		var kept []part
		for i, item := range split(v) {
			if chosen := c.ofItem(i); chosen != nil {
				kept = append(kept, part{value: s.envelope(chosen, item.value, inEnvelope)})
			}
		}
		s.count(c, readList(v).count)
		return join('[', kept)
	}
	selected, _ := s.list(nil, c, v, 0)
	return selected
}

// frame selects from an object. Its lists are selected from as they are read, and its other members once it is known to be a record or not.
func (s selector) frame(c *choice, v []byte, where place) []byte {
	var members []part
	var choices []*choice
	for at := 1; at < len(v)-1; at++ {
		p := part{name: v[at:scan.StringEnd(v, at)]}
		chosen := s.follow(c, p.name)
		start := at + len(p.name) + 1
		if chosen != nil && !chosen.whole && v[start] == '[' {
			p.value, at = s.list(nil, chosen, v, start)
			chosen = &choice{whole: true}
		} else {
			at = scan.ValueEnd(v, start)
			p.value = v[start:at]
		}
		members, choices = append(members, p), append(choices, chosen)
	}
	where = max(where, inEnvelope)
	if isRecord(members) {
		where = inRecord
	}
	for i, p := range members {
		if choices[i] != nil {
			members[i].value = s.envelope(choices[i], p.value, where)
		} else {
			members[i].value = onlyPaging(p, where == inEnvelope)
		}
	}
	return join('{', slices.DeleteFunc(members, func(p part) bool { return p.value == nil }))
}

// value appends what is chosen of the value at an offset within an item, and returns the offset after it. So do list and object.
func (s selector) value(out []byte, c *choice, text []byte, at int) ([]byte, int) {
	switch {
	case c.whole:
	case text[at] == '[':
		return s.list(out, c, text, at)
	case text[at] == '{':
		return s.object(out, c, text, at)
	}
	end := scan.ValueEnd(text, at)
	return append(out, text[at:end]...), end
}

func (s selector) list(out []byte, c *choice, text []byte, at int) ([]byte, int) {
	out = append(out, '[')
	items := 0
	for at++; text[at] != ']'; items++ {
		if text[at] == ',' {
			at++
		}
		if chosen := c.ofItem(items); chosen != nil {
			out, at = s.value(separate(out), chosen, text, at)
		} else {
			at = scan.ValueEnd(text, at)
		}
	}
	s.count(c, items)
	return append(out, ']'), at + 1
}

func (s selector) object(out []byte, c *choice, text []byte, at int) ([]byte, int) {
	out = append(out, '{')
	for at++; text[at] != '}'; {
		if text[at] == ',' {
			at++
		}
		end := scan.StringEnd(text, at)
		if chosen := s.follow(c, text[at:end]); chosen != nil {
			out, at = s.value(append(separate(out), text[at:end+1]...), chosen, text, end+1)
		} else {
			at = scan.ValueEnd(text, end+1)
		}
	}
	return append(out, '}'), at + 1
}

// separate adds a comma, unless a container has just opened.
func separate(out []byte) []byte {
	if last := out[len(out)-1]; last == '[' || last == '{' {
		return out
	}
	return append(out, ',')
}

func (s selector) count(c *choice, items int) {
	if s.survey && len(c.items) > 0 {
		c.seen[fmt.Sprintf("%d items, counted from 0", items)] = true
	}
}

func (s selector) follow(c *choice, quoted []byte) *choice {
	name := quoted[1 : len(quoted)-1]
	if s.survey {
		c.seen[string(name)] = true
	}
	return c.follow(name)
}

// ofItem finds the choice for an item of a list, or nil.
func (c *choice) ofItem(i int) *choice {
	if len(c.items) == 0 {
		return c
	}
	if one := c.items["["+strconv.Itoa(i)+"]"]; one != nil {
		one.found = true
		one.include(c)
		return one
	}
	if len(c.members) == 0 {
		return nil
	}
	return c
}

// include adds the members that are chosen of every item to the choice for one.
func (c *choice) include(every *choice) {
	for name, member := range every.members {
		if own := c.members[name]; own == nil || member.whole {
			c.members[name] = member
		} else if own != member {
			member.found = true
			own.include(member)
		}
	}
}

// follow finds the choice for a name, which may have dots of its own, as @odata.count does.
func (c *choice) follow(name []byte) *choice {
	step, rest, dotted := bytes.Cut(name, []byte("."))
	next := c.members[string(step)]
	chosen := next
	if next != nil && dotted {
		chosen = next.follow(rest)
	}
	if chosen != nil {
		next.found = true
	}
	return chosen
}

// matched reports whether every path has been found.
func (c *choice) matched() bool {
	for _, among := range []map[string]*choice{c.members, c.items} {
		for _, member := range among {
			if !member.found || !member.whole && !member.matched() {
				return false
			}
		}
	}
	return true
}

func (c *choice) missed(path string) (notes []any) {
	for _, among := range []map[string]*choice{c.members, c.items} {
		for _, name := range slices.Sorted(maps.Keys(among)) {
			if member := among[name]; member.found && !member.whole {
				notes = append(notes, member.missed(path+name+".")...)
			} else if !member.found && len(c.seen) > 0 {
				offered := spell.Clip(strings.Join(slices.Sorted(maps.Keys(c.seen)), ", "), 1000)
				notes = append(notes, path+name+" is not there; beside it are "+offered)
			}
		}
	}
	return notes
}
