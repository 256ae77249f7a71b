package servertest

import (
	"context"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// rig is the server of a golden test, with an API behind it that follows a script.
type rig struct {
	*Harness
	served  *call.Server
	catalog *catalog.Catalog
	tools   map[string]*catalog.Tool
	schemas *validate.Compiler
	script  atomic.Pointer[script]
	// users counts the callers so far. Each has keys and budgets of its own.
	users int
}

// script is how the API answers the call under test and the lookups that come before it.
type script struct {
	tool    *catalog.Tool
	lookups []*catalog.Tool
	// record is the answer to every lookup, or is nil if they fail. The call's own answer is result.
	record, result value.Object
}

func newRig(t *testing.T, s *call.Server) *rig {
	r := &rig{served: s, catalog: &s.Catalog, tools: map[string]*catalog.Tool{}, schemas: validate.NewCompiler(s.Catalog.Definitions)}
	s.Keep(func(tool *catalog.Tool) bool {
		r.tools[tool.Name] = tool
		if tool.Output != nil {
			// The script's answers are made up, so they keep no contract.
			tool.Output = new(*tool.Output)
			tool.Output.Strict = "{}"
		}
		return true
	})
	for _, tool := range s.Catalog.Tools {
		if tool.Request == nil {
			s.Implement(tool.Name, r.function(tool))
		}
	}
	r.start(t)
	return r
}

// start gives the rig a new server, with an empty ledger.
func (r *rig) start(t *testing.T) {
	r.Harness = Start(t, r.served, r.serveAPI, func(o *Options) {
		o.credentials, o.Audit, o.Approval = credentialsFor(r.catalog), auditWatcher{t}, "ask"
	})
}

// function stands in for a tool that is written in Go. Its calls are recorded as requests whose line is the tool's name.
func (r *rig) function(tool *catalog.Tool) func(context.Context, struct{}) (catalog.JSON, error) {
	return func(context.Context, struct{}) (catalog.JSON, error) {
		r.record(&Request{Line: tool.Name})
		if answer, found := r.script.Load().answer(tool.Name); found {
			return catalog.JSON(answer), nil
		}
		return "", fault.New(fault.UpstreamError, "no such record")
	}
}

func (r *rig) serveAPI(w http.ResponseWriter, request *http.Request) {
	answer, found := r.script.Load().answer(request.Method + " " + request.RequestURI)
	w.Header().Set("Content-Type", "application/json")
	if !found {
		w.WriteHeader(http.StatusNotFound)
	}
	_, _ = io.WriteString(w, answer)
}

func (s *script) answer(line string) (body string, found bool) {
	tool, answer := s.tool, s.result
	if lookup := s.lookupAt(line); lookup != nil {
		tool, answer = lookup, s.record
	}
	if answer == nil {
		return "{}", false
	}
	if tool.Output != nil && tool.Output.Unwrap != "" {
		answer = value.Object{tool.Output.Unwrap: answer}
	}
	return string(value.Append(nil, answer)), true
}

// lookupAt returns the lookup that a request belongs to, or nil if the request is the call's own.
func (s *script) lookupAt(line string) *catalog.Tool {
	route, _, _ := strings.Cut(line, "?")
	i := slices.IndexFunc(s.lookups, func(lookup *catalog.Tool) bool { return serves(lookup, route) })
	if i < 0 || serves(s.tool, route) {
		return nil
	}
	return s.lookups[i]
}

// serves reports whether a route, such as "GET /orders/7", fits a tool's.
func serves(tool *catalog.Tool, route string) bool {
	if tool.Request == nil {
		return route == tool.Name
	}
	local := catalog.Tool{Args: tool.Args, Request: &catalog.Request{Method: tool.Request.Method, Server: basePath(tool), Path: tool.Request.Path}}
	return regexp.MustCompile("^" + wire.Expression(wire.Route(&local)) + "$").MatchString(route)
}

// basePath is what a tool's own server puts before its path.
func basePath(tool *catalog.Tool) string {
	if strings.HasPrefix(tool.Request.Server, "/") {
		return strings.TrimRight(tool.Request.Server, "/")
	}
	return ""
}
