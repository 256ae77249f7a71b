package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generated/whop"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

const intentID = "3f2b8c1e-7d4a-4b6f-9a21-5c0e8d7f6a13"

type object = map[string]any

// session is the generated server and its built-in tools, in front of a mock.
type session struct {
	*servertest.Harness
	t *testing.T
}

func start(t *testing.T, api http.HandlerFunc, adjust ...func(*servertest.Options)) session {
	t.Helper()
	return startWithSink(t, nil, api, adjust...)
}

func startWithSink(t *testing.T, sink builtin.Sink, api http.HandlerFunc, adjust ...func(*servertest.Options)) session {
	t.Helper()
	adjust = append(adjust, func(o *servertest.Options) { o.Feedback = sink })
	return session{servertest.Start(t, whop.New(whop.Hooks{}), api, adjust...), t}
}

// operations are the listed tools, apart from the built-in ones.
func (s session) operations() []*catalog.Tool {
	listed := s.names()
	return slices.DeleteFunc(slices.Clone(whop.Catalog.Tools), func(t *catalog.Tool) bool { return !slices.Contains(listed, t.Name) })
}

// result is the text of a tool's answer.
type result struct {
	text   string
	failed bool
}

// at is the value at a dotted path, as text. Several are joined with spaces.
func (r result) at(path string) string {
	decoded, _ := value.Decode([]byte(r.text))
	return strings.Trim(fmt.Sprint(value.At(decoded, path)), "[]")
}

func (r result) code() string { return r.at("error.code") }

// raw calls a tool with exactly these arguments.
func (s session) raw(tool string, args object) result {
	s.t.Helper()
	text, err := json.Marshal(args)
	if err != nil {
		s.t.Fatal(err)
	}
	said, failed := s.Call(tool, string(text))
	return result{said, failed}
}

// call adds an intent.
func (s session) call(tool string, args object) result {
	s.t.Helper()
	return s.raw(tool, with(object{"intent": "do it", "intent_id": intentID}, args))
}

// prepare returns the arguments that confirm the call under a key.
func (s session) prepare(tool string, args object, key string) object {
	s.t.Helper()
	preview := s.call(tool, args)
	if preview.at("prepared") != "true" {
		s.t.Fatalf("%s was not prepared: %s", tool, preview.text)
	}
	return with(args, object{"mcp_confirmation_token": preview.at("mcp_confirmation_token"), "idempotency_key": key})
}

func with(args, more object) object {
	all := object{}
	maps.Copy(all, args)
	maps.Copy(all, more)
	return all
}

// writes is what the API has received since it was last asked, without the reads that fill in previews.
func (s session) writes() []*servertest.Request {
	return slices.DeleteFunc(s.Requests(), func(r *servertest.Request) bool { return strings.HasPrefix(r.Line, "GET ") })
}

func (s session) only(requests []*servertest.Request) *servertest.Request {
	s.t.Helper()
	if len(requests) != 1 {
		s.t.Fatalf("the API received %d requests, want 1", len(requests))
	}
	return requests[0]
}

func (s session) names() (names []string) {
	for _, tool := range s.List() {
		names = append(names, result{text: string(tool)}.at("name"))
	}
	return names
}

func (s session) listing(name string) result {
	s.t.Helper()
	i := slices.Index(s.names(), name)
	if i < 0 {
		s.t.Fatalf("%s is not listed", name)
	}
	return result{text: string(s.List()[i])}
}

func header(r *servertest.Request, name string) string {
	for _, line := range r.Headers {
		if text, ok := strings.CutPrefix(line, http.CanonicalHeaderKey(name)+": "); ok {
			return text
		}
	}
	return ""
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %s", part, text)
		}
	}
}
