//go:build unix

package command_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// client is at the other end of a stdio server. It never reads standard error.
type client struct {
	t       *testing.T
	server  *exec.Cmd
	in      io.WriteCloser
	answers *bufio.Reader
}

func connect(t *testing.T, api http.HandlerFunc, env ...string) *client {
	backend := httptest.NewServer(api)
	t.Cleanup(backend.Close)
	c := &client{t: t, server: program(t, env, "--backend-url", backend.URL)}
	c.in, _ = c.server.StdinPipe()
	out, _ := c.server.StdoutPipe()
	c.answers = bufio.NewReader(out)
	_, _ = c.server.StderrPipe()
	if err := c.server.Start(); err != nil {
		t.Fatal(err)
	}
	watchdog := time.AfterFunc(time.Minute, func() { _ = c.server.Process.Kill() })
	t.Cleanup(func() { watchdog.Stop() })
	c.ask(hello)
	return c
}

func (c *client) send(message string) { _, _ = io.WriteString(c.in, message+"\n") }

func (c *client) ask(message string) string {
	c.t.Helper()
	c.send(message)
	answer, err := c.answers.ReadString('\n')
	if err != nil {
		c.t.Fatalf("no answer to %s: %v", message, err)
	}
	return answer
}

func TestUnreadStandardErrorStopsNothing(t *testing.T) {
	const calls = 1500 // what the hook prints alone is more than a pipe holds
	file := filepath.Join(t.TempDir(), "audit")
	for _, auditFile := range []string{"", file} {
		c := connect(t, shop.API, "PAYMENTS_MCP_AUDIT_FILE="+auditFile)
		for range calls {
			if answer := c.ask(read); !strings.Contains(answer, "cus_1") {
				t.Fatal(answer)
			}
		}
		if err := errors.Join(c.in.Close(), c.server.Wait()); err != nil {
			t.Errorf("stopping: %v", err)
		}
	}
	if lines, err := os.ReadFile(file); strings.Count(string(lines), `"outcome":"executed"`) != calls {
		t.Errorf("the audit file has %d lines: %v", strings.Count(string(lines), "\n"), err)
	}
}

func TestSIGTERMEndsAServerWhoseOutputIsUnread(t *testing.T) {
	arrived, proceed := make(chan struct{}), make(chan struct{})
	file := filepath.Join(t.TempDir(), "audit")
	c := connect(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			close(arrived)
			<-proceed
		}
		shop.API(w, r)
	}, "PAYMENTS_MCP_AUDIT_FILE="+file, "PAYMENTS_MCP_SERVER_APPROVAL=token")
	refund := func(arguments string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":"refund","method":"tools/call","params":{"name":"refund_payment","arguments":%s}}`, arguments)
	}
	_, token, _ := strings.Cut(strings.ReplaceAll(c.ask(refund(shop.Refund)), `\`, ""), `"`+catalog.TokenArg+`":"`)
	token, _, _ = strings.Cut(token, `"`)
	c.send(refund(shop.With(shop.Refund, catalog.TokenArg, token, catalog.KeyArg, "k")))
	select {
	case <-arrived:
	case <-time.After(time.Minute):
		t.Fatal("the refund was not sent")
	}
	// These fill both pipes and the server's buffer, so the write ends only when the reader has stopped.
	_ = c.in.(interface{ SetWriteDeadline(time.Time) error }).SetWriteDeadline(time.Now().Add(500 * time.Millisecond))
	c.send(strings.Repeat(`{"jsonrpc":"2.0","id":2,"method":"tools/list"}`+"\n", 10_000))

	if err := c.server.Process.Signal(syscall.SIGTERM); err != nil {
		t.Error(err)
	}
	time.AfterFunc(2*time.Second, func() { close(proceed) }) // after the server has given up on its client
	if err := c.server.Wait(); err != nil {
		t.Fatalf("stopping: %v", err)
	}
	if lines, _ := os.ReadFile(file); !strings.Contains(string(lines), `"outcome":"executed"`) {
		t.Errorf("the audit file has %s", lines)
	}
	list := program(t, nil, "ledger", "list", "--state", "completed")
	list.Env = c.server.Env
	if out, err := list.CombinedOutput(); !strings.Contains(string(out), "refund_payment") {
		t.Errorf("the ledger has %s: %v", out, err)
	}
}
