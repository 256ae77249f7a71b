//go:build interop && linux

package clients

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// nobody is the user who runs a client that is not for root, when the tests are root's.
const nobody = 65534

// outcome is what one run of a client came to.
type outcome struct {
	// prompt is the last that the model was shown.
	prompt
	// requests has "METHOD /path" for each request that the API got.
	requests []string
}

// run has a client follow a script, against a new server and API. The transport is "stdio" or "http".
func (c client) run(t *testing.T, transport string, s script) outcome {
	t.Helper()
	api, scripted := new(paymentsAPI), &model{t: t, dialect: c.dialect, script: s}
	home, err := os.MkdirTemp("", "home") // another user could not enter t.TempDir
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	server := endpoint{argv: []string{
		filepath.Join(installed, "payments-mcp"), "serve", "--backend-url", serve(t, "/", api), "--state-dir", filepath.Join(home, "state"),
	}}
	if transport == "http" {
		server = listen(t, server.argv)
	}
	c.execute(t, home, c.launch(serve(t, c.dialect.path(), scripted), server))
	return outcome{scripted.lastPrompt(), api.received()}
}

// execute runs the client to its end, with nothing of this machine's environment but PATH.
func (c client) execute(t *testing.T, home string, l launch) {
	t.Helper()
	settings := filepath.Join(home, l.settingsFile)
	check(t, os.MkdirAll(filepath.Dir(settings), 0o700))
	check(t, os.WriteFile(settings, []byte(l.settings), 0o600))

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, l.argv[0], slices.Concat(l.argv[1:], c.flags)...)
	command.Dir, command.WaitDelay = home, 5*time.Second
	command.Env = append(l.env, "PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home, "BROWSER=true")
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
func listen(t *testing.T, argv []string) endpoint {
	t.Helper()
	free := httptest.NewServer(nil)
	free.Close()
	port := strings.TrimPrefix(free.URL, "http://127.0.0.1:")
	command := exec.CommandContext(t.Context(), argv[0], append(argv[1:], "--transport", "http", "--port", port)...)
	command.Env = []string{}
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

// paymentsAPI answers every request with a payment, and remembers it.
type paymentsAPI struct {
	mu       sync.Mutex
	requests []string
}

func (a *paymentsAPI) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.requests = append(a.requests, r.Method+" "+r.URL.Path)
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(object{
		"id": filepath.Base(r.URL.Path), "amount": 49.9, "currency": "eur", "status": "paid", "customer": customer, "client_secret": secret,
	}))
}

func (a *paymentsAPI) received() []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.requests)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
