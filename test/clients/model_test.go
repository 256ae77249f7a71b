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

// A script plays the model. It is given the text of every tool result so far, and returns its next call, or nil to stop.
type script func(results []string) *toolCall

// inOrder makes the calls one after another, whatever their results.
func inOrder(calls ...toolCall) script {
	return func(results []string) *toolCall {
		if len(results) >= len(calls) {
			return nil
		}
		return &calls[len(results)]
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

// model serves a script in a dialect, and keeps the last prompt.
type model struct {
	t       *testing.T
	dialect dialect
	script  script

	mu   sync.Mutex
	last prompt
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
	m.last = shown
	return m.script(shown.results)
}

func (m *model) lastPrompt() prompt {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last
}

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}
