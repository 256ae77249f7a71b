package narrow

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

const (
	maxAnchors   = 10_000
	maxKeptBytes = 32 << 20
)

// Narrower is the stage that selects from a client's result and cuts it to size.
type Narrower struct {
	// Budget is the most bytes to return, or 0 for no limit.
	Budget int

	anchors memory[anchor]
	// kept has the cut results of writes that came without a key, by which the ledger would know them.
	kept memory[result.Result]
}

// Call is what a result answers, and the part of it that is wanted.
type Call struct {
	Tool *catalog.Tool
	// Caller has all that tells one caller from another.
	Caller [3]string
	Given  value.Object
	Key    string
	Fields []string
	Skip   int
}

// at identifies the call that would go on after so many items.
func (c Call) at(skip int) digest {
	return sha256.Sum256(value.AppendCanonical(nil, []any{c.Tool.Name, c.Caller[0], c.Caller[1], c.Caller[2], c.Given, strconv.Itoa(skip)}))
}

// Kept returns the whole result of a write that had no key, if it was cut and is still remembered.
func (n *Narrower) Kept(c Call) (whole result.Result, found bool) {
	whole, found = n.kept.get(c.at(0))
	whole.Replayed = true
	return whole, found
}

// Narrow returns the part of a redacted result that the caller asked for and that fits.
func (n *Narrower) Narrow(c Call, whole result.Result) result.Result {
	tool := c.Tool
	cut := Cut{Budget: cmp.Or(n.Budget, math.MaxInt), Skip: c.Skip, Repeatable: tool.Narrowable, KeepShape: tool.Promises()}
	switch whole.MediaType {
	case result.JSON:
		cut.Fields = c.Fields
	case result.Text:
	default:
		return whole
	}
	if len(whole.Body) <= cut.Budget && cut.Skip == 0 && cut.Fields == nil {
		return whole
	}
	if tool.Paging != nil && tool.Paging.Style != catalog.PagedByLast && tool.Paging.Style != catalog.PagedByRange {
		cut.Cursor = tool.Paging.Next
	}
	// A credential is kept nowhere.
	cut.Stored = tool.Resumable && (c.Key != "" || tool.Safety.Reveal == nil && !tool.Safety.Has(catalog.RiskCredential))
	if cut.Stored && c.Key == "" && !whole.Replayed {
		n.kept.put(c.at(0), whole, len(whole.Body), maxKeptBytes)
	}
	body, shifted := whole.AsJSON(), ""
	if cut.Repeatable && c.Skip > 0 {
		if last, known := n.anchors.get(c.at(c.Skip)); known {
			cut.Skip, shifted = last.resume(body, c.Skip)
			cut.Budget -= len(shifted)
		}
	}
	part := whole
	body, k := cut.fit(body)
	if part.Body, part.MediaType = body, result.JSON; shifted != "" {
		part.Body = annotate(body, mark.Shifted, shifted)
	}
	if k.left == 0 || !cut.Repeatable && !cut.Stored {
		return part
	}
	if had := cut.Skip + k.returned; cut.Repeatable && k.list != nil {
		n.anchors.put(c.at(had), anchor{k.path, identify(k.list.item(k.list.seek(had - 1)))}, 1, maxAnchors)
	}
	part.Next, part.Head = result.Next{}, withoutCursors(whole.Head)
	return part
}

// withoutCursors withholds the headers that lead past the items that are left.
func withoutCursors(head result.Head) result.Head {
	head.Headers = maps.Clone(head.Headers)
	for name := range head.Headers {
		if name == "Link" || strings.HasSuffix(name, "-Next") || pages(spell.Fold(name), false) {
			head.Headers[name] = mark.Withheld
		}
	}
	return head
}
