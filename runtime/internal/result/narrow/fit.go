package narrow

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// noteSize is the room kept for saying what was cut.
const noteSize = 600

// Cut says how a result may be cut.
type Cut struct {
	// Budget is the most bytes to return, and Skip how many items the caller has had.
	Budget, Skip int
	// Fields are the paths to keep, or nil for all.
	Fields []string
	// Repeatable is set if the caller can make the call again for the rest.
	Repeatable bool
	// KeepShape cuts only lists and text, so that the result still fits an output schema.
	KeepShape bool
}

type cutter struct {
	Cut
	// path leads to what is cut, of whose total items returned are given and left come after.
	path                  []string
	total, returned, left int
	shrunk                bool
	// guide is the path that is cut when no fields are selected.
	guide []string
	// first is the first item that is given, and last the collection's last.
	first, last []byte
}

// Fit returns the fields of a result within the budget. It cuts the largest collection
// between items, and withholds page cursors until its last item has been returned.
func (c Cut) Fit(whole []byte) []byte {
	result, room := whole, max(c.Budget-noteSize, noteSize)
	var unmatched []any
	if c.Fields != nil {
		result, unmatched = selectFields(whole, c.Fields)
	}
	k, plain := cutter{Cut: c}, cutter{Cut: c}
	if len(result) > c.Budget || c.Skip > 0 {
		if c.Fields != nil { // Skip counts the same items whichever fields are selected
			plain.cut(whole, room, true)
			k.guide = plain.path
		}
		if unmatched != nil {
			room = max(room-len(value.Append(nil, unmatched)), noteSize)
		}
		result = k.cut(result, room, true)
	}
	if unmatched != nil {
		result = annotate(result, mark.Unmatched, unmatched)
	}
	if c.Fields != nil && c.Skip > 0 && (!slices.Equal(k.path, plain.path) || k.total != plain.total) {
		result = annotate(result, mark.Skipped, fmt.Sprintf("the first %d of %s", c.Skip, k.where()))
	}
	if k.left == 0 && !k.shrunk {
		return result
	}
	return annotate(result, mark.Truncated, value.Object{
		"path": k.where(), "next_step": k.nextStep(),
		"returned": json.Number(strconv.Itoa(k.returned)), "left_out": json.Number(strconv.Itoa(k.left)),
	})
}

func (k *cutter) where() string {
	return spell.Clip(strings.Join(append([]string{"$"}, k.path...), "."), 100)
}

func (k *cutter) nextStep() string {
	if !k.Repeatable {
		return "The call succeeded; do not repeat it. Use a read to see the rest."
	}
	var steps []string
	if k.left > 0 {
		steps = append(steps, fmt.Sprintf("For the rest, repeat the call with %s: %d. Ask for no other page until the last part, which has what is withheld.",
			catalog.SkipArg, k.Skip+k.returned))
	}
	if k.shrunk {
		steps = append(steps, "For a value that was left out, pass its path, such as data[0].body, in "+catalog.FieldsArg+" and no "+catalog.SkipArg+".")
	} else if !k.KeepShape {
		steps = append(steps, "To get less of each item, name its fields in "+catalog.FieldsArg+".")
	}
	return strings.Join(steps, " ")
}

// cut shortens v, which is part of an envelope until a record has been entered.
func (k *cutter) cut(v []byte, room int, envelope bool) []byte {
	if v[0] == '"' {
		return k.text(v, room)
	}
	if v[0] != '[' && v[0] != '{' || len(v) == len("{}") {
		return v
	}
	parts := split(v)
	envelope = envelope && !isRecord(parts)
	if at, ok := k.holder(parts, len(v), room); ok {
		// The other parts frame each piece of that one.
		held := parts[at]
		parts[at].value = nil
		frame := k.shrink(parts, len(v)-held.size(), room/2)
		k.path = append(k.path, step(held, at))
		inner := k.cut(held.value, room-frame, envelope)
		k.withhold(parts, envelope, false)
		parts[at].value = inner
		return join(v[0], parts)
	}
	if v[0] == '[' {
		return join('[', k.take(parts, room))
	}
	var paging, items []part
	for _, p := range parts {
		if p.size() <= room/8 && onlyPaging(p, envelope) != nil {
			paging = append(paging, p)
		} else {
			items = append(items, p)
		}
	}
	items = k.take(items, room-len(join('{', paging)))
	k.withhold(paging, envelope, false)
	return join('{', append(items, paging...))
}

// holder finds the part to cut inside of, if the container is not itself the collection.
func (k *cutter) holder(parts []part, size, room int) (at int, ok bool) {
	depth := len(k.path)
	guided := depth < len(k.guide) && slices.Equal(k.path, k.guide[:depth])
	for i, p := range parts {
		if guided && step(p, i) == k.guide[depth] {
			return i, true
		}
		if p.size() > parts[at].size() {
			at = i
		}
	}
	if parts[at].name == nil {
		return at, size > room && wraps(parts) && (len(parts) == 1 || parts[at].value[0] == '[')
	}
	return at, 2*parts[at].size() > size || k.KeepShape
}

func step(p part, index int) string {
	if p.name == nil {
		return strconv.Itoa(index)
	}
	return p.key()
}

// take returns the items after Skip that fit, and always at least one.
func (k *cutter) take(items []part, room int) []part {
	k.total, items = len(items), items[min(k.Skip, len(items)):]
	for _, item := range items {
		if room -= item.size(); room < 0 && k.returned > 0 {
			break
		}
		if k.returned++; room < 0 {
			k.shrink(items[:1], item.size(), room+item.size())
			break
		}
	}
	if k.left = len(items) - k.returned; k.left > 0 {
		k.first, k.last = items[0].value, items[len(items)-1].value
	}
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
		note := value.AppendString(nil, mark.LeftOut(len(p.value)))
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
