package builtins

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result/page"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

const (
	maxHits  = 50
	maxPages = 5
)

// records implements the search and fetch tools, in the shapes that ChatGPT requires.
type records struct {
	tools *toolset.Directory
	kinds []catalog.Record
}

func (s Server) recordTools() []*toolset.Tool {
	r := records{s.Tools, s.Catalog.Builtins.Records}
	var types []string
	for _, kind := range r.kinds {
		if kind.List != "" {
			types = append(types, kind.Type)
		}
	}
	text := func(name string) []catalog.Arg {
		return []catalog.Arg{{Name: name, In: catalog.InField, Required: true, Schema: `{"type":"string"}`}}
	}
	find := newTool(catalog.Tool{
		Name: catalog.FindTool, Title: "Search records", Safety: reads, Args: text("query"),
		Description: "Finds records whose id or title contains the query. It looks through: " + strings.Join(types, ", ") + ".",
	}, r.search)
	fetch := newTool(catalog.Tool{
		Name: catalog.FetchTool, Title: "Fetch a record", Safety: reads, Args: text("id"),
		Description: "Returns the whole record for an id, such as one that search found.",
	}, r.fetch)
	find.Structured, fetch.Structured = true, true
	return []*toolset.Tool{find, fetch}
}

type hit struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Text  string `json:"text,omitzero"`
	URL   string `json:"url"`
}

type hits struct {
	Results []hit `json:"results"`
	// Incomplete says what was not searched, so that no results is never a false answer.
	Incomplete []string `json:"incomplete,omitempty"`
}

type query struct {
	Query string `json:"query"`
}

func (r records) search(ctx context.Context, q query) (all hits, err error) {
	kinds := slices.DeleteFunc(slices.Clone(r.kinds), func(kind catalog.Record) bool {
		_, err := r.tools.Find(call.CallerOf(ctx), kind.List)
		return err != nil
	})
	found, failures := make([]hits, len(kinds)), make([]error, len(kinds))
	var searching sync.WaitGroup
	for i := range kinds {
		searching.Go(func() {
			found[i], failures[i] = searchKind(ctx, &kinds[i], r.tools.Get(kinds[i].List).Tool, strings.ToLower(strings.TrimSpace(q.Query)))
		})
	}
	searching.Wait()
	if len(kinds) > 0 && !slices.Contains(failures, nil) {
		return all, errors.Join(failures...)
	}
	for i, some := range found {
		all.Results, all.Incomplete = append(all.Results, some.Results...), append(all.Incomplete, some.Incomplete...)
		if failures[i] != nil {
			all.Incomplete = append(all.Incomplete, kinds[i].List+" failed: "+fault.From(failures[i]).Error())
		}
	}
	if len(all.Results) > maxHits {
		all.Results, all.Incomplete = all.Results[:maxHits], append(all.Incomplete, "there are more matches; narrow the query")
	}
	return all, nil
}

func searchKind(ctx context.Context, kind *catalog.Record, list *catalog.Tool, query string) (found hits, err error) {
	pager := (call.Client{}).Pages(kind.List, value.Object{})
	for read := 0; pager.More() && len(found.Results) <= maxHits; read++ {
		if read == maxPages {
			found.Incomplete = []string{"only the first pages of " + kind.List + " were searched; use that tool's own filters for the rest"}
			break
		}
		var result call.Result
		if err := pager.Next(ctx, &result); err != nil {
			return found, err
		}
		if kind.Items == "" && list.Paging != nil && result.MediaType == "application/json" {
			result.Body = page.Items(list.Paging, result.Body)
		}
		listed, _ := value.Decode(result.Body)
		for _, row := range value.At(listed, kind.Items) {
			id := textAt(row, "id")
			title := cmp.Or(textAt(row, kind.Titles...), id)
			if id != "" && strings.Contains(strings.ToLower(id+" "+title), query) {
				found.Results = append(found.Results, hit{ID: id, Title: title + " (" + kind.Type + ")", URL: link(kind, id)})
			}
		}
	}
	return found, nil
}

// textAt returns the text at the first of the paths that has any.
func textAt(v any, paths ...string) string {
	for _, path := range paths {
		for _, found := range value.At(v, path) {
			switch found := found.(type) {
			case string:
				if found != "" {
					return found
				}
			case json.Number:
				return string(found)
			}
		}
	}
	return ""
}

func link(kind *catalog.Record, id string) string {
	return strings.ReplaceAll(kind.URL, "{id}", url.PathEscape(id))
}

type reference struct {
	ID string `json:"id"`
}

func (r records) fetch(ctx context.Context, wanted reference) (hit, error) {
	var known []string
	for i := range r.kinds {
		kind := &r.kinds[i]
		get, err := r.tools.Find(call.CallerOf(ctx), kind.Get)
		if err != nil {
			continue
		}
		known = append(known, kind.Prefixes...)
		if kind.Prefixes != nil && !slices.ContainsFunc(kind.Prefixes, func(prefix string) bool { return strings.HasPrefix(wanted.ID, prefix) }) {
			continue
		}
		// The generator has checked that the tool has one path argument.
		arg := get.Args[slices.IndexFunc(get.Args, func(a catalog.Arg) bool { return a.In == catalog.InPath && a.Fixed == "" })]
		var result call.Result
		err = (call.Client{}).Call(ctx, get.Name, value.Object{arg.Name: wanted.ID}, "", &result)
		return hit{ID: wanted.ID, Title: wanted.ID, Text: string(result.Body), URL: link(kind, wanted.ID)}, err
	}
	return hit{}, fault.Invalid("$.id: must start with one of %q", known)
}
