package cases

import (
	"bufio"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
)

type request struct {
	*http.Request
	body []byte
}

// mock records each request, and gives it the current reply.
type mock struct {
	url      string
	mu       sync.Mutex
	reply    object
	requests []request
}

func startMock(t *testing.T) *mock {
	m := new(mock)
	listener := httptest.NewServer(m)
	t.Cleanup(listener.Close)
	m.url = listener.URL
	return m
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	reply := m.reply
	if client, _, _ := r.BasicAuth(); r.URL.Path == "/oauth/token" {
		reply = object{"json": object{"access_token": "issued-to-" + client, "token_type": "Bearer"}}
	} else {
		body, _ := io.ReadAll(r.Body)
		m.requests = append(m.requests, request{r, body})
	}
	w.Header()["Content-Type"] = nil
	if _, isJSON := reply["json"]; isJSON {
		w.Header().Set("Content-Type", "application/json")
	}
	for name, text := range get[object](reply, "headers") {
		w.Header().Set(name, text.(string))
	}
	status, _ := strconv.Atoi(string(get[json.Number](reply, "status")))
	w.WriteHeader(cmp.Or(status, http.StatusOK))
	_, _ = w.Write(payload(reply))
}

func (m *mock) reset(reply object) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.reply, m.requests = reply, nil; reply == nil {
		m.reply = object{"json": object{"ok": true}}
	}
}

func (m *mock) received() []request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

func payload(described object) []byte {
	if v, ok := described["json"]; ok {
		return value.Append(nil, v)
	}
	content, _ := base64.StdEncoding.DecodeString(get[string](described, "base64"))
	return append(content, get[string](described, "text")...)
}

// server is a child process that speaks MCP on stdio.
type server struct {
	t   *testing.T
	in  io.Writer
	out *bufio.Reader
	id  int
}

func startServer(t *testing.T, env object, binary string, args ...string) *server {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	command := exec.CommandContext(ctx, binary, args...)
	command.Env = os.Environ()
	for name, text := range env {
		command.Env = append(command.Env, name+"="+text.(string))
	}
	var log strings.Builder
	command.Stderr = &log
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer cancel()
		if err := cmp.Or(in.Close(), command.Wait()); err != nil || t.Failed() {
			t.Errorf("the server ended with %v, and logged:\n%s", err, &log)
		}
	})
	s := &server{t: t, in: in, out: bufio.NewReader(out)}
	s.request("initialize", object{"protocolVersion": "2025-11-25", "capabilities": object{}, "clientInfo": object{"name": "cases", "version": "1"}})
	_, _ = fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	return s
}

// request returns the result. A protocol error becomes a result that is an error.
func (s *server) request(method string, params object) object {
	s.id++
	_, _ = fmt.Fprintf(s.in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", s.id, method, show(params))
	line, _ := s.out.ReadBytes('\n')
	response, err := value.Decode(line)
	if err != nil || string(get[json.Number](response, "id")) != strconv.Itoa(s.id) {
		s.t.Fatalf("%s was answered with %q", method, line)
	}
	if failure := get[object](response, "error"); failure != nil {
		return object{"isError": true, "content": []any{object{"text": show(failure)}}}
	}
	return get[object](response, "result")
}
