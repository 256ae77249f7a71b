// Package upgrade brings a project of the first release, and its ledger, up to this checkout.
package upgrade

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/rogpeppe/go-internal/txtar"
	_ "modernc.org/sqlite"
)

// The ledger's hashes cover the backend's address and credential, so these are the ones that it was written with.
const (
	backendAddress = "127.0.0.1:28417"
	backendKey     = "key-of-the-shop"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	check(t, err)
	return string(text)
}

// project is a folder in which this checkout's mcpgen is on the path.
type project struct{ dir, bin string }

func (p project) path(name string) string { return filepath.Join(p.dir, name) }

func (p project) try(t *testing.T, script string) (string, error) {
	command := exec.CommandContext(t.Context(), "sh", "-ec", script)
	command.Dir, command.Env = p.dir, append(os.Environ(), "GOWORK=off", "PATH="+p.bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, err := command.CombinedOutput()
	return string(out), err
}

func (p project) run(t *testing.T, script string) string {
	t.Helper()
	out, err := p.try(t, script)
	if err != nil {
		t.Fatalf("%s\n%s%v", script, out, err)
	}
	return out
}

func TestAProjectOfTheFirstReleaseUpgrades(t *testing.T) {
	p := project{t.TempDir(), t.TempDir()}
	project{dir: "../.."}.run(t, fmt.Sprintf("go build -o %q ./cmd/mcpgen", p.bin+"/"))
	archive, err := txtar.ParseFile("testdata/project.txtar")
	check(t, err)
	check(t, txtar.Write(archive, p.dir))
	p.run(t, "cp -R generated/shop _stale")

	out := p.run(t, "mcpgen generate; go mod tidy; go test ./...; mcpgen generate --check; go build ./cmd/shop-mcp")
	for _, want := range []string{"ok  \texample.com/shop/generated/shop", "ok  \texample.com/shop/cmd/shop-mcp"} {
		if !strings.Contains(out, want) {
			t.Errorf("no %q in\n%s", want, out)
		}
	}
	t.Run("stale output does not compile, and says why", p.checkStaleOutput)
	t.Run("the runtime's copy follows the imports", p.checkRuntimeCopy)
	t.Run("the ledger is remembered", p.checkLedger)
}

func (p project) checkStaleOutput(t *testing.T) {
	out, err := p.try(t, "go build ./_stale")
	place := regexp.MustCompile(`catalog\.go:(\d+)`).FindStringSubmatch(out)
	if err == nil || place == nil {
		t.Fatalf("got %v: %s", err, out)
	}
	line, _ := strconv.Atoi(place[1])
	if above := strings.Split(read(t, p.path("_stale/catalog.go")), "\n")[line-2]; !strings.Contains(above, "run mcpgen generate") {
		t.Errorf("the error is under %s", above)
	}
}

func (p project) checkRuntimeCopy(t *testing.T) {
	p.run(t, "test ! -e third_party/mcpgen/runtime/value; test ! -e third_party/mcpgen/runtime/jwt")
	const signIn = "package main\n\nimport \"github.com/mcpgen/mcpgen/runtime/jwt\"\n\nvar _ = jwt.Enable\n"
	check(t, os.WriteFile(p.path("cmd/shop-mcp/signin.go"), []byte(signIn), 0o644))
	p.run(t, "go generate ./...; go mod tidy; go vet ./cmd/...")
	p.run(t, "rm cmd/shop-mcp/signin.go; mcpgen generate; test ! -e third_party/mcpgen/runtime/jwt")
}

// restoreLedger returns a state folder whose ledger was written an hour ago: past every lease, and not yet forgotten.
func restoreLedger(t *testing.T) string {
	dir := filepath.Join(t.TempDir(), "state")
	check(t, os.Mkdir(dir, 0o700))
	name := filepath.Join(dir, "ledger.db")
	check(t, os.WriteFile(name, nil, 0o600))
	db, err := sql.Open("sqlite", name)
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), read(t, "testdata/ledger.sql"))
	check(t, err)
	var written int64
	check(t, db.QueryRowContext(t.Context(), "SELECT MAX(updated) FROM mcp_attempts").Scan(&written))
	_, err = db.ExecContext(t.Context(), fmt.Sprintf(
		"UPDATE mcp_attempts SET started = started + %d, updated = updated + %[1]d; UPDATE mcp_tokens SET expires = expires + %[1]d",
		time.Now().Add(-time.Hour).UnixMicro()-written))
	check(t, err)
	return dir
}

// reply is what the test reads of a preview, a result or a failure.
type reply struct {
	Token    string `json:"mcp_confirmation_token"`
	Warning  string
	Earlier  []struct{ Outcome string } `json:"earlier_attempts"`
	Replayed bool                       `json:"mcp_replayed"`
	RefundID string                     `json:"refund_id"`
}

func (p project) checkLedger(t *testing.T) {
	var sent atomic.Int32
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", backendAddress)
	check(t, err)
	api := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		sent.Add(1)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"refund_id":"re_2"}`)
	})}}
	api.Start()
	defer api.Close()

	server := exec.CommandContext(t.Context(), p.path("shop-mcp"), "serve", "--backend-url", api.URL, "--state-dir", restoreLedger(t))
	server.Env = []string{"SHOP_MCP_BACKEND_API_KEY=" + backendKey, "SHOP_MCP_SERVER_APPROVAL=token"}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	check(t, err)
	defer session.Close()
	refund := func(payment, controls string) (r reply) {
		arguments := json.RawMessage(fmt.Sprintf(`{"id":%q,"partial_amount":5%s}`, payment, controls))
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "refund_payment", Arguments: arguments})
		check(t, err)
		check(t, json.Unmarshal([]byte(result.Content[0].(*mcp.TextContent).Text), &r))
		return r
	}
	confirm := func(payment, key string) reply {
		return refund(payment, fmt.Sprintf(`,"mcp_confirmation_token":%q,"idempotency_key":%q`, refund(payment, "").Token, key))
	}

	if r := confirm("pay_done", "refund-done"); !r.Replayed || r.RefundID != "re_1" || sent.Load() != 0 {
		t.Errorf("a completed key gave %+v and sent %d requests", r, sent.Load())
	}
	if r := refund("pay_lost", ""); r.Warning == "" || len(r.Earlier) != 1 || r.Earlier[0].Outcome != "unknown" {
		t.Errorf("the preview after an unknown attempt is %+v", r)
	}
	if r := confirm("pay_new", "refund-new"); r.Replayed || r.RefundID != "re_2" || sent.Load() != 1 {
		t.Errorf("a new key gave %+v and sent %d requests", r, sent.Load())
	}
}
