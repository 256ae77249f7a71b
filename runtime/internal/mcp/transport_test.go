package mcp_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func TestEveryRevisionOnBothTransports(t *testing.T) {
	for _, over := range []string{"stdio", "http"} {
		for _, revision := range mcp.SupportedProtocolVersions() {
			t.Run(over+"/"+revision, func(t *testing.T) {
				h := shop.Start(t, shop.API)
				session := shop.Connect(t, h, over, revision, nil)
				list, err := session.ListTools(t.Context(), nil)
				if err != nil || len(list.Tools) != len(payments.Catalog.Tools) || list.TTLMs != 300_000 || list.CacheScope != "private" {
					t.Fatalf("list: %+v, %v", list, err)
				}
				if got := shop.CallOver(t, session, "get_payment", `{"id":"pay_1"}`); got != shop.Payment {
					t.Errorf("read: %s", got)
				}
				token := shop.Field(t, shop.CallOver(t, session, "refund_payment", shop.Refund), catalog.TokenArg)
				if sent := shop.Writes(h); sent != nil {
					t.Fatalf("sent before confirmation: %v", sent[0])
				}
				confirming := shop.With(shop.Refund, catalog.TokenArg, token, catalog.KeyArg, "k")
				first, again := shop.CallOver(t, session, "refund_payment", confirming), shop.CallOver(t, session, "refund_payment", confirming)
				if shop.Field(t, first, "mcp_replayed") != "" || shop.Field(t, again, "mcp_replayed") != "true" || shop.Field(t, again, "refund_id") != "re_1" || len(shop.Writes(h)) != 1 {
					t.Errorf("confirm: %s, then %s", first, again)
				}
			})
		}
	}
}

// The Accept header */* is one that only the SDK understands, so it chooses the handler.
func TestThinHandlerAnswersAsTheSDKDoes(t *testing.T) {
	h := servertest.Start(t, shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) {
		if tool.Name == "list_payments" {
			tool.Output = &catalog.Output{Schema: `{"type":"object"}`, Strict: `{}`}
		}
	}), func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/payments/png":
			w.Header().Set("Content-Type", "image/png")
			_, _ = w.Write([]byte{0x89, 'P', 'N', 'G', 0})
		case "/payments/zip":
			_, _ = w.Write([]byte{'P', 'K', 3, 4, 0})
		case "/payments/gone":
			servertest.Reply(http.StatusNotFound, `{"message":"no <such> payment"}`)(w, r)
		default:
			servertest.Reply(http.StatusOK, `{"big":9007199254740993,"text":"é\u2028<\"\\"}`)(w, r)
		}
	})
	calls := [][2]string{
		{"", ""}, {"get_payment", `{"id":"pay_1"}`}, {"get_payment", `{"id":"png"}`}, {"get_payment", `{"id":"zip"}`}, {"get_payment", `{"id":"gone"}`},
		{"get_payment", `{"id":7}`}, {"get_payment", `[]`}, {"list_payments", `null`}, {"no_such_tool", `{}`},
	}
	for _, revision := range mcp.SupportedProtocolVersions() {
		for _, c := range calls {
			method, params := "tools/list", catalog.JSON("{}")
			if c[0] != "" {
				method, params = "tools/call", catalog.JSON(fmt.Sprintf(`{"name":%q,"arguments":%s}`, c[0], c[1]))
			}
			if revision >= "2026-07-28" {
				params = params.With(`"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`)
			}
			ask := func(accept string) (answer any, thin bool) {
				r := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(fmt.Sprintf(`{"jsonrpc":"2.0","id":"a","method":%q,"params":%s}`, method, params)))
				r.Header = http.Header{
					"Accept": {accept}, "Content-Type": {"application/json"},
					"Mcp-Protocol-Version": {revision}, "Mcp-Method": {method}, "Mcp-Name": {c[0]},
				}
				w := httptest.NewRecorder()
				h.ServeHTTP(w, r)
				answer, err := value.Decode(w.Body.Bytes())
				if err != nil || w.Code != http.StatusOK {
					t.Fatalf("%s %v: %d %s", revision, c, w.Code, w.Body)
				}
				return answer, w.Header().Get("Content-Length") != ""
			}
			thin, wasThin := ask("application/json, text/event-stream")
			sdk, sdkWasThin := ask("*/*")
			if !wasThin || sdkWasThin {
				t.Fatalf("%s %v: the requests did not reach one handler each", revision, c)
			}
			if !value.Equal(thin, sdk) {
				t.Errorf("%s %v:\nthin %s\n sdk %s", revision, c, value.Append(nil, thin), value.Append(nil, sdk))
			}
		}
	}
}

func converse(t *testing.T, h *servertest.Harness, lines ...string) string {
	t.Helper()
	var out bytes.Buffer
	if err := h.ServeStdio(t.Context(), strings.NewReader(strings.Join(lines, "\r\n")), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

const hello = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`

func TestStdioOutlivesBadLinesAndAnswersAllBeforeItEnds(t *testing.T) {
	read := `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"get_payment","arguments":{"id":%q}}}`
	out := converse(t, shop.Start(t, shop.API, func(o *servertest.Options) { o.MaxRequestBytes = 2000 }), hello, "", "not json", `{"id":1}`, fmt.Sprintf(read, 2, strings.Repeat("x", 3000)),
		`[{"jsonrpc":"2.0","id":3,"method":"ping"},{"jsonrpc":"2.0","method":"notifications/initialized"},`+fmt.Sprintf(read, 4, "a")+`]`,
		`{"jsonrpc":"2.0","id":5,"method":"tasks/list"}`, fmt.Sprintf(read, 6, "a"))
	for _, want := range []string{
		`"id":0,"result"`, `"id":null,"error":{"code":-32700`, `"id":1,"error":{"code":-32600`, `"id":2,"error":{"code":-32600,"message":"the message is longer than 2000`,
		`"id":3,"result"`, `"id":4,"result"`, `"id":5,"error":{"code":-32601`, `"id":6,"result"`,
	} {
		if !strings.Contains(out, want) {
			t.Errorf("no %s in\n%s", want, out)
		}
	}
	if lines := strings.Count(out, "\n"); lines != 7 {
		t.Errorf("%d lines, want 7 with the batch on one:\n%s", lines, out)
	}
}

func TestACancelledWriteIsSeenThroughAndStored(t *testing.T) {
	for _, over := range []string{"stdio", "http"} {
		t.Run(over, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			var aborted atomic.Bool
			h := shop.Start(t, shop.OnWrite(func(w http.ResponseWriter, r *http.Request) {
				cancel()
				select {
				case <-r.Context().Done():
					aborted.Store(true)
				case <-time.After(100 * time.Millisecond):
				}
				shop.API(w, r)
			}))
			confirming, _ := shop.Approve(t, h, "refund_payment", shop.Refund, "k")
			args, _ := value.Decode([]byte(confirming))
			if _, err := shop.Connect(t, h, over, "2026-07-28", nil).CallTool(ctx, &mcp.CallToolParams{Name: "refund_payment", Arguments: args}); err == nil {
				t.Fatal("the call was not cancelled")
			}
			if text, _ := h.Call("refund_payment", confirming); shop.Field(t, text, "mcp_replayed") != "true" || aborted.Load() || len(shop.Writes(h)) != 1 {
				t.Errorf("aborted %v; the retry gave %s", aborted.Load(), text)
			}
		})
	}
}

func TestProgressReachesTheClient(t *testing.T) {
	for _, over := range []string{"stdio", "http"} {
		t.Run(over, func(t *testing.T) {
			s, heard := payments.New(payments.Hooks{}), make(chan float64, 2)
			call.AddTool(s, catalog.Tool{Name: "scan", Safety: catalog.Safety{Effect: catalog.EffectRead}}, func(ctx context.Context, _ struct{}) (string, error) {
				call.Progress(ctx, 1, 2, "half")
				call.Progress(ctx, 2, 2, "all")
				return "done", nil
			})
			session := shop.Connect(t, servertest.Start(t, s, nil), over, "2025-11-25", &mcp.ClientOptions{
				ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { heard <- r.Params.Progress },
			})
			params := &mcp.CallToolParams{Name: "scan"}
			params.SetProgressToken("p")
			if _, err := session.CallTool(t.Context(), params); err != nil {
				t.Fatal(err)
			}
			if first, second := <-heard, <-heard; first != 1 || second != 2 {
				t.Errorf("heard %v and %v", first, second)
			}
		})
	}
}

func FuzzStdio(f *testing.F) {
	f.Add(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"list_payments","arguments":{"limit":1e-9999999}}}`)
	f.Add(`[{"jsonrpc":"2.0","id":1,"method":"ping"},{"jsonrpc":"2.0","id":1,"method":"ping"},7]`)
	f.Add(`{"jsonrpc":"2.0","id":1.5,"method":"tools/list","params":{"cursor":"x"}}`)
	f.Add(`{"jsonrpc":"2.0","id":9,"result":{}}`)
	f.Fuzz(func(t *testing.T, line string) {
		out := converse(t, shop.Start(t, shop.API), hello, line, `{"jsonrpc":"2.0","id":"last","method":"tools/list"}`)
		for answer := range strings.Lines(out) {
			if _, err := value.Decode([]byte(answer)); err != nil {
				t.Errorf("not JSON: %q", answer)
			}
		}
		if !strings.Contains(out, `"id":"last","result"`) {
			t.Errorf("the session did not go on:\n%s", out)
		}
	})
}
