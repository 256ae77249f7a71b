package narrow

import (
	"crypto/sha256"
	"fmt"
	"strconv"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// anchor is the last item that a part gave. Each part is a fresh read, so the next one must find that item again.
type anchor struct {
	path []string
	item digest
}

// identify goes by an item's id, so that an edit is not taken for a move.
func identify(item []byte) digest {
	if id := scan.Find(item, "id"); id != nil {
		item = id
	}
	return sha256.Sum256(item)
}

// resume returns how many items of a fresh result the caller has had, and a warning if they are not where they were.
func (a anchor) resume(whole []byte, skip int) (int, string) {
	const again = " To be sure of every item, start again without " + catalog.SkipArg + "."
	if l := listAt(whole, a.path); l != nil {
		if skip <= l.count && identify(l.item(l.seek(skip-1))) == a.item {
			return skip, ""
		}
		had, matches := 0, 0
		for p := (position{0, 1}); p.item < l.count; p = l.after(p) {
			if identify(l.item(p)) == a.item {
				had, matches = p.item+1, matches+1
			}
		}
		if matches == 1 {
			return had, fmt.Sprintf("The list has changed: the last item that you had moved from place %d to %d. This part goes on after it.", skip, had) + again
		}
	}
	return skip, "The list has changed, and the last item that you had cannot be found in it, so items may be missed or repeated here." + again
}

func listAt(v []byte, path []string) *list {
	for _, name := range path {
		var inner []byte
		if v[0] == '{' {
			inner = scan.Find(v, name)
		} else if i, err := strconv.Atoi(name); err == nil && v[0] == '[' {
			if l := readList(v); i < l.count {
				inner = l.item(l.seek(i))
			}
		}
		if inner == nil {
			return nil
		}
		v = inner
	}
	if v[0] != '[' {
		return nil
	}
	return readList(v)
}
