package narrow

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
)

// withheld is a URI, as an output schema may ask of a link.
const withheld = `"` + mark.Withheld + `"`

// spellings are folded names, and parts of names.
type spellings struct{ whole, within []string }

func (s spellings) match(name string) bool {
	return slices.Contains(s.whole, name) || slices.ContainsFunc(s.within, func(word string) bool { return strings.Contains(name, word) })
}

var (
	// cursors page wherever they are.
	cursors = spellings{
		strings.Fields("next after marker links"),
		strings.Fields(`cursor paging pagination pageinfo pagetoken continuation hasmore skiptoken resumptiontoken scrollid lastevaluated
			nextpage nextlink nexturl nexturi nexthref nexttoken nextoffset nextmarker nextrecords
			synctoken deltalink deltatoken resumetoken newstartpagetoken`),
	}
	// envelopeCursors page only outside a record, where next_billing_date and utc_offset are data.
	envelopeCursors = spellings{
		strings.Fields("continue seek since older lastid lastkey maxid oldestid checkpoint watermark streamposition historyid lastseq"),
		strings.Fields("next after offset marker bookmark"),
	}
)

// pages reports whether a member, by its folded name, says how to get the next page.
func pages(name string, envelope bool) bool {
	return cursors.match(name) || envelope && envelopeCursors.match(name)
}

// describes reports whether a member holds facts about the reply, of which a cursor is only one.
func describes(name string) bool { return name == "meta" || name == "responsemetadata" }

func isRecord(members []part) bool {
	return slices.ContainsFunc(members, func(p part) bool { return p.key() == "id" })
}

// onlyPaging is what paging needs of a member that was not selected, or nil.
func onlyPaging(p part, envelope bool) []byte {
	if name := spell.Fold(p.key()); pages(name, envelope) || describes(name) {
		return p.value
	}
	if p.value[0] != '{' {
		return nil
	}
	var kept []part
	members := split(p.value)
	envelope = envelope && !isRecord(members)
	for _, member := range members {
		if member.value = onlyPaging(member, envelope); member.value != nil {
			kept = append(kept, member)
		}
	}
	if kept == nil {
		return nil
	}
	return join('{', kept)
}

// withhold blanks the cursors among the members while items are left, since they lead past those items.
func (k *cutter) withhold(members []part, envelope, inPaging bool) {
	if k.left == 0 || !k.Repeatable && !k.Stored {
		return
	}
	envelope = envelope && !isRecord(members)
	for i, p := range members {
		named := pages(spell.Fold(p.key()), envelope) || k.isCursor(p)
		paging := inPaging || named
		switch {
		case p.value == nil:
		case p.value[0] == '{' || p.value[0] == '[' && paging:
			inner := split(p.value)
			k.withhold(inner, envelope, paging)
			members[i].value = join(p.value[0], inner)
		case p.value[0] == '"' && (paging || envelope && k.pointsAtLast(p.value)):
			members[i].value = []byte(withheld)
		case (named || inPaging && p.name == nil) && !k.KeepShape && p.value[0] != 't':
			members[i].value = []byte(withheld)
		}
	}
}

// isCursor recognises the cursor that the catalog names.
func (k *cutter) isCursor(p part) bool {
	return p.name != nil && k.Cursor != "" && strings.HasSuffix("."+k.Cursor, "."+p.key())
}

// pointsAtLast recognises a cursor of any name that is the id or sort key of the page's last item.
func (k *cutter) pointsAtLast(text []byte) bool {
	return bytes.Contains(k.last, text) && !bytes.Contains(k.first, text)
}
