//go:build interop

package interop

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func whopMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// whopRun runs a program at the root of the repository.
func whopRun(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = "../.."
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

// whopRequest is what the API can tell apart: the order of query parameters and of JSON members is not.
type whopRequest struct {
	Method, Path, Query, Authorization, Version, ContentType string
	Body                                                     any
}

// whopMock sends each request that it gets to the channel.
func whopMock(t *testing.T) (url string, received chan whopRequest) {
	received = make(chan whopRequest, 100)
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen := whopRequest{
			r.Method, r.URL.EscapedPath(), r.URL.Query().Encode(),
			r.Header.Get("Authorization"), r.Header.Get("Api-Version-Date"), r.Header.Get("Content-Type"), nil,
		}
		_ = json.NewDecoder(r.Body).Decode(&seen.Body) // many have none
		received <- seen
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"data":[],"page_info":{}}`)
	}))
	t.Cleanup(mock.Close)
	return mock.URL + "/api/v1", received
}

func whopConnect(t *testing.T, program, backend string) *mcp.ClientSession {
	t.Helper()
	command := exec.Command(filepath.Join("../..", program), "--profile", "admin", "--backend-url", backend, "--state-dir", t.TempDir())
	command.Env = []string{"WHOP_API_KEY=the-api-key", "WHOP_MCP_SERVER_APPROVAL=token"}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "interop"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	whopMust(t, err)
	t.Cleanup(func() { _ = session.Close() })
	return session
}

// whopCall makes a call, approving it if need be, and returns the request that it causes.
func whopCall(t *testing.T, session *mcp.ClientSession, received chan whopRequest, tool string, given map[string]any) whopRequest {
	t.Helper()
	args := map[string]any{"intent": "compare", "intent_id": "3f2b8c1e-7d4a-4b6f-9a21-5c0e8d7f6a13"}
	maps.Copy(args, given)
	for {
		for len(received) > 0 { // the read that filled in a preview
			<-received
		}
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
		whopMust(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		var preview struct {
			Token string `json:"mcp_confirmation_token"`
		}
		if result.IsError || json.Unmarshal([]byte(text), &preview) != nil || preview.Token == "" && len(received) != 1 {
			t.Fatalf("%s sent %d requests and answered %s", tool, len(received), text)
		}
		if preview.Token == "" {
			return <-received
		}
		args["mcp_confirmation_token"], args["idempotency_key"] = preview.Token, tool
	}
}

func TestWhopsSDKAndOurServerSendTheSameRequests(t *testing.T) {
	const project = "build/whop-sdk"
	whopMust(t, os.RemoveAll(filepath.Join("../..", project)))
	whopMust(t, os.CopyFS(filepath.Join("../..", project), os.DirFS("testdata/whop")))
	whopRun(t, "npm", "ci", "--prefix", project, "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
	whopRun(t, "go", "build", "-o", project+"/whop-mcp", "./cmd/whop-mcp")
	var calls []struct {
		Tool, ID string
		Params   map[string]any
		// KeyField is where in the body our server puts an idempotency key, which the SDK leaves to its caller.
		KeyField string
	}
	text, err := os.ReadFile("testdata/whop/calls.json")
	whopMust(t, err)
	whopMust(t, json.Unmarshal(text, &calls))

	url, fromSDK := whopMock(t)
	whopRun(t, "node", project+"/send.js", url, "the-api-key", "2025-01-01")
	if len(calls) < 20 || len(fromSDK) != len(calls) {
		t.Fatalf("the SDK sent %d requests for %d calls", len(fromSDK), len(calls))
	}
	url, fromOurs := whopMock(t)
	session := whopConnect(t, project+"/whop-mcp", url)
	for _, c := range calls {
		want := <-fromSDK
		t.Run(c.Tool, func(t *testing.T) {
			args := map[string]any{}
			if maps.Copy(args, c.Params); c.ID != "" {
				args["id"] = c.ID
			}
			got := whopCall(t, session, fromOurs, c.Tool, args)
			if body, _ := got.Body.(map[string]any); c.KeyField != "" {
				if key, _ := body[c.KeyField].(string); key == "" {
					t.Errorf("ours sent no %s", c.KeyField)
				}
				delete(body, c.KeyField)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("ours sent %+v\nthe SDK   %+v", got, want)
			}
		})
	}
}

func TestWhopsFullServerBuildsAndPassesItsGoldenTests(t *testing.T) {
	file, err := os.Open(shared.Path(t, "whop/openapi-2026-05.yaml.gz"))
	whopMust(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	whopMust(t, err)
	document, err := io.ReadAll(unpacked)
	whopMust(t, err)
	spec := filepath.Join(t.TempDir(), "whop.yaml")
	whopMust(t, os.WriteFile(spec, document, 0o600))

	if out := whopRun(t, "make", "whop-full", "WHOP_SPEC="+spec); !strings.Contains(out, "ok  \t") {
		t.Errorf("no golden test ran:\n%s", out)
	}
	url, received := whopMock(t)
	session := whopConnect(t, "bin/whop-full-mcp", url)
	// Only the full server has this tool, whose query holds an object.
	sent := whopCall(t, session, received, "stats_metric", map[string]any{"resource": "receipts:gross", "filters": map[string]any{"plan": "p"}})
	if !strings.Contains(sent.Query, "filters%5Bplan%5D=p") || sent.Version != "2025-01-01" {
		t.Errorf("it sent %+v", sent)
	}
}
