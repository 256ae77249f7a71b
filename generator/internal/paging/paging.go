// Package paging works out from an operation's arguments and result how its list is paged.
package paging

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Read is what a document says of one read.
type Read struct {
	Arguments []Field
	// Result is nil if the document does not describe it.
	Result *schema.Schema
	// Link is set if the reply declares that header.
	Link bool
}

// Recognise returns the paging of each of one document's reads, or nil where it sees none.
func Recognise(reads []Read) []*catalog.Paging {
	found := make([]*catalog.Paging, len(reads))
	// usual has the places from which the reads fill each cursor argument.
	usual := map[string][]string{}
	for i, read := range reads {
		found[i] = read.recognise(nil)
		if p := found[i]; p != nil && p.Style == catalog.PagedByCursor {
			usual[p.Argument] = append(usual[p.Argument], p.Next)
		}
	}
	for i, read := range reads {
		if found[i] == nil {
			found[i] = read.recognise(usual)
		}
	}
	return found
}

func (r Read) recognise(usual map[string][]string) *catalog.Paging {
	args := withMembers(r.Arguments)
	if len(args) == 0 {
		return nil
	}
	reply := readEnvelope(r.Result)
	p := r.style(args, reply, usual)
	if p == nil {
		return nil
	}
	p.Items, p.More = reply.items.Path, reply.facts.find(moreFlags, "boolean").Path
	switch p.Style {
	case catalog.PagedByCursor, catalog.PagedByLast, catalog.PagedByRange:
		if afterArguments.has(args.at(p.Argument)) {
			p.Before = args.find(beforeArguments, "string", "integer").Path
		}
	case catalog.PagedByOffset, catalog.PagedByPage:
		p.Total, p.Pages = reply.facts.find(totals, "integer", "number").Path, reply.facts.find(pageCounts, "integer", "number").Path
		p.First = first(args.at(p.Argument).Schema, p.Style)
	case catalog.PagedByURL, catalog.PagedByLink:
	}
	// Without a stated maximum, an API may quietly give less than was asked for.
	if size := args.find(sizeArguments, "integer"); p.More == "" && p.Style != catalog.PagedByCursor && p.Argument != "" && limit(size.Schema, "maximum") != nil {
		p.Size = size.Path
	}
	return p
}

// style prefers what the API says of the next page to what the server would have to count.
func (r Read) style(args fields, reply envelope, usual map[string][]string) *catalog.Paging {
	cursor, after := args.find(cursorArguments, "string", "integer", "object"), args.find(afterArguments, "string", "integer")
	offset, number := args.find(offsetArguments, "integer", "number", "string"), args.find(pageArguments, "integer", "number", "string")
	if isTime(after.Schema) {
		after = Field{}
	}
	mover := cmp.Or(cursor.Path, after.Path, offset.Path, number.Path)
	next := reply.facts.find(nextCursors, "string", "integer", "object")
	switch link := reply.nextURL(); {
	case mover == "":
		return nil
	case link.Path != "" && slices.ContainsFunc(args, func(f Field) bool { return f.Path == mover && f.InQuery }):
		return &catalog.Paging{Style: catalog.PagedByURL, Next: link.Path}
	case next.Path != "" && reply.isList:
		return &catalog.Paging{Style: catalog.PagedByCursor, Argument: cmp.Or(args.counterpart(next).Path, mover), Next: next.Path}
	case reply.isList && reply.facts.counterpart(args.at(mover)).Path != "" && isToken(args.at(mover)):
		return &catalog.Paging{Style: catalog.PagedByCursor, Argument: mover, Next: reply.facts.counterpart(args.at(mover)).Path}
	case r.Link:
		return &catalog.Paging{Style: catalog.PagedByLink}
	case !reply.isList:
		return nil
	case after.Path != "" && reply.itemID() != "" && offset.Path == "" && number.Path == "" && (args.find(sizeArguments, "integer", "string", "number").Path != "" || reply.facts.find(moreFlags, "boolean").Path != ""):
		style := catalog.PagedByLast
		if isNumeric(after.Schema) && after.Name != "starting_after" && args.find(beforeArguments, "string", "integer").Path != "" {
			style = catalog.PagedByRange
		}
		return &catalog.Paging{Style: style, Argument: after.Path, Next: reply.itemID()}
	case offset.Path != "":
		return &catalog.Paging{Style: catalog.PagedByOffset, Argument: offset.Path}
	case number.Path != "" && (cursor.Path == "" || reply.facts.find(pageCounts, "integer").Path != ""):
		return &catalog.Paging{Style: catalog.PagedByPage, Argument: number.Path}
	case cursor.Path != "" && usual[cursor.Path] != nil:
		// The document leaves this cursor out of the result, so it is where the API's others are.
		return &catalog.Paging{Style: catalog.PagedByCursor, Argument: cursor.Path, Next: commonest(usual[cursor.Path])}
	}
	return nil
}

func commonest(paths []string) (best string) {
	counts := map[string]int{}
	for _, path := range paths {
		if counts[path]++; counts[path] > counts[best] {
			best = path
		}
	}
	return best
}

// first is the value that a counting argument has when it is left out.
func first(s *schema.Schema, style catalog.PagedBy) int {
	for _, stated := range append(slices.Clone(s.Flat().Default), limit(s, "minimum")) {
		if n, err := strconv.Atoi(fmt.Sprint(stated)); err == nil && (n == 0 || n == 1) {
			return n
		}
	}
	text := strings.ToLower(s.Flat().Description)
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
	}
	if says("1-based", "one-based", "1-indexed") || style == catalog.PagedByPage && !says("0-based", "zero-based", "0-indexed", "zero-indexed", "at 0", "from 0") {
		return 1
	}
	return 0
}

func limit(s *schema.Schema, keyword string) any {
	if s != nil {
		for _, variant := range s.Variants() {
			if stated := variant.Limit(keyword); stated != nil {
				return stated
			}
		}
	}
	return nil
}

func isTime(s *schema.Schema) bool {
	return s != nil && slices.ContainsFunc(s.Variants(), func(v *schema.Schema) bool {
		text := strings.ToLower(v.Description)
		return strings.Contains(v.Format, "date") || strings.Contains(v.Format, "time") || strings.Contains(text, "timestamp") || strings.Contains(text, " date")
	})
}

func isNumeric(s *schema.Schema) bool {
	return slices.ContainsFunc(s.Variants(), func(v *schema.Schema) bool {
		return v.Is("integer") || v.Format == "snowflake" || v.Format == "int64" || v.Format == "uint64"
	})
}

// isToken tells an opaque cursor from a count, which a result may merely echo.
func isToken(f Field) bool {
	return cursorArguments.has(f) || offsetArguments.has(f) && !f.Schema.MayBe("integer") && !f.Schema.MayBe("number")
}
