package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/cmd/whatshot-mcp/internal/analysis"
	"github.com/mcpgen/mcpgen/generated/whatshot"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// existingConfig has every key of the original.
const existingConfig = `
[server]
bind = "127.0.0.1"
port = %s
path = "/tools"

[server.auth]
mode = "static_token"
token = "token-in-file"
token_env = "WHATSHOT_MCP_MY_TOKEN"

[backend]
url = "%s/api/v1/"
api_key = "key-in-file"
api_key_env = "WHATSHOT_MCP_MY_KEY"
timeout_seconds = 15
capabilities_ttl_seconds = 60

[tools]
max_result_items = 200
default_history_days = 7
max_analysis_scan_items = 2000
`

func TestAnExistingConfigurationWorks(t *testing.T) {
	b, port := healthy(t, success(coverage)), freePort(t)
	command := b.program(t, "serve", fmt.Sprintf(existingConfig, port, b.URL))
	command.Env = command.Env[:1] // the backend's URL comes from the file
	s := listening(t, command)
	same(t, "the endpoint", s.url, "http://127.0.0.1:"+port+"/tools")
	s.header.Set("Authorization", "Bearer token-in-file")
	same(t, "the result", s.call("get_data_coverage", "{}").at("complete"), "true")
	same(t, "the backend's key", b.last(t).Header.Get("Authorization"), "Bearer key-in-file")
}

func TestFlagsBeatVariablesWhichBeatTheFile(t *testing.T) {
	b, inVariable, inFlag := healthy(t, nil), freePort(t), freePort(t)
	config := fmt.Sprintf(existingConfig, freePort(t), b.URL)
	variables := []string{
		"SERVER_BIND=localhost", "SERVER_PORT=" + inVariable, "SERVER_PATH=/other", "SERVER_TOKEN_ENV=WHATSHOT_MCP_NAMED", "NAMED=named-token",
		"BACKEND_TIMEOUT_SECONDS=2.5", "BACKEND_CAPABILITIES_TTL_SECONDS=0",
	}
	s := listening(t, b.program(t, "serve", config, variables...))
	contains(t, s.url, ":"+inVariable+"/other")
	s.header.Set("Authorization", "Bearer named-token")
	same(t, "the status", s.list().status, 200)
	same(t, "the endpoint", listening(t, b.program(t, "serve --host 127.0.0.1 --port "+inFlag, config, variables...)).url, "http://127.0.0.1:"+inFlag+"/other")

	for variables, want := range map[string]string{
		"MY_KEY=named-key": "named-key", "MY_KEY=named-key BACKEND_API_KEY=fixed-key": "fixed-key", "MY_KEY=": "key-in-file",
		"BACKEND_API_KEY=": "key-in-file", "BACKEND_API_KEY_ENV=WHATSHOT_MCP_ELSE ELSE=else-key MY_KEY=named-key": "else-key",
	} {
		finish(b.program(t, "backend check", config, strings.Fields(variables)...))
		same(t, "with "+variables+", the key", b.last(t).Header.Get("Authorization"), "Bearer "+want)
	}
}

func TestDefaults(t *testing.T) {
	c := whatshot.New(new(analysis.Analyses), whatshot.Hooks{}).Catalog
	same(t, "the defaults", fmt.Sprintln(c.Defaults.Transport, c.Defaults.Port, c.Defaults.TimeoutSeconds, c.Backends[0].URL), "http 6691 15 http://127.0.0.1:6690/api/v1\n")
	s := healthy(t, nil).serve(t, "")
	contains(t, s.url, "http://127.0.0.1:", "/mcp")
	s.rpc("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"c","version":"1"}}`).body.has(t, map[string]string{
		"result.serverInfo.name": "whatshot", "result.serverInfo.title": "WhatsHot",
	})
}

func TestCommands(t *testing.T) {
	b := newBackend(t, success(capabilities(historyFeatures, `"profiles":["history-read","core-read"]`)), nil)
	for args, want := range map[string]string{"version": "whatshot-mcp 0.4.2", "config validate": "configuration valid"} {
		exit, output := finish(b.program(t, args, ""))
		same(t, args, fmt.Sprint(exit, " ", output), "0 "+want)
	}
	same(t, "the requests so far", len(b.take()), 0)
	exit, output := finish(b.program(t, "backend check", "", "SERVER_AUTH_MODE=oauth")) // it skips the auth rules
	same(t, "backend check", fmt.Sprint(exit, " ", output), "0 backend ok: mock 9; contract=1; boardKeyVersion=1; profiles=core-read,history-read")
	exit, _ = finish(b.program(t, "launch", ""))
	same(t, "the exit code of bad usage", exit, 2)
}

func TestABadConfigurationNamesItsKeyAndExits2(t *testing.T) {
	b := healthy(t, nil)
	for _, c := range []struct{ key, flags, config, variables string }{
		{key: "server.prot", config: "server.prot = 1"},
		{key: "server.port", flags: "--port 70000"},
		{key: "server.path", variables: "SERVER_PATH=mcp"},
		{key: "server.bind", variables: "SERVER_BIND=0.0.0.0"},
		{key: "server.auth.mode", variables: "SERVER_AUTH_MODE=static_token"},
		{key: "server.auth.mode", variables: "SERVER_AUTH_MODE=oauth"},
		{key: "server.auth.mode", variables: "SERVER_AUTH_MODE=bearer_passthrough BACKEND_API_KEY=hush-hush"},
		{key: "server.allowed_hosts", variables: "SERVER_AUTH_MODE=bearer_passthrough SERVER_BIND=0.0.0.0"},
		{key: "backend.url", variables: "BACKEND_URL=" + b.URL + "/api/v2"},
		{key: "backend.url", variables: "BACKEND_URL=" + strings.Replace(b.URL, "//", "//me:hush-hush@", 1) + "/api/v1"},
		{key: "backend.url", variables: "BACKEND_URL=http://backend.invalid/api/v1"},
		{key: "backend.timeout_seconds", variables: "BACKEND_TIMEOUT_SECONDS=301"},
		{key: "backend.capabilities_ttl_seconds", variables: "BACKEND_CAPABILITIES_TTL_SECONDS=3601"},
		{key: "tools.max_result_items", config: "tools.max_result_items = 201"},
		{key: "tools.default_history_days", config: "tools.default_history_days = 0"},
		{key: "tools.max_analysis_scan_items", config: "tools.max_analysis_scan_items = 0"},
	} {
		exit, output := finish(b.program(t, "config validate "+c.flags, c.config, strings.Fields(c.variables)...))
		if exit != 2 || !strings.HasPrefix(output, "configuration invalid") || !strings.Contains(output, c.key) || strings.Contains(output, "hush") {
			t.Errorf("%+v: exit %d, %s", c, exit, output)
		}
	}
	exit, _ := finish(b.program(t, "serve --port "+freePort(t), "", "SERVER_AUTH_MODE=oauth"))
	same(t, "the exit code of serving with oauth", exit, 2)
	exit, _ = finish(b.program(t, "config validate", "", "SERVER_BIND=0.0.0.0", "SERVER_AUTH_MODE=static_token", "SERVER_TOKEN=inbound"))
	same(t, "the exit code for a network bind with a token", exit, 0)
}

func TestStartupFailuresExit3To5(t *testing.T) {
	prefixes := map[int]string{3: "backend unavailable: ", 4: "backend contract check failed: ", 5: "backend compatibility check failed: "}
	for name, c := range map[string]struct {
		exit  int
		reply http.HandlerFunc
	}{
		"a dropped connection":      {3, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		"a timeout":                 {3, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }},
		"an error envelope":         {4, failure(503, "UPSTREAM_UNAVAILABLE", true)},
		"a reply that is not JSON":  {4, servertest.Reply(200, "<html>")},
		"an undeclared field":       {4, success(capabilities(coreFeatures, `"colour":1`))},
		"no kinds":                  {4, success(capabilities(`"sources":true,"sourceSchema":true,"current":true`))},
		"no core features":          {4, success(capabilities(`"kinds":["gold"]`))},
		"no core profile":           {4, success(capabilities(historyFeatures, `"profiles":["history-read"]`))},
		"an unkept history profile": {4, success(capabilities(coreFeatures, `"profiles":["core-read","history-read"]`))},
		"crossed limits":            {4, success(capabilities(coreFeatures, `"limits":{"defaultHistoryDays":9,"maxHistoryDays":8}`))},
		"another key version":       {5, success(`{"boardKeyVersion":2}`)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, args := range []string{"backend check", "serve --port " + freePort(t)} {
				exit, output := finish(newBackend(t, c.reply, nil).program(t, args, "", "BACKEND_TIMEOUT_SECONDS=1.5"))
				if exit != c.exit || !strings.Contains("\n"+output, "\n"+prefixes[c.exit]) {
					t.Errorf("%s: exit %d, %s", args, exit, output)
				}
			}
		})
	}
}

func TestProbes(t *testing.T) {
	b := healthy(t, nil)
	s := b.serve(t, "")
	b.take()
	same(t, "health", s.get("/health").body, `{"status":"ok"}`)
	hash := s.list().body.meta(t, "catalogHash")
	same(t, "readiness", string(s.get("/ready").body),
		`{"backend":{"name":"mock","version":"9"},"boardKeyVersion":1,"catalogHash":"`+hash+`","contractVersion":"1","status":"ready"}`)
	same(t, "the requests that probes cause", len(b.take()), 0)
}

func TestAStaticTokenGuardsAllButHealthAndGoesNoFurther(t *testing.T) {
	b := healthy(t, success(coverage))
	s := b.serve(t, "", "SERVER_AUTH_MODE=static_token", "SERVER_TOKEN=inbound")
	for _, wrong := range []string{"", "inbound", "Bearer other", "Bearer  inbound"} {
		s.header.Set("Authorization", wrong)
		same(t, "health", s.get("/health").status, 200)
		for _, got := range []reply{s.get("/ready"), s.list()} {
			same(t, "the refusal", fmt.Sprintf("%d %s %s %s", got.status, got.body, got.header["Cache-Control"], got.header["Www-Authenticate"]),
				`401 {"error":"unauthorized"} [no-store] []`)
		}
	}
	s.header.Set("Authorization", "bEARER inbound")
	same(t, "readiness", s.get("/ready").status, 200)
	same(t, "the result", s.call("get_data_coverage", "{}").at("complete"), "true")
	same(t, "the backend's key", b.last(t).Header.Get("Authorization"), "")
}

func TestPassthroughSendsEachCallersOwnKey(t *testing.T) {
	b := healthy(t, success(coverage))
	s := b.serve(t, "", "SERVER_AUTH_MODE=bearer_passthrough")
	same(t, "the key at start-up", b.last(t).Header.Get("Authorization"), "")
	for _, letter := range []string{"a", "b"} {
		key := "Bearer wh_live_" + strings.Repeat(letter, 43)
		s.header.Set("Authorization", key)
		s.call("get_data_coverage", "{}")
		same(t, "the backend's key", b.last(t).Header.Get("Authorization"), key)
		for _, wrong := range [][]string{nil, {key + "c"}, {key, key}} {
			s.header["Authorization"] = wrong
			got := s.list()
			same(t, "the refusal", fmt.Sprint(got.status, got.header["Www-Authenticate"]), "401 [Bearer]")
		}
	}
}

func TestHostAndOriginAreChecked(t *testing.T) {
	s := healthy(t, nil).serve(t, "[server]\nallowed_hosts = ['mcp.example:*']\nallowed_origins = ['https://app.example']")
	for line, want := range map[string]int{
		"Host localhost:1": 200, "Host mcp.example:8": 200, "Host other.example": 421,
		"Origin http://localhost:3000": 200, "Origin https://app.example": 200, "Origin https://other.example": 403,
	} {
		name, text, _ := strings.Cut(line, " ")
		s.header = http.Header{name: {text}}
		same(t, line, s.list().status, want)
	}
}
