package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_PROGRAM") != "" {
		main()
	}
	os.Exit(m.Run())
}

// program is the real process, with a real client on its standard input and output.
type program struct {
	*mcp.ClientSession
	t   *testing.T
	log *bytes.Buffer
}

func launch(t *testing.T, api *httptest.Server, state string, variables ...string) program {
	t.Helper()
	command, log := exec.Command(os.Args[0]), new(bytes.Buffer)
	command.Env = append(variables, "RUN_AS_PROGRAM=1", "WHOP_MCP_BACKEND_URL="+api.URL, "WHOP_MCP_STATE_DIR="+state)
	command.Stderr = log
	client, err := mcp.NewClient(&mcp.Implementation{Name: "editor"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return program{client, t, log}
}

func (p program) call(tool string, args object) result {
	p.t.Helper()
	got, err := p.CallTool(p.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	must(p.t, err)
	return result{got.Content[0].(*mcp.TextContent).Text, got.IsError}
}

var anIntent = object{"intent": "do it", "intent_id": intentID}

func TestTheProgramsDefaults(t *testing.T) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		same(t, "the credential", r.Header.Get("Authorization"), "Bearer the-api-key")
		same(t, "the client", r.Header.Get("X-Whop-Mcp-Client"), "whop-mcp/0.0.1; profile=standard; transport=stdio")
		servertest.Reply(200, `{"id":"pay_1"}`)(w, r)
	}))
	defer api.Close()
	feedback := filepath.Join(t.TempDir(), "feedback.jsonl")
	p := launch(t, api, t.TempDir(), "WHOP_API_KEY=the-api-key", "WHOP_MCP_FEEDBACK_FILE="+feedback)
	about := p.InitializeResult().ServerInfo
	same(t, "the server", about.Name+" "+about.Version, "whop 0.0.1")
	status := p.call("connection_status", nil)
	same(t, "the rights", status.at("principal_type")+" "+status.at("permission_profile")+" "+status.at("granted_scopes"), "business standard *")
	same(t, "a read", p.call("payments_get", with(anIntent, object{"id": "pay_1"})).at("id"), "pay_1")
	same(t, "a refund", p.call(refundTool, with(anIntent, refund)).code(), "tool_not_found")

	receipt := p.call("ask_question", object{"content": "is the-api-key right?"})
	lines, err := os.ReadFile(feedback)
	must(t, err)
	contains(t, string(lines), `"id":"`+receipt.at("submission_id")+`"`, "is [redacted] right?")
	must(t, p.Close())
	contains(t, p.log.String(), `"toolName":"payments_get"`)
	lacks(t, p.log.String(), "the-api-key")
}

func TestApprovalOutlivesTheProcess(t *testing.T) {
	var refunds atomic.Int32
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			refunds.Add(1)
		}
		servertest.Reply(200, `{"id":"pay_1"}`)(w, r)
	}))
	defer api.Close()
	state, args := t.TempDir(), with(anIntent, refund)
	once := func() result {
		p := launch(t, api, state, "WHOP_MCP_SERVER_PROFILE=admin", "WHOP_MCP_SERVER_APPROVAL=token", "WHOP_API_KEY=the-api-key")
		defer p.Close()
		return p.call(refundTool, args)
	}
	args = with(args, object{"mcp_confirmation_token": once().at("mcp_confirmation_token"), "idempotency_key": "k"})
	same(t, "the confirmation", once().at("id"), "pay_1")
	same(t, "the retry", once().at("mcp_replayed"), "true")
	same(t, "the refunds", refunds.Load(), 1)
}

func TestTheSafetyProtocolIsInTheInstructionsAndTheSkill(t *testing.T) {
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()
	instructions := launch(t, api, t.TempDir()).InitializeResult().Instructions
	contains(t, instructions, "intent_id", "mcp_confirmation_token", "idempotency_key", "outcome_unknown", "account")
	skill, err := os.ReadFile("../../generated/whop/SKILL.md")
	must(t, err)
	contains(t, string(skill), strings.Split(instructions, "\n")...)
	contains(t, string(skill), "name: whop-mcp-safety", "permission_profile", "disconnect")
	s := start(t, nil)
	for _, tool := range s.operations() {
		same(t, tool.Name+" being in the skill", strings.Contains(string(skill), "`"+tool.Name+"`"), tool.Safety.Consequential)
	}
}
