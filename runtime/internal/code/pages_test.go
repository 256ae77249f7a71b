package code

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
)

func pagedBy(paging *catalog.Paging) func(*catalog.Tool) {
	return shop.On("list_payments", func(t *catalog.Tool) {
		t.Paging, t.Args = paging, []catalog.Arg{{Name: "at", In: catalog.InQuery, Schema: `{"type":"string"}`}}
	})
}

var byCursor = &catalog.Paging{Style: catalog.PagedByCursor, Argument: "at", Items: "data", Next: "onward", More: "more"}

const everyItem = "const all = []\nfor await (const item of api.list_payments.all()) { all.push(item); console.log(item) }\nreturn all"

func TestAListIsFollowedToItsEndOrThrows(t *testing.T) {
	w := newWorld(t, approval.Token, pagedBy(byCursor))
	for second, want := range map[listReply]string{
		{body: "{\n \"data\": [\n2,\n9007199254740993]}"}: `"result":[1,2,9007199254740993]`,
		{body: `{"data":null}`}:                           `"result":[1]`,
		{body: `{"onward":"b"}`}:                          `"result":[1,3]`,
		{body: `{"data":[2],"more":true}`}:                "line 2: Error: list_payments: This list may be incomplete: the API says that there is more",
		{body: `{"data":[2],"more":true,"onward":"a"}`}:   "may be incomplete",
		{body: `{"data":[2],"onward":"round"}`}:           `led back to a page that it has given.","details":{"logs":["1","2","4"]}`,
		{body: `{"ok":false}`}:                            "line 2: Error: list_payments answered without its list",
		{body: `{"data":[2]}`, status: 202}:               "a page came with status 202",
		{body: `{}`, status: 404}:                         "line 2: Error: ",
	} {
		w.set(func() {
			w.pages = map[string]listReply{"": {body: `{"data":[1],"onward":"a"}`}, "a": second, "b": {body: `{"data":[3]}`}, "round": {body: `{"data":[4],"onward":"a"}`}}
		})
		if got := w.script(everyItem); !strings.Contains(got, want) || strings.Contains(got, "caveats") {
			t.Errorf("%+v gave %s", second, got)
		}
	}
}

func TestALinkHeaderPagesAListThatItsDocumentDoesNot(t *testing.T) {
	w := newWorld(t, approval.Token, pagedBy(nil))
	w.set(func() {
		w.pages = map[string]listReply{"": {body: `[1]`, link: `</payments?at=a>; rel="next"`}, "a": {body: `[2]`}}
	})
	for code, want := range map[string]string{
		everyItem: `"result":[1,2]`,
		`for await (const item of api.list_payments.all({at: "a"})) {}`:                              "not known to be a paged list",
		`const r = await api.list_payments.reply(); return [r.body, r.next_page, r.headers.Link[0]]`: `"result":[[1],{"at":"a"},"<"]}`,
	} {
		if got := w.script(code); !strings.Contains(got, want) {
			t.Errorf("%s gave %s", code, got)
		}
	}
}

func TestTheModelIsToldWhatAPlainReadSaidBesideItsBody(t *testing.T) {
	w := newWorld(t, approval.Token, pagedBy(byCursor))
	w.set(func() {
		w.pages = map[string]listReply{
			"": {body: `{"data":[1],"onward":"a"}`}, "a": {body: `{"data":[2]}`}, "stuck": {body: `{"data":[],"more":true}`}, "part": {body: `{"data":[]}`, status: 206},
		}
	})
	for code, want := range map[string]string{
		`await api.list_payments()`: "more pages than the script read", `await api.list_payments({at: "stuck"})`: "may be incomplete",
		`await api.list_payments({at: "part"})`: "status 206", `await api.list_payments({at: (await api.list_payments()).onward})`: "",
	} {
		if got := shop.Field(t, w.script(code), "caveats"); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s gave %q", code, got)
		}
	}
}
