package narrow

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/spell"
	"github.com/mcpgen/mcpgen/runtime/value"
)

const (
	// noteSize is the room kept for saying what was cut.
	noteSize = 500
	// withheld is a URI, as an output schema may ask of a link.
	withheld = `"withheld:see-mcp_truncated"`
)

// Cut says how a result may be cut.
type Cut struct {
	// Budget is the most bytes to return, and Skip how many items the caller has had.
	Budget, Skip int
	// Repeatable is set if the caller can make the call again for the rest.
	Repeatable bool
	// KeepShape cuts only lists and text, so that the result still fits an output schema.
	KeepShape bool
}

type cutter struct {
	Cut
	// path leads to what is cut, of which returned items are given and left come after.
	path           []string
	returned, left int
	shrunk         bool
}

// Fit returns a result within the budget. It cuts the largest collection between
// items, and withholds page cursors until its last item has been returned.
func (c Cut) Fit(result []byte) []byte {
	if len(result) <= c.Budget && c.Skip == 0 {
		return result
	}
	k := cutter{Cut: c}
	result = k.cut(result, max(c.Budget-noteSize, noteSize))
	if k.left == 0 && !k.shrunk {
		return result
	}
	var steps []string
	switch {
	case !c.Repeatable:
		steps = []string{"The call succeeded; do not repeat it. Use a read to see the rest."}
	case k.left > 0:
		steps = []string{fmt.Sprintf("For the rest, repeat the call with %s: %d. The last part has the page cursor.", catalog.SkipArg, c.Skip+k.returned)}
	}
	if c.Repeatable && !c.KeepShape {
		steps = append(steps, "To get less of each item, or a value that was left out, name it in "+catalog.FieldsArg+".")
	}
	return annotate(result, "mcp_truncated", value.Object{
		"path": spell.Clip(strings.Join(append([]string{"$"}, k.path...), "."), 100), "next_step": strings.Join(steps, " "),
		"returned": json.Number(strconv.Itoa(k.returned)), "left_out": json.Number(strconv.Itoa(k.left)),
	})
}

func (k *cutter) cut(v []byte, room int) []byte {
	switch v[0] {
	case '"':
		return k.text(v, room)
	case '[':
		items := split(v)
		if len(items) == 1 && len(v) > room { // the only way to the rest is inside it
			k.path = append(k.path, "0")
			return join('[', []part{{value: k.cut(items[0].value, room-2)}})
		}
		return join('[', k.take(items, room))
	case '{':
		return k.object(split(v), len(v), room)
	}
	return v
}

func (k *cutter) object(members []part, size, room int) []byte {
	if len(members) == 0 {
		return []byte("{}")
	}
	largest := slices.MaxFunc(members, func(a, b part) int { return a.size() - b.size() })
	at := slices.IndexFunc(members, func(p part) bool { return p.size() == largest.size() })
	if 2*largest.size() > size || k.KeepShape {
		// One member holds most of it. The others frame each piece of that one.
		members[at].value = nil
		frame := k.shrink(members, size-largest.size(), room/2)
		k.path = append(k.path, largest.key())
		inner := k.cut(largest.value, room-frame)
		k.withhold(members, false)
		members[at].value = inner
		return join('{', members)
	}
	paging := slices.DeleteFunc(slices.Clone(members), func(p part) bool { return !pages(p.key()) || p.size() > room/8 })
	members = slices.DeleteFunc(members, func(p part) bool { return pages(p.key()) && p.size() <= room/8 })
	members = k.take(members, room-len(join('{', paging)))
	k.withhold(paging, false)
	return join('{', append(members, paging...))
}

// take returns the items after Skip that fit, and always at least one.
func (k *cutter) take(items []part, room int) []part {
	items = items[min(k.Skip, len(items)):]
	for _, item := range items {
		if room -= item.size(); room < 0 && k.returned > 0 {
			break
		}
		if k.returned++; room < 0 {
			k.shrink(items[:1], item.size(), room+item.size())
			break
		}
	}
	k.left = len(items) - k.returned
	return items[:k.returned]
}

// shrink replaces the largest values, at any depth, by a note until the parts fit. It returns their size then.
func (k *cutter) shrink(parts []part, size, room int) int {
	if size <= room || k.KeepShape {
		return size
	}
	order := make([]*part, len(parts))
	for i := range parts {
		order[i] = &parts[i]
	}
	slices.SortStableFunc(order, func(a, b *part) int { return b.size() - a.size() })
	for _, p := range order {
		note := fmt.Appendf(nil, `"[left out: %d bytes]"`, len(p.value))
		if size <= room || len(p.value) <= len(note) {
			break
		}
		size -= len(p.value)
		if p.value[0] == '{' && size < room {
			inner := split(p.value)
			if k.shrink(inner, len(p.value), room-size) <= room-size {
				note = join('{', inner)
			}
		}
		p.value, size, k.shrunk = note, size+len(note), true
	}
	return size
}

// text cuts a string between characters. Its items are bytes.
func (k *cutter) text(quoted []byte, room int) []byte {
	text, _ := jsontext.AppendUnquote(nil, quoted)
	text = text[min(k.Skip, len(text)):]
	// Escapes take room too.
	for k.returned = min(len(text), max(room, noteSize)); ; k.returned = k.returned * 3 / 4 {
		for k.returned < len(text) && !utf8.RuneStart(text[k.returned]) {
			k.returned++
		}
		if quoted = value.AppendString(nil, text[:k.returned]); len(quoted) <= room || k.returned < noteSize/4 {
			k.left = len(text) - k.returned
			return quoted
		}
	}
}

// withhold blanks the cursors among the members while items are left, since they lead past those items.
func (k *cutter) withhold(members []part, inPaging bool) {
	for i, p := range members {
		paging := inPaging || pages(p.key()) && !describes(p.key())
		switch {
		case k.left == 0 || p.value == nil || !k.Repeatable:
		case p.value[0] == '{' || p.value[0] == '[' && paging:
			inner := split(p.value)
			k.withhold(inner, paging)
			members[i].value = join(p.value[0], inner)
		case p.value[0] == '"' && paging:
			members[i].value = []byte(withheld)
		case paging && pages(p.key()) && !k.KeepShape && p.value[0] != 't':
			members[i].value = []byte(withheld)
		}
	}
}
