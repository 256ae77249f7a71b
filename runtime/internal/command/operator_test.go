package command_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/telemetry"
)

// The test binary doubles as the server, with a hook that prints.
func TestMain(m *testing.M) {
	if os.Getenv("AS_SERVER") == "" {
		os.Exit(m.Run())
	}
	var hooks payments.Hooks
	hooks.GetPayment.Before = func(context.Context, *payments.GetPaymentArgs) error {
		log.Print("logged by a hook")
		fmt.Fprintln(os.Stderr, "complained of by a hook")
		_, err := fmt.Println("printed by a hook")
		return err
	}
	cli.Main(payments.New(hooks), telemetry.Enable)
}

func program(t *testing.T, env []string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.Env = append(env, "AS_SERVER=1", "PAYMENTS_MCP_STATE_DIR="+t.TempDir())
	return command
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func TestCommandsAndExitCodes(t *testing.T) {
	up := httptest.NewServer(http.NotFoundHandler())
	defer up.Close()
	broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) }))
	defer broken.Close()
	for args, want := range map[string]string{
		"version":                               "0 payments-mcp 0.1.0",
		"config validate":                       "0 configuration valid",
		"config validate --port 0":              "2 configuration invalid: --port: server.port must be from 1 to 65535",
		"serve --host 0.0.0.0":                  "2 configuration invalid: --host: server.bind must be a loopback address",
		"serve --nope":                          "2 unknown flag",
		"config":                                "2 Usage:",
		"backend check --backend-url " + up.URL: "0 backend ok",
		"backend check --backend-url http://" + freeAddress(t): "3 backend unavailable",
		"backend check --backend-url " + broken.URL:            "4 backend contract check failed",
	} {
		command := program(t, nil, strings.Fields(args)...)
		out, err := command.CombinedOutput()
		if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
			t.Fatal(err)
		}
		if got := fmt.Sprint(command.ProcessState.ExitCode(), " ", string(out)); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", args, got, want)
		}
	}
}

const hello = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`

const read = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_payment","arguments":{"id":"a"}}}`

func TestStandardOutputCarriesOnlyProtocol(t *testing.T) {
	backend := httptest.NewServer(http.HandlerFunc(shop.API))
	defer backend.Close()
	var log strings.Builder
	command := program(t, nil, "--backend-url", backend.URL)
	command.Stdin, command.Stderr = strings.NewReader(hello+"\n"+read+"\n"), &log
	out, err := command.Output()
	if err != nil || strings.Count(string(out), "\n") != 2 || strings.Count(string(out), `{"jsonrpc"`) != 2 {
		t.Errorf("%v: %s", err, out)
	}
	if !strings.Contains(log.String(), "printed by a hook") || !strings.Contains(log.String(), `"clientName":"t","outcome":"executed"`) {
		t.Errorf("standard error: %s", &log)
	}
}

func TestTheDoorOfAnHTTPServer(t *testing.T) {
	var upstream atomic.Value
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		upstream.Store(fmt.Sprint(r.Header))
		shop.API(w, r)
	}))
	defer backend.Close()
	address := freeAddress(t)
	_, port, _ := net.SplitHostPort(address)
	command := program(t, []string{
		"PAYMENTS_MCP_SERVER_AUTH_MODE=static_token", "PAYMENTS_MCP_SERVER_TOKEN=inbound-token", "PAYMENTS_MCP_BACKEND_API_KEY=backend-key",
		"PAYMENTS_MCP_TELEMETRY_METRICS=true", "PAYMENTS_MCP_SERVER_MAX_REQUEST_BYTES=1000", "PAYMENTS_MCP_SERVER_ALLOWED_HOSTS=mcp.example:*",
	}, "serve", "--transport", "http", "--port", port, "--backend-url", backend.URL)
	log, _ := command.StderrPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewReader(log)
	for _, want := range []string{`approvers have no way to sign in`, "listening"} {
		if line, _ := lines.ReadString('\n'); !strings.Contains(line, want) {
			t.Fatal(line)
		}
	}

	const token, list = "Authorization: bearer inbound-token", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	for _, c := range []struct{ path, body, headers, want string }{
		{"/health", "", "", `200 {"status":"ok"}`},
		{"/ready", "", "", `401 {"error":"unauthorized"}`},
		{"/ready", "", token, `"status":"ready"`},
		{"/metrics", "", "", "401"},
		{"/metrics", "", token, "200"},
		{"/mcp", read, "", "401"},
		{"/mcp", read, "Authorization: Bearer inbound-toke", "401"},
		{"/mcp", read, token + ";Host: evil.example", "421"},
		{"/mcp", read, token + ";Host: mcp.example.evil.example", "421"},
		{"/mcp", read, token + ";Origin: https://evil.example", "403"},
		{"/mcp", read, token + ";Origin: null", "403"},
		{"/mcp", read + strings.Repeat(" ", 1000), token, "413"},
		{"/mcp", "", token, "405"},
		{"/mcp/nonsense", list, token, "404"},
		{"/mcp/dynamic", list, token, "search_operations"},
		{"/mcp", read, token + ";Host: mcp.example:1;Origin: http://localhost:5173", "cus_1"},
	} {
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[c.body == ""]
		r, _ := http.NewRequest(method, "http://"+address+c.path, strings.NewReader(c.body))
		for header := range strings.SplitSeq("Content-Type: application/json;Accept: application/json, text/event-stream;"+c.headers, ";") {
			if name, text, _ := strings.Cut(header, ": "); name == "Host" {
				r.Host = text
			} else if name != "" {
				r.Header.Set(name, text)
			}
		}
		resp, err := http.DefaultClient.Do(r)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		_ = resp.Body.Close()
		if got := fmt.Sprint(resp.StatusCode, " ", string(body)); !strings.Contains(got, c.want) {
			t.Errorf("%s with %s: got %.200s, want %s", c.path, c.headers, got, c.want)
		}
	}
	if sent := upstream.Load().(string); !strings.Contains(sent, "Bearer backend-key") || strings.Contains(sent, "inbound") {
		t.Errorf("the API got %s", sent)
	}
	if err := errors.Join(command.Process.Signal(os.Interrupt), command.Wait()); err != nil {
		t.Errorf("stopping: %v", err)
	}
}
