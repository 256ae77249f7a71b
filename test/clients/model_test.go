//go:build interop && linux

package clients

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
)

// object is JSON on its way out.
type object = map[string]any

// toolCall names a tool as the server does.
type toolCall struct {
	tool      string
	arguments object
}

// conversation lets a story be written as one function. The story runs a step further each time that the client asks the model.
type conversation struct {
	t       *testing.T
	api     *paymentsAPI
	browser browser
	// shown is the latest prompt.
	shown prompt
	yield func(*toolCall) bool
}

// call has the model call a tool, and returns the text that the client shows it.
func (c *conversation) call(tool string, arguments object) string {
	c.t.Helper()
	before := len(c.shown.results)
	if !c.yield(&toolCall{tool, arguments}) || len(c.shown.results) != before+1 {
		c.t.Errorf("the client gave no result for %s", tool)
		return ""
	}
	c.t.Logf("%s %.120s gave %.300s", tool, encode(arguments), c.shown.results[before])
	return c.shown.results[before]
}

func (c *conversation) want(result, part string) {
	c.t.Helper()
	if !strings.Contains(result, part) {
		c.t.Errorf("got %s, want %s", result, part)
	}
}

func (c *conversation) wantRefunds(want int32, when string) {
	c.t.Helper()
	if got := c.api.refunds.Load(); got != want {
		c.t.Errorf("the API had made %d refunds %s, want %d", got, when, want)
	}
}

// prompt is what a client shows the model.
type prompt struct {
	// tools has the server's tools, without the client's prefix.
	tools   []string
	results []string
}

// offer adds a tool if the prefix marks it as the server's.
func (p *prompt) offer(name, prefix string) {
	if tool, ours := strings.CutPrefix(name, prefix); ours {
		p.tools = append(p.tools, tool)
	}
}

// A dialect is one vendor's API for models.
type dialect interface {
	// path is the pattern of the endpoint that streams an answer.
	path() string
	read(request []byte) (prompt, error)
	// answer returns the events of a turn that makes the call, or that ends the conversation if there is none.
	answer(turn int, call *toolCall) []object
}

// model tells a story in a dialect.
type model struct {
	*conversation
	dialect dialect

	mu     sync.Mutex
	resume func() (*toolCall, bool)
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	shown, err := m.dialect.read(body)
	if err != nil {
		m.t.Errorf("the model cannot read %s: %v", r.URL, err)
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range m.dialect.answer(len(shown.results), m.next(shown)) {
		if kind, named := event["type"]; named {
			fmt.Fprintf(w, "event: %s\n", kind)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}

func (m *model) next(shown prompt) *toolCall {
	if shown.tools == nil { // a side question, such as for a title
		return nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.shown = shown
	call, _ := m.resume()
	return call
}

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
