package narrow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	return root.apply(result, outermost), root.missed("")
}

// place is where a value stands, which decides what in it may be a cursor.
type place int

const (
	outermost place = iota
	inEnvelope
	inRecord
	inItem
)

func (c *choice) apply(v []byte, where place) []byte {
	switch {
	case c.whole:
	case v[0] == '[':
		return join('[', c.list(split(v), where))
	case v[0] == '{':
		return join('{', c.object(split(v), where))
	}
	return v
}

func (c *choice) list(items []part, where place) (kept []part) {
	if where != outermost || !wraps(items) {
		where = inItem
	} else {
		where = inEnvelope
	}
	if len(c.items) > 0 {
		c.seen[fmt.Sprintf("%d items, counted from 0", len(items))] = true
	}
	for i, item := range items {
		chosen := c
		if len(c.items) > 0 {
			if one := c.items[fmt.Sprintf("[%d]", i)]; one != nil {
				one.found, chosen = true, one
				one.include(c)
			} else if len(c.members) == 0 {
				continue
			}
		}
		kept = append(kept, part{nil, chosen.apply(item.value, where)})
	}
	return kept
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

func (c *choice) object(members []part, where place) (kept []part) {
	if where = max(where, inEnvelope); where == inEnvelope && isRecord(members) {
		where = inRecord
	}
	for _, p := range members {
		name := p.key()
		c.seen[name] = true
		switch chosen := c.follow(name); {
		case chosen != nil:
			p.value = chosen.apply(p.value, where)
		case where == inItem:
			continue
		default:
			p.value = onlyPaging(p, where == inEnvelope)
		}
		if p.value != nil {
			kept = append(kept, p)
		}
	}
	return kept
}

// follow finds the choice for a name, which may have dots of its own, as @odata.count does.
func (c *choice) follow(name string) *choice {
	step, rest, dotted := strings.Cut(name, ".")
	next := c.members[step]
	chosen := next
	if next != nil && dotted {
		chosen = next.follow(rest)
	}
	if chosen != nil {
		next.found = true
	}
	return chosen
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
