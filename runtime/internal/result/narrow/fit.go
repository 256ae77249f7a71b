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
	// Repeatable is set if the caller can make the call again for the rest, and Stored if it can read the rest of a write.
	Repeatable, Stored bool
	// Cursor is the path of the next page's cursor, if the catalog knows it.
	Cursor string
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
	// list is the collection with all its fields, if it is a list and items are left.
	list *list
}

// Fit returns the fields of a result within the budget. It cuts the largest collection
// between items, and withholds page cursors until its last item has been returned.
func (c Cut) Fit(whole []byte) []byte {
	result, _ := c.fit(whole)
	return result
}

func (c Cut) fit(whole []byte) ([]byte, *cutter) {
	result, room := whole, max(c.Budget-noteSize, noteSize)
	var unmatched []any
	if c.Fields != nil {
		result, unmatched = selectFields(whole, c.Fields)
	}
	k, plain := &cutter{Cut: c}, cutter{Cut: c}
	if len(result) > c.Budget || c.Skip > 0 {
		if c.Fields != nil { // Skip counts the same items whichever fields are selected
			plain.cut(part{value: whole}, room, true)
			k.guide = plain.path
		}
		if unmatched != nil {
			room = max(room-len(value.Append(nil, unmatched)), noteSize)
		}
		result = k.cut(part{value: result}, room, true)
	}
	if unmatched != nil {
		result = annotate(result, mark.Unmatched, unmatched)
	}
	countsOthers := c.Fields != nil && (!slices.Equal(k.path, plain.path) || k.total != plain.total)
	if countsOthers {
		k.list = nil
	} else if c.Fields != nil {
		k.list = plain.list
	}
	if countsOthers && c.Skip > 0 {
		result = annotate(result, mark.Skipped, fmt.Sprintf("the first %d of %s", c.Skip, k.where()))
	}
	if k.left == 0 && !k.shrunk {
		return result, k
	}
	return extend(result, mark.Truncated, value.Object{
		"path": k.where(), "next_step": k.nextStep(),
		"returned": json.Number(strconv.Itoa(k.returned)), "left_out": json.Number(strconv.Itoa(k.left)),
	}), k
}

func (k *cutter) where() string {
	return spell.Clip(strings.Join(append([]string{"$"}, k.path...), "."), 100)
}

func (k *cutter) nextStep() string {
	if k.Stored && k.left > 0 {
		return fmt.Sprintf("The call has run, but what is left out may report failures. To read it, make the same call, with any key unchanged, "+
			"and add %s: %d. That sends nothing.", catalog.SkipArg, k.Skip+k.returned)
	}
	if !k.Repeatable {
		return "The call has run; do not repeat it. What is left out may report failures, so use a read to see it."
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

// cut shortens a value, which is part of an envelope until a record has been entered.
func (k *cutter) cut(whole part, room int, envelope bool) []byte {
	v := whole.value
	switch {
	case v[0] == '"':
		return k.text(v, room)
	case v[0] != '[' && v[0] != '{' || len(v) == len("{}"):
		return v
	case v[0] == '[' && whole.list == nil:
		whole.list = readList(v)
	}
	if v[0] == '[' && whole.list.count > 2 { // too long to be an envelope
		return k.rows([]column{{list: whole.list}}, room)[0]
	}
	parts := split(v)
	envelope = envelope && !isRecord(parts)
	at, guided := k.largest(parts)
	if v[0] == '[' {
		if guided || len(v) > room && wraps(v) && (len(parts) == 1 || parts[at].list != nil) {
			return k.cutInside(v, parts, at, room, envelope)
		}
		return k.rows([]column{{list: whole.list}}, room)[0]
	}
	places, columns := parallel(parts, at)
	held := parts[at].size()
	for _, other := range places[min(1, len(places)):] {
		held += parts[other].size()
	}
	switch {
	case !guided && 2*held <= len(v) && !k.KeepShape:
		return k.cutMembers(parts, room, envelope)
	case len(places) > 1:
		return k.cutParallel(parts, places, columns, len(v), room, envelope)
	}
	return k.cutInside(v, parts, at, room, envelope)
}

// cutInside cuts one part of v. The other parts frame each piece of it.
func (k *cutter) cutInside(v []byte, parts []part, at, room int, envelope bool) []byte {
	held := parts[at]
	parts[at].value = nil
	frame := k.shrink(parts, len(v)-held.size(), room/2)
	k.path = append(k.path, step(held, at))
	inner := k.cut(held, room-frame, envelope)
	k.withhold(parts, envelope, false)
	parts[at].value = inner
	return join(v[0], parts)
}

// cutMembers cuts an object that is itself the collection.
func (k *cutter) cutMembers(members []part, room int, envelope bool) []byte {
	var paging []part
	items := members[:0]
	for _, p := range members {
		if p.size() <= room/8 && (onlyPaging(p, envelope) != nil || k.isCursor(p)) {
			paging = append(paging, p)
		} else {
			items = append(items, p)
		}
	}
	items = k.take(items, room-len(join('{', paging)))
	k.withhold(paging, envelope, false)
	return join('{', append(items, paging...))
}

// largest finds the part that the guide names, or else the largest.
func (k *cutter) largest(parts []part) (at int, guided bool) {
	depth := len(k.path)
	onGuide := depth < len(k.guide) && slices.Equal(k.path, k.guide[:depth])
	for i, p := range parts {
		if onGuide && step(p, i) == k.guide[depth] {
			return i, true
		}
		if p.size() > parts[at].size() {
			at = i
		}
	}
	return at, false
}

func step(p part, index int) string {
	if p.name == nil {
		return strconv.Itoa(index)
	}
	return p.key()
}

// take returns the members after Skip that fit, and always at least one.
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

// text cuts a string between characters. Its items are bytes. A mark stands for what comes
// before the part and after it, so that no part can be written back as if it were the whole.
func (k *cutter) text(quoted []byte, room int) []byte {
	whole, _ := jsontext.AppendUnquote(nil, quoted)
	skipped := min(k.Skip, len(whole))
	text := whole[skipped:]
	// Escapes take room too.
	for k.returned = min(len(text), max(room, noteSize)); ; k.returned = k.returned * 3 / 4 {
		for k.returned < len(text) && !utf8.RuneStart(text[k.returned]) {
			k.returned++
		}
		k.left = len(text) - k.returned
		quoted = value.AppendString(nil, slices.Concat(gap(skipped), text[:k.returned], gap(k.left)))
		if len(quoted) <= room || k.returned < noteSize/4 {
			return quoted
		}
	}
}

func gap(size int) []byte {
	if size == 0 {
		return nil
	}
	return []byte(mark.LeftOut(size))
}
