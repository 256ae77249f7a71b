package page_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/result/page"
)

func TestNext(t *testing.T) {
	const obstacle, end = "obstacle", "end"
	args := []catalog.Arg{
		{Name: "after", In: catalog.InQuery, Schema: `{"type":"string"}`},
		{Name: "before", In: catalog.InQuery, Schema: `{"type":"string"}`},
		{Name: "n", Wire: "$n", In: catalog.InQuery, Schema: `{"anyOf":[{"type":"integer"},{"type":"null"}]}`},
		{Name: "limit", In: catalog.InQuery, Schema: `{"type":"integer"}`},
		{Name: "page", In: catalog.InQuery, Schema: `{"type":"object","properties":{"number":{"type":"integer"}}}`},
	}
	relay := &catalog.Paging{Style: catalog.PagedByCursor, Argument: "after", Before: "before", Next: "info.end", More: "info.more"}
	bounded := &catalog.Paging{Style: catalog.PagedByRange, Argument: "after", Before: "before", Next: "id"}
	offset := &catalog.Paging{Style: catalog.PagedByOffset, Argument: "n", Size: "limit"}
	pages := &catalog.Paging{Style: catalog.PagedByPage, Argument: "n", Pages: "pages", First: 1}
	odata := &catalog.Paging{Style: catalog.PagedByURL, Next: "@odata.nextLink"}
	for _, c := range []struct {
		paging                  *catalog.Paging
		given, body, link, want string
	}{
		{relay, `{"limit":2}`, `{"data":[1],"info":{"end":"c","more":true}}`, "", `{"after":"c","limit":2}`},
		{relay, `{}`, `{"data":[1],"info":{"end":"c","more":false}}`, "", end},
		{relay, `{"after":"c"}`, `{"data":[],"info":{"end":"c"}}`, "", end},
		{relay, `{"after":"c"}`, `{"data":[1],"info":{"end":"c","more":true}}`, "", obstacle},
		{relay, `{"before":"b"}`, `{"data":[1],"info":{"end":"c","more":true}}`, "", obstacle},
		{relay, `{}`, `{"data":[1],"info":{"end":"[redacted]"}}`, "", obstacle},
		{bounded, `{}`, `[{"id":"10"},{"id":"9"}]`, "", `{"before":"9"}`},
		{bounded, `{"after":"8"}`, `[{"id":"10"},{"id":"9"}]`, "", `{"after":"10"}`},
		{offset, `{"n":4,"limit":2}`, `[1,2]`, "", `{"limit":2,"n":6}`},
		{offset, `{"limit":3}`, `[1,2]`, "", end},
		{pages, `{}`, `{"rows":[1],"pages":2}`, "", `{"n":2}`},
		{pages, `{"n":2}`, `{"rows":[1],"pages":2}`, "", end},
		{odata, `{}`, `{"value":[],"@odata.nextLink":"https://other.invalid/x?%24n=20&sig=1"}`, "", `{"n":20}`},
		{odata, `{}`, `{"value":[],"@odata.nextLink":"/x?limit=5&$skiptoken=a"}`, "", obstacle},
		{odata, `{}`, `{"value":[],"@odata.nextLink":"/x/page/2"}`, "", obstacle},
		{nil, `{}`, `[]`, `</x?page%5Bnumber%5D=2>; rel=next`, `{"page":{"number":2}}`},
		{nil, `{}`, `[]`, `</x?after=a>; rel="prev", </x?after=b,c>; rel="last next"`, `{"after":"b,c"}`},
		{nil, `{}`, `[]`, `</x?after=a>; rel="next-archive"`, end},
	} {
		given, _ := value.Decode([]byte(c.given))
		reply := result.Result{MediaType: result.JSON, Body: []byte(c.body), Head: result.Head{Headers: map[string]string{"Link": c.link}}}
		next := page.Next(page.Call{Tool: &catalog.Tool{Args: args, Paging: c.paging}, Given: given.(value.Object), Target: "/x"}, reply)
		got := end
		if next.Arguments != nil {
			got = string(value.Append(nil, next.Arguments))
		} else if strings.Contains(next.Obstacle, "incomplete") {
			got = obstacle
		}
		if got != c.want {
			t.Errorf("%s after %s %s: got %s, want %s", c.given, c.body, c.link, got, c.want)
		}
	}
}
