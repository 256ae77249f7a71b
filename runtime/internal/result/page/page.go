// Package page works out the arguments that get a list's next page.
package page

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// Call is a read that has been answered.
type Call struct {
	Tool *catalog.Tool
	// Given are the caller's arguments, and Target the path and query that were sent for them.
	Given  value.Object
	Target string
}

// Next returns the way from a whole, redacted result to the page after it. It changes neither argument.
func Next(c Call, got result.Result) result.Next {
	if link := nextLink(got.Head.Headers["Link"]); link != "" {
		if next := c.fromURL(link); next.Arguments != nil || c.Tool.Paging == nil || c.Tool.Paging.Style == catalog.PagedByLink {
			return next
		}
	}
	if link := got.Head.Headers["Link"]; link != "" && !strings.Contains(link, "<") && (c.Tool.Paging == nil || c.Tool.Paging.Style == catalog.PagedByLink) {
		return obstacle("its Link header cannot be read")
	}
	if c.Tool.Paging == nil || got.MediaType != result.JSON || got.Notice {
		return result.Next{}
	}
	p := reader{Call: c, Paging: c.Tool.Paging, got: got}
	if p.Style != catalog.PagedByRange && p.given(p.Before) != "" && p.given(p.Argument) == "" {
		return obstacle("with " + p.Before + " it is read backward, which the server does not follow")
	}
	more := p.text(p.More)
	if more == "false" {
		return result.Next{}
	}
	next := p.next(more == "true")
	if more == "true" && next.Arguments == nil && next.Obstacle == "" {
		return obstacle("the API says that there is more, but not where it starts")
	}
	return next
}

func obstacle(why string) result.Next {
	return result.Next{Obstacle: "This list may be incomplete: " + why + "."}
}

// reader reads one page.
type reader struct {
	Call
	*catalog.Paging
	got result.Result
}

func (p reader) next(more bool) result.Next {
	switch p.Style {
	case catalog.PagedByCursor:
		return p.with(p.Argument, scan.Find(p.got.Body, p.Next))
	case catalog.PagedByURL:
		if link := p.text(p.Next); link != "" {
			return p.fromURL(link)
		}
		return result.Next{}
	case catalog.PagedByLink:
		return result.Next{}
	}
	items := Items(p.Paging, p.got.Body)
	if items == nil {
		return result.Next{}
	}
	count := 0
	for range scan.Parts(items) {
		count++
	}
	size, _ := strconv.Atoi(p.given(p.Size))
	if count == 0 || !more && count < size {
		return result.Next{}
	}
	if p.Style == catalog.PagedByOffset || p.Style == catalog.PagedByPage {
		return p.counted(count, more)
	}
	last := scan.Find(scan.Last(items), p.Next)
	switch {
	case last == nil:
		return obstacle("its last item has no " + p.Next + " to go on from")
	case p.Style == catalog.PagedByRange:
		return p.beyond(scan.Find(items[1:scan.ValueEnd(items, 1)], p.Next), last)
	}
	return p.with(p.Argument, last)
}

// counted moves an offset or a page number on, unless a total shows that the list has ended.
func (p reader) counted(count int, more bool) result.Next {
	at, err := strconv.Atoi(p.given(p.Argument))
	if err != nil {
		at = p.First
	}
	next, had := at+count, at-p.First+count
	if p.Style == catalog.PagedByPage {
		next, had = at+1, (at-p.First+1)*count // no earlier page was shorter
	}
	total, _ := strconv.Atoi(cmp.Or(p.text(p.Total), p.got.Head.Headers["X-Total-Count"]))
	pages, _ := strconv.Atoi(p.text(p.Pages))
	if !more && (total > 0 && had >= total || p.Style == catalog.PagedByPage && pages > 0 && next-p.First >= pages) {
		return result.Next{}
	}
	return p.with(p.Argument, strconv.AppendInt(nil, int64(next), 10))
}

// beyond goes on in the direction that the caller chose, or else in that of the page.
func (p reader) beyond(first, last []byte) result.Next {
	a, b := plain(first), plain(last)
	order := cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	low, high := first, last
	if order > 0 {
		low, high = last, first
	}
	after, before := p.given(p.Argument) != "", p.given(p.Before) != ""
	switch {
	case after && !before, after == before && order < 0:
		return p.with(p.Argument, high)
	case before && !after, order > 0:
		return p.with(p.Before, low)
	}
	return obstacle("one item does not show which way it runs")
}

// with sets one argument to a value from the result. No value, or the one that was given, ends the list.
func (c Call) with(path string, raw []byte) result.Next {
	switch text := plain(raw); {
	case text == "", text == "false", text == "{}", text == "[]", text == c.given(path):
		return result.Next{}
	case bytes.Contains(raw, []byte(mark.Hidden)):
		return obstacle("its cursor is redacted")
	}
	v, err := value.Decode(raw)
	if err != nil {
		return obstacle("its cursor cannot be an argument")
	}
	return result.Next{Arguments: set(c.Given, c.steps(path), c.typed(path, v))}
}

// text is the value at a path in the result.
func (p reader) text(path string) string {
	if path == "" {
		return ""
	}
	return plain(scan.Find(p.got.Body, path))
}

// Items returns the list that a result holds, or nil.
func Items(p *catalog.Paging, body []byte) (items []byte) {
	holder := scan.Find(body, p.Items)
	if holder == nil || holder[0] != '[' && holder[0] != '{' {
		return nil
	}
	if holder[0] == '[' {
		return holder
	}
	for _, member := range scan.Parts(holder) {
		if member[0] == '[' && len(member) > len(items) {
			items = member
		}
	}
	return items
}
