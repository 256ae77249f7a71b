//go:build interop && linux

package clients

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// nobody is the user who runs a client that is not for root, when the tests are root's.
const nobody = 65534

// run has a client's model play a story, against a new server and API.
// The transport is "stdio" or "http". The settings are further variables for the server.
func (c client) run(t *testing.T, transport string, story func(*conversation), settings ...string) {
	t.Helper()
	home, err := os.MkdirTemp("", "home") // another user could not enter t.TempDir
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	talk := &conversation{t: t, api: new(paymentsAPI), browser: newBrowser(t, home)}
	server := endpoint{
		argv: []string{filepath.Join(installed, "payments-mcp"), "serve", "--backend-url", serve(t, "/", talk.api), "--state-dir", filepath.Join(home, "state")},
		env:  append(settings, "PAYMENTS_MCP_BACKEND_API_KEY="+apiKey, "BROWSER="+talk.browser.command),
	}
	if transport == "http" {
		server = listen(t, server)
	}
	var ended atomic.Bool
	resume, stop := iter.Pull(func(yield func(*toolCall) bool) {
		talk.yield = yield
		story(talk)
		ended.Store(true)
	})
	t.Cleanup(stop) // after the model's server has closed
	c.execute(t, home, c.launch(serve(t, c.dialect.path(), &model{conversation: talk, dialect: c.dialect, resume: resume}), server))
	if !ended.Load() {
		t.Error("the client stopped before the story's end")
	}
}

// execute runs the client to its end, with nothing of this machine's environment but PATH.
func (c client) execute(t *testing.T, home string, l launch) {
	t.Helper()
	settings := filepath.Join(home, l.settingsFile)
	check(t, os.MkdirAll(filepath.Dir(settings), 0o700))
	check(t, os.WriteFile(settings, []byte(l.settings), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, l.argv[0], slices.Concat(l.argv[1:], c.flags)...)
	command.Dir, command.WaitDelay = home, 5*time.Second
	command.Env = append(l.env, "PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	if c.needsOrdinaryUser && os.Geteuid() == 0 {
		check(t, errors.Join(os.Chown(home, nobody, nobody), os.Chown(settings, nobody, nobody)))
		command.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	out, err := command.CombinedOutput()
	if command.SysProcAttr.Credential != nil && errors.Is(err, fs.ErrPermission) {
		t.Skipf("%s is not for root, and no other user can reach %s", c.name, installed)
	}
	t.Logf("%s printed:\n%s", c.name, out)
	check(t, err)
}

func serve(t *testing.T, pattern string, handler http.Handler) (url string) {
	mux := http.NewServeMux()
	mux.Handle(pattern, handler)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

// listen serves MCP over HTTP until the test ends.
func listen(t *testing.T, server endpoint) endpoint {
	t.Helper()
	free := httptest.NewServer(nil)
	free.Close()
	port := strings.TrimPrefix(free.URL, "http://127.0.0.1:")
	command := exec.CommandContext(t.Context(), server.argv[0], append(server.argv[1:], "--transport", "http", "--port", port)...)
	command.Env = server.env
	log, err := command.StderrPipe()
	check(t, err)
	check(t, command.Start())
	t.Cleanup(func() { _ = command.Wait() }) // the test's context has killed it
	for lines := bufio.NewScanner(log); lines.Scan(); {
		t.Log(lines.Text())
		if strings.Contains(lines.Text(), free.URL) {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return endpoint{url: free.URL + "/mcp"}
		}
	}
	t.Fatal("the server ended before it listened")
	return endpoint{}
}

const (
	apiKey   = "key-that-only-the-server-has"
	refundID = "re_7731"
)

// paymentsAPI counts every refund, however often it is repeated. A preview shows the API's address, so the API wants its key.
type paymentsAPI struct{ refunds atomic.Int32 }

func (a *paymentsAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case r.Header.Get("Authorization") != "Bearer "+apiKey:
		w.WriteHeader(http.StatusUnauthorized)
	case r.Method == http.MethodPost:
		a.refunds.Add(1)
		fmt.Fprint(w, encode(object{"refund_id": refundID, "partial_amount": 5}))
	default:
		fmt.Fprint(w, encode(object{
			"id": filepath.Base(r.URL.Path), "amount": 49.9, "currency": "eur", "status": "paid", "customer": customer, "client_secret": secret,
		}))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
