package paging

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// object makes a schema of words such as meta.next:string. The type "list" is a list of records.
func object(words string) *schema.Schema {
	root := schema.Of("object")
	for word := range strings.FieldsSeq(words) {
		path, kind, _ := strings.Cut(word, ":")
		at := root
		for name := range strings.SplitSeq(path, ".") {
			if at.Property(name) == nil {
				at.Properties = append(at.Properties, schema.Property{Name: name, Schema: schema.Of("object")})
			}
			at = at.Property(name)
		}
		switch at.Types[0] = kind; kind {
		case "list":
			at.Types[0], at.Items = "array", object("id:string")
		case "uri", "date-time":
			at.Types[0], at.Format = "string", kind
		}
	}
	return root
}

func read(arguments, result string) Read {
	r := Read{Result: object(result)}
	for _, p := range object(arguments).Properties {
		r.Arguments = append(r.Arguments, Field{Path: p.Name, Name: p.Name, Schema: p.Schema, InQuery: true})
	}
	return r
}

func TestRecognise(t *testing.T) {
	for _, c := range []struct {
		arguments, result string
		want              catalog.Paging
	}{
		{"after:string before:string", "data:list page_info.end_cursor:string page_info.has_next_page:boolean",
			catalog.Paging{Style: "cursor", Argument: "after", Before: "before", Items: "data", Next: "page_info.end_cursor", More: "page_info.has_next_page"}},
		{"pageToken:string", "files:list errors:list nextPageToken:string", catalog.Paging{Style: "cursor", Argument: "pageToken", Items: "files", Next: "nextPageToken"}},
		{"offset:string", "records:list offset:string", catalog.Paging{Style: "cursor", Argument: "offset", Items: "records", Next: "offset"}},
		{"starting_after:string", "data:list has_more:boolean", catalog.Paging{Style: "last", Argument: "starting_after", Items: "data", Next: "id", More: "has_more"}},
		{"options.offset:integer", "rows:list offset:integer total:integer", catalog.Paging{Style: "offset", Argument: "options.offset", Items: "rows", Total: "total"}},
		{"page.number:integer", "data:list meta.total_pages:integer", catalog.Paging{Style: "page", Argument: "page.number", Items: "data", Pages: "meta.total_pages", First: 1}},
		{"page:integer", "results:list next:uri", catalog.Paging{Style: "url", Items: "results", Next: "next"}},
		{"after:date-time limit:integer", "events:list", catalog.Paging{}},
		{"page:integer", "id:string text:string", catalog.Paging{}},
		{"limit:integer", "data:list next_cursor:string", catalog.Paging{}},
	} {
		var got catalog.Paging
		if found := Recognise([]Read{read(c.arguments, c.result)})[0]; found != nil {
			got = *found
		}
		if got != c.want {
			t.Errorf("%s and %s: got %+v", c.arguments, c.result, got)
		}
	}
}

func TestAnUndescribedCursorIsWhereTheOthersAre(t *testing.T) {
	found := Recognise([]Read{read("cursor:string", "users:list"), read("cursor:string", "teams:list meta.next_cursor:string")})
	if found[0] == nil || found[0].Next != "meta.next_cursor" {
		t.Errorf("got %+v", found[0])
	}
}
