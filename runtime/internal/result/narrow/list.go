package narrow

import "github.com/mcpgen/mcpgen/internal/scan"

// stride is about how many bytes of a list lie between two of its stops.
const stride = 1024

// list is what one pass learns of a JSON list. It has no entry for each item, so it stays small however many there are.
type list struct {
	text  []byte
	count int
	stops []position
}

// position is an item's number and its offset. After the last item, the offset is the list's length.
type position struct{ item, at int }

// readList reads the list that opens the text.
func readList(text []byte) *list {
	l, end := new(list), 1
	for at, stop := 1, stride; text[end] != ']'; at = end + 1 {
		if at >= stop {
			l.stops, stop = append(l.stops, position{l.count, at}), at+stride
		}
		end = scan.ValueEnd(text, at)
		l.count++
	}
	l.text = text[:end+1]
	return l
}

// seek finds an item by its number.
func (l *list) seek(item int) position {
	p := position{0, 1}
	for _, stop := range l.stops {
		if stop.item <= item {
			p = stop
		}
	}
	for p.item < min(item, l.count) {
		p = l.after(p)
	}
	return p
}

func (l *list) after(p position) position {
	return position{p.item + 1, scan.ValueEnd(l.text, p.at) + 1}
}

// leap returns the last stop that is within room bytes of a position, or the position itself.
func (l *list) leap(from position, room int) position {
	to := from
	for _, stop := range l.stops {
		if stop.at > from.at && stop.at-from.at <= room {
			to = stop
		}
	}
	return to
}

// between is the items from one position up to another, with their commas.
func (l *list) between(from, to position) []byte { return l.text[from.at:max(from.at, to.at-1)] }

func (l *list) item(p position) []byte { return l.between(p, l.after(p)) }

// column is a list inside depth lists of one item, as in [[1,2]].
type column struct {
	*list
	depth int
}

func columnOf(l *list) column {
	const deepest = 2
	c := column{list: l}
	for c.count == 1 && c.text[1] == '[' && c.depth < deepest {
		c = column{readList(c.text[1:]), c.depth + 1}
	}
	return c
}

// around puts items in the column's brackets.
func (c column) around(items []byte) []byte {
	b := append(make([]byte, 0, len(items)+2*c.depth+2), "[[["[:c.depth+1]...)
	return append(append(b, items...), "]]]"[:c.depth+1]...)
}
