package pipeline_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// told is a result as a client reads it.
type told struct {
	Data      []struct{ ID string }
	Shifted   string `json:"mcp_shifted"`
	Truncated *struct {
		NextStep string `json:"next_step"`
	} `json:"mcp_truncated"`
	Reply struct {
		Status   int
		Headers  map[string]string
		NextPage map[string]any `json:"next_page"`
		Warning  string
	} `json:"mcp_reply"`

	raw *mcp.CallToolResult
}

func tell(t *testing.T, session *mcp.ClientSession, tool string, args map[string]any) (got told) {
	t.Helper()
	var err error
	if got.raw, err = session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args}); err != nil {
		t.Fatal(err)
	}
	for _, block := range got.raw.Content {
		if text := block.(*mcp.TextContent).Text; json.Unmarshal([]byte(text), &got) != nil || got.raw.IsError {
			t.Fatalf("%v gave %s", args, text)
		}
	}
	return got
}

var skipInstruction = regexp.MustCompile(`mcp_skip: (\d+)`)

// following returns the arguments that the result tells its caller to send next, or nil.
func (got told) following(args map[string]any) map[string]any {
	if got.Truncated == nil || !skipInstruction.MatchString(got.Truncated.NextStep) {
		return got.Reply.NextPage
	}
	args = maps.Clone(args)
	args[catalog.SkipArg] = json.Number(skipInstruction.FindStringSubmatch(got.Truncated.NextStep)[1])
	return args
}

func (got told) ids() (ids []string) {
	for _, item := range got.Data {
		ids = append(ids, item.ID)
	}
	return ids
}

func rowsOf(ids []string, width int) string {
	rows := make([]string, len(ids))
	for i, id := range ids {
		n, _ := strconv.Atoi(id)
		rows[i] = fmt.Sprintf(`{"id":%q,"text":%q}`, id, strings.Repeat("x", n*37%width))
	}
	return "[" + strings.Join(rows, ",") + "]"
}

func numbered(count int) (ids []string) {
	for i := range count {
		ids = append(ids, strconv.Itoa(i+1))
	}
	return ids
}

func small(o *servertest.Options) { o.MaxResultBytes = 2000 }

func connect(t *testing.T, h *servertest.Harness) *mcp.ClientSession {
	return shop.Connect(t, h, "stdio", "2025-11-25", nil)
}

// pagedAPI is a list whose pages say where the next one starts in every way at once. A tool's paging chooses one.
type pagedAPI struct {
	sync.Mutex
	style       catalog.PagedBy
	ids         []string
	size, width int
}

func (a *pagedAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.Lock()
	defer a.Unlock()
	var body struct{ Options struct{ At int } }
	_ = json.NewDecoder(r.Body).Decode(&body)
	from, _ := strconv.Atoi(r.URL.Query().Get("at"))
	if from += body.Options.At; a.style == catalog.PagedByPage {
		from = max(from-1, 0) * a.size
	}
	from = min(from, len(a.ids))
	to := min(from+a.size, len(a.ids))
	cursor, link := "null", "null"
	if to < len(a.ids) {
		address := fmt.Sprintf("https://api.invalid/payments?at=%d&filter=%s&key=echoed", to, r.URL.Query().Get("filter"))
		cursor, link = strconv.Itoa(to), strconv.Quote(address)
		if a.style == catalog.PagedByLink {
			w.Header().Set("Link", `</payments?at=0>; rel="first", <`+address+`>; title="a, b"; rel="next"`)
		}
	}
	servertest.Reply(http.StatusOK, fmt.Sprintf(`{"count":%d,"data":%s,"info":{"onward":%s,"uri":%s,"more":%t}}`,
		len(a.ids), rowsOf(a.ids[from:to], a.width), cursor, link, to < len(a.ids)))(w, r)
}

func pagedShop(t *testing.T, api *pagedAPI, paging *catalog.Paging) *servertest.Harness {
	return servertest.Start(t, shop.NewServer(payments.Hooks{}, shop.On("list_payments", func(tool *catalog.Tool) {
		tool.Paging = paging
		tool.Args = []catalog.Arg{
			{Name: "at", In: catalog.InQuery, Schema: `{"type":"string"}`},
			{Name: "back", In: catalog.InQuery, Schema: `{"type":"string"}`},
			{Name: "filter", In: catalog.InQuery, Schema: `{"type":"string"}`},
		}
		if paging != nil && paging.Argument == "options.at" {
			tool.Request = &catalog.Request{Method: http.MethodPost, Path: "/payments", Body: &catalog.Body{MediaType: "application/json", Encoding: catalog.EncodingJSON}}
			tool.Args[0] = catalog.Arg{Name: "options", In: catalog.InField, Schema: `{"type":"object","properties":{"at":{"type":"integer"}}}`}
		}
	})), api.ServeHTTP, small)
}

func TestFollowingAResultsInstructionsGivesEveryItemOnce(t *testing.T) {
	for name, paging := range map[string]*catalog.Paging{
		"cursor":           {Style: catalog.PagedByCursor, Argument: "at", Next: "info.onward"},
		"cursor in a body": {Style: catalog.PagedByCursor, Argument: "options.at", Next: "info.onward", More: "info.more"},
		"last":             {Style: catalog.PagedByLast, Argument: "at", Items: "data", Next: "id", More: "info.more"},
		"last to the end":  {Style: catalog.PagedByLast, Argument: "at", Next: "id"},
		"range":            {Style: catalog.PagedByRange, Argument: "at", Before: "back", Next: "id"},
		"offset":           {Style: catalog.PagedByOffset, Argument: "at", Total: "count"},
		"offset in a body": {Style: catalog.PagedByOffset, Argument: "options.at"},
		"page":             {Style: catalog.PagedByPage, Argument: "at", Total: "count", First: 1},
		"url":              {Style: catalog.PagedByURL, Next: "info.uri"},
		"link":             {Style: catalog.PagedByLink},
	} {
		t.Run(name, func(t *testing.T) {
			api := &pagedAPI{style: paging.Style}
			session := connect(t, pagedShop(t, api, paging))
			for seed := range uint64(12) {
				random := rand.New(rand.NewPCG(seed, 1))
				want := numbered(random.IntN(70))
				api.Lock()
				api.ids, api.size, api.width = want, 2+random.IntN(40), 1+random.IntN(400)
				api.Unlock()
				args := map[string]any{"filter": "f" + strconv.Itoa(int(seed))}
				if seed%3 == 0 {
					args[catalog.FieldsArg] = []string{"data.id", "data.text"}
				}
				var ids []string
				for calls := 0; args != nil; calls++ {
					got := tell(t, session, "list_payments", args)
					if calls > len(want)+1 || got.Shifted != "" || got.Truncated != nil && got.Reply.NextPage != nil || args["filter"] == nil {
						t.Fatalf("seed %d: %v gave %+v", seed, args, got)
					}
					ids, args = append(ids, got.ids()...), got.following(args)
				}
				if !slices.Equal(ids, want) {
					t.Fatalf("seed %d: got %v of %d items", seed, ids, len(want))
				}
			}
		})
	}
}

func TestAListThatShiftsBetweenPartsSaysSo(t *testing.T) {
	for name, c := range map[string]struct {
		change func(ids []string, had int) []string
		whole  bool
	}{
		"an earlier item goes": {func(ids []string, _ int) []string { return ids[1:] }, true},
		"an item comes first":  {func(ids []string, _ int) []string { return append([]string{"99"}, ids...) }, true},
		"the last one goes":    {func(ids []string, had int) []string { return slices.Delete(ids, had-1, had) }, false},
	} {
		api := &pagedAPI{ids: numbered(40), size: 100, width: 200}
		session := connect(t, pagedShop(t, api, nil))
		first := tell(t, session, "list_payments", map[string]any{})
		api.Lock()
		api.ids = c.change(api.ids, len(first.Data))
		api.Unlock()
		ids, warnings := first.ids(), 0
		for args := first.following(map[string]any{}); args != nil; {
			got := tell(t, session, "list_payments", args)
			if got.Shifted != "" {
				warnings++
			}
			ids, args = append(ids, got.ids()...), got.following(args)
		}
		if warnings != 1 || slices.Equal(ids, numbered(40)) != c.whole {
			t.Errorf("%s: %d warnings, and %v", name, warnings, ids)
		}
	}
}

func TestTheRestOfAWriteIsReadWithoutSending(t *testing.T) {
	api := shop.OnWrite(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "/batches/1")
		servertest.Reply(http.StatusMultiStatus, `{"data":`+rowsOf(numbered(50), 200)+`}`)(w, r)
	})
	h := shop.Start(t, api, small)
	confirming, _ := shop.Approve(t, h, "refund_payment", shop.Refund, "k1")
	session := connect(t, h)
	for _, c := range [][2]string{
		{"refund_payment", confirming}, {"annotate_payment", `{"id":"pay_1","idempotency_key":"k2"}`}, {"annotate_payment", `{"id":"pay_2"}`},
	} {
		var args map[string]any
		_ = json.Unmarshal([]byte(c[1]), &args)
		early, _ := h.Call(c[0], string(catalog.JSON(c[1]).With(`"mcp_skip":3`)))
		shop.WantCode(t, early, "invalid_input")
		var ids []string
		for args != nil {
			got := tell(t, session, c[0], args)
			if got.Reply.Status != http.StatusMultiStatus || got.Reply.Headers["Location"] != "/batches/1" {
				t.Fatalf("%v gave %+v", args, got)
			}
			ids, args = append(ids, got.ids()...), got.following(args)
		}
		if sent := shop.Writes(h); len(sent) != 1 || !slices.Equal(ids, numbered(50)) {
			t.Errorf("%s: %d writes, and %v", c[1], len(sent), ids)
		}
	}
}

func TestHeadersAreRedactedBoundedAndInBothForms(t *testing.T) {
	const key = "sk_live_0123456789"
	server := shop.NewServer(payments.Hooks{}, shop.On("get_payment", func(tool *catalog.Tool) {
		request := *tool.Request
		request.ReplyHeaders = []string{"X-Auth-Token", "X-Huge", "X-Left"}
		tool.Request, tool.Output = &request, &catalog.Output{Schema: `{"type":"object"}`, Strict: `{"type":"object"}`}
	}))
	h := servertest.Start(t, server, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/payments/plain" {
			maps.Copy(w.Header(), http.Header{
				"Etag": {`"r1"`}, "Location": {"/a/" + key}, "X-Auth-Token": {"opaque"}, "X-Huge": {strings.Repeat("x", 9000)}, "X-Left": {"9"}, "X-Other": {"no"},
			})
		}
		shop.API(w, r)
	}, func(o *servertest.Options) { o.APIKey = key })
	session := connect(t, h)
	got := tell(t, session, "get_payment", map[string]any{"id": "pay_1"})
	location := got.Reply.Headers["Location"]
	want := map[string]string{"Etag": `"r1"`, "Location": location, "X-Auth-Token": "[redacted]", "X-Huge": "[left out: 9000 bytes]", "X-Left": "9"}
	structured, _ := json.Marshal(got.raw.StructuredContent)
	if !maps.Equal(got.Reply.Headers, want) || !strings.HasPrefix(location, "/a/[redacted]") || shop.Field(t, string(structured), "mcp_reply.headers.X-Left") != "9" {
		t.Errorf("got %v and %s", got.Reply, structured)
	}
	if first := got.raw.Content[0].(*mcp.TextContent).Text; strings.Contains(first, "mcp_reply") {
		t.Errorf("the first block is not the body: %s", first)
	}
	if plain := tell(t, session, "get_payment", map[string]any{"id": "plain"}); len(plain.raw.Content) != 1 {
		t.Errorf("a plain reply has %d blocks", len(plain.raw.Content))
	}
}

func TestAPagerReadsEveryPage(t *testing.T) {
	paging := &catalog.Paging{Style: catalog.PagedByCursor, Argument: "at", Next: "info.onward"}
	h := pagedShop(t, &pagedAPI{ids: numbered(25), size: 10, width: 900}, paging)
	var ids []string
	for pager := h.Client().Pages("list_payments", struct{}{}); pager.More(); {
		var page struct {
			Data []struct {
				ID string `json:"id"`
			} `json:"data"`
		}
		if err := pager.Next(t.Context(), &page); err != nil {
			t.Fatal(err)
		}
		for _, item := range page.Data {
			ids = append(ids, item.ID)
		}
	}
	if !slices.Equal(ids, numbered(25)) {
		t.Errorf("got %v", ids)
	}
}

func TestTheTypedIteratorEndsAtARepeatedCursor(t *testing.T) {
	server := shop.NewServer(payments.Hooks{}, shop.On("list_payments", func(tool *catalog.Tool) {
		tool.Paging = &catalog.Paging{Style: catalog.PagedByCursor, Argument: "at", Next: "onward"}
		tool.Args = []catalog.Arg{{Name: "at", In: catalog.InQuery, Schema: `{"type":"string"}`}}
	}))
	h := servertest.Start(t, server, func(w http.ResponseWriter, r *http.Request) {
		onward := map[string]string{"": "a", "a": "b", "b": "a"}[r.URL.Query().Get("at")]
		servertest.Reply(http.StatusOK, `{"data":[],"onward":"`+onward+`"}`)(w, r)
	})
	var failed []bool
	for _, err := range (payments.Client{Client: h.Client()}).ListPaymentsPages(t.Context(), payments.ListPaymentsArgs{}) {
		failed = append(failed, err != nil)
	}
	if !slices.Equal(failed, []bool{false, false, false, true}) || len(h.Requests()) != 3 {
		t.Errorf("got %v", failed)
	}
}
