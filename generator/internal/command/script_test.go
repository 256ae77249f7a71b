package command

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mcpgen/mcpgen"
)

var updateScripts = flag.Bool("update-scripts", false, "rewrite the files that the scripts compare with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mcpgen": Main}) }

// TestScripts runs each file in testdata, with the commands below beside testscript's own.
func TestScripts(t *testing.T) {
	goEnv := []string{"GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOTOOLCHAIN"} {
		text, err := exec.CommandContext(t.Context(), "go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		goEnv = append(goEnv, name+"="+strings.TrimSpace(string(text)))
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *updateScripts, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, goEnv...), "MCPGEN_CACHE="+filepath.Join(env.WorkDir, ".cache"), "XDG_CACHE_HOME="+t.TempDir())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": scriptExits, "replace": scriptReplace, "offline": scriptOffline, "host": scriptHost, "fetch": scriptFetch,
		},
	})
}

// "exits CODE COMMAND..." runs a command that must fail with that code.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

// "replace FILE OLD NEW" edits a file that must hold OLD.
func scriptReplace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// "offline MODULE" stands in for go mod tidy: it writes a module that builds against this checkout.
func scriptOffline(ts *testscript.TestScript, _ bool, args []string) {
	root, err := filepath.Abs("../../..")
	ts.Check(err)
	text := strings.Replace(ts.ReadFile(filepath.Join(root, "go.mod")), mcpgen.Module, args[0], 1)
	ts.Check(os.WriteFile(ts.MkAbs("go.mod"), fmt.Appendf(nil, "%srequire %s v0.0.0\nreplace %[2]s => %q\n", text, mcpgen.Module, root), 0o644))
	ts.Check(os.WriteFile(ts.MkAbs("go.sum"), []byte(ts.ReadFile(filepath.Join(root, "go.sum"))), 0o644))
}

// "host DIR" serves a folder on loopback, at $URL.
func scriptHost(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(ts.MkAbs(args[0]))))
	ts.Defer(server.Close)
	ts.Setenv("URL", server.URL)
}

// "fetch METHOD PATH [BODY]" asks mcpgen mock, which the first use starts, and prints the status and the reply.
func scriptFetch(ts *testscript.TestScript, _ bool, args []string) {
	if ts.Getenv("MOCK") == "" {
		command := exec.Command("mcpgen", "mock", "--port", "0") //nolint:noctx // ts.Defer ends it
		command.Dir = ts.MkAbs(".")
		out, err := command.StdoutPipe()
		ts.Check(errors.Join(err, command.Start()))
		ts.Defer(func() { _, _ = command.Process.Kill(), command.Wait() })
		var url string
		_, err = fmt.Fscanln(out, &url)
		ts.Check(err)
		ts.Setenv("MOCK", url)
	}
	request, err := http.NewRequest(args[0], ts.Getenv("MOCK")+args[1], strings.NewReader(strings.Join(args[2:], " "))) //nolint:noctx // the client has a timeout
	ts.Check(err)
	reply, err := (&http.Client{Timeout: time.Minute}).Do(request)
	ts.Check(err)
	body, err := io.ReadAll(reply.Body)
	ts.Check(errors.Join(err, reply.Body.Close()))
	_, _ = fmt.Fprintf(ts.Stdout(), "%d %s\n", reply.StatusCode, body)
}
