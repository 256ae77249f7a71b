//go:build unix

// Package rig runs real processes of "mcpgen serve" on an invented payments API, and calls them.
package rig

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	// The test cache sees only imports, not what the binary is built from.
	_ "github.com/mcpgen/mcpgen/generator"
	_ "github.com/mcpgen/mcpgen/runtime/cli"
	_ "github.com/mcpgen/mcpgen/runtime/ledger/postgres"
	_ "github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

//go:embed project
var project embed.FS

// home holds the binary and the project.
var home string

// Main builds mcpgen and runs the tests.
func Main(m *testing.M) {
	err := build()
	defer os.RemoveAll(home)
	if err != nil {
		panic(err)
	}
	m.Run()
}

func build() (err error) {
	if home, err = os.MkdirTemp("", "rig"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "build", "-o", home, "github.com/mcpgen/mcpgen/cmd/mcpgen").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	files, err := fs.Sub(project, "project")
	if err != nil {
		return err
	}
	return os.CopyFS(home, files)
}

// Server is one replica, across its restarts.
type Server struct {
	// Env holds its PAY_MCP_ variables.
	Env []string

	url     atomic.Pointer[string]
	log     string
	process *os.Process
	exited  chan struct{}
	failure error
}

// Start runs a replica until the test ends. A later setting replaces an earlier one.
func Start(t testing.TB, backendURL string, settings ...string) *Server {
	t.Helper()
	s := &Server{log: filepath.Join(t.TempDir(), "log"), Env: []string{
		"PAY_MCP_BACKEND_URL=" + backendURL, "PAY_MCP_AUDIT_FILE=" + os.DevNull, "PAY_MCP_SERVER_APPROVAL=token", "BROWSER=/usr/bin/true",
	}}
	s.Env = append(s.Env, settings...)
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Kill)
	return s
}

// ByLink is the setting that restores the default approval. Start lets tokens approve, since most tests have no person.
const ByLink = "PAY_MCP_SERVER_APPROVAL="

// InFolder is the setting for a SQLite ledger.
func InFolder(dir string) string { return "PAY_MCP_STATE_DIR=" + dir }

// AtURL is the setting for a PostgreSQL ledger.
func AtURL(url string) string { return "PAY_MCP_STATE_URL=" + url }

// Start starts the process on a new port, and waits until it listens.
func (s *Server) Start() (err error) {
	for range 3 { // something else can take the port first
		if err = s.launch(); err == nil {
			return nil
		}
	}
	return err
}

func (s *Server) launch() error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	url := "http://" + listener.Addr().String()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	_ = listener.Close()
	log, err := os.Create(s.log)
	if err != nil {
		return err
	}
	defer log.Close()
	command := exec.Command(filepath.Join(home, "mcpgen"), "serve", "-c", "mcpgen.yaml", "--transport", "http", "--port", port)
	command.Dir, command.Env, command.Stderr = home, s.Env, log
	if err := command.Start(); err != nil {
		return err
	}
	s.process, s.exited = command.Process, make(chan struct{})
	go func() {
		s.failure = command.Wait()
		close(s.exited)
	}()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if bytes.Contains(s.Log(), []byte(url)) {
			s.url.Store(&url)
			return nil
		}
		select {
		case <-s.exited:
			return fmt.Errorf("the server ended: %w\n%s", s.failure, s.Log())
		case <-time.After(5 * time.Millisecond):
		}
	}
	s.Kill()
	return fmt.Errorf("the server did not listen:\n%s", s.Log())
}

// Log is what the current process has written to standard error.
func (s *Server) Log() []byte {
	text, _ := os.ReadFile(s.log)
	return text
}

// Process is the current process.
func (s *Server) Process() *os.Process { return s.process }

// Kill is kill -9.
func (s *Server) Kill() { _ = s.Stop(syscall.SIGKILL) }

// Stop sends a signal, waits for the process to end, and returns how it did.
func (s *Server) Stop(signal os.Signal) error {
	s.url.Store(nil) // the port may soon be someone else's
	_ = s.process.Signal(signal)
	<-s.exited
	return s.failure
}
