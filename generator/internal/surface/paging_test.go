package surface_test

import (
	"slices"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const listing = `  /rows:
    get:
      operationId: rows
      parameters: [{name: offset, in: query, schema: {type: integer}}, {name: p, in: query, schema: {type: integer}}]
      responses:
        '200':
          description: Rows.
          headers: {x-left: {schema: {type: integer}}, Set-Cookie: {schema: {type: string}}}
          content: {application/json: {schema: {type: array, items: {}}}}
        '304': {description: Unchanged.}
`

func TestAnOverrideReplacesRecognisedPaging(t *testing.T) {
	for override, want := range map[string]catalog.Paging{
		"title: Rows":                        {Style: catalog.PagedByOffset, Argument: "offset"},
		"paging: {style: page, argument: p}": {Style: catalog.PagedByPage, Argument: "p", First: 1},
		"paging: {style: none}":              {},
	} {
		var got catalog.Paging
		if p := entry(t, mustLoad(t, listing, "overrides: [{operations: rows, "+override+"}]"), "rows").Tool.Paging; p != nil {
			got = *p
		}
		if got != want {
			t.Errorf("%s: got %+v", override, got)
		}
	}
}

func TestPagingThatCannotWorkIsRefused(t *testing.T) {
	_, err := load(t, listing, "overrides: [{operations: rows, paging: {style: cursor, argument: p}}]")
	wantError(t, err, "mcpgen.yaml:", "needs next")
	_, err = load(t, listing, "overrides: [{operations: rows, paging: {style: page, argument: q}}]")
	wantError(t, err, "mcpgen.yaml:", `has no argument "q"`)
}

func TestARequestKnowsItsReplysHeadersAndRedirects(t *testing.T) {
	request := entry(t, mustLoad(t, listing, ""), "rows").Tool.Request
	if !slices.Equal(request.ReplyHeaders, []string{"X-Left"}) || !slices.Equal(request.Redirects, []int{304}) {
		t.Errorf("got %+v", request)
	}
}
