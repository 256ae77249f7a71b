package narrow

import (
	"slices"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// parallel finds the lists among the members that have as many items as the one at held. They are taken to belong
// together, item by item. It returns their places, held first.
func parallel(members []part, held int) (places []int, columns []column) {
	if members[held].list == nil {
		return nil, nil
	}
	main := columnOf(members[held].list)
	if main.count < 2 || wraps(main.text) {
		return nil, nil
	}
	places, columns = []int{held}, []column{main}
	for i, p := range members {
		if i == held || p.list == nil || pages(spell.Fold(p.key()), false) {
			continue
		}
		if c := columnOf(p.list); c.count == main.count && c.depth == main.depth {
			places, columns = append(places, i), append(columns, c)
		}
	}
	return places, columns
}

// cutParallel cuts the columns among the members at one item.
func (k *cutter) cutParallel(members []part, places []int, columns []column, size, room int, envelope bool) []byte {
	k.path = append(append(k.path, members[places[0]].key()), slices.Repeat([]string{"0"}, columns[0].depth)...)
	for _, at := range places {
		size -= len(members[at].value) - len("[[[]]]")
		members[at].value = nil
	}
	frame := k.shrink(members, size, room/2)
	taken := k.rows(columns, room-frame)
	k.withhold(members, envelope, false)
	for i, at := range places {
		members[at].value = taken[i]
	}
	return join('{', members)
}

// rows returns each column with the items after Skip that fit, and always with at least one.
func (k *cutter) rows(columns []column, room int) [][]byte {
	main := columns[0]
	from := make([]position, len(columns))
	for i, c := range columns {
		from[i] = c.seek(k.Skip)
	}
	to, next := slices.Clone(from), make([]position, len(columns))
	if len(columns) == 1 {
		to[0] = main.leap(from[0], room)
	}
	size := to[0].at - from[0].at
	for to[0].item < main.count && (size <= room || size == 0) {
		grown := 0
		for i, c := range columns {
			next[i] = c.after(to[i])
			grown += next[i].at - from[i].at
		}
		if grown > room && size > 0 {
			break
		}
		size = grown
		copy(to, next)
	}
	k.total, k.returned, k.left = main.count, to[0].item-from[0].item, main.count-to[0].item
	if k.left > 0 {
		k.list, k.first, k.last = main.list, main.item(from[0]), scan.Last(main.text)
	}
	row := make([]part, len(columns))
	for i, c := range columns {
		row[i].value = c.between(from[i], to[i])
	}
	k.shrink(row, size, room) // only a single row can be too large
	taken := make([][]byte, len(columns))
	for i, c := range columns {
		taken[i] = c.around(row[i].value)
	}
	return taken
}
