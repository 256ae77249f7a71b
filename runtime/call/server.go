// Package call is the one pipeline that every tool call goes through, and the
// way to extend it with hooks and hand-written tools.
package call

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Server is a catalog with the code that extends it. Generated packages return
// one from New; finish changing it before it is served.
type Server struct {
	Catalog catalog.Catalog
	// Ledger is where confirmations are recorded. It is needed if any tool takes an idempotency key.
	Ledger *ledger.Driver
	// FormatError words a failure for a client, in place of the usual JSON.
	FormatError func(tool string, failure *fault.Error) string

	hooks    map[string]*hooks
	builtin  map[string]bool
	problems []error
}

// hooks is the code attached to one tool, with its types erased.
type hooks struct {
	before func(context.Context, value.Object) (value.Object, error)
	// run takes the place of the request. It returns JSON.
	run   func(context.Context, value.Object) ([]byte, error)
	after func(context.Context, value.Object, []byte) ([]byte, error)
}

// NewServer returns a server with no hooks.
func NewServer(c *catalog.Catalog) *Server {
	s := &Server{Catalog: *c, hooks: map[string]*hooks{}, builtin: map[string]bool{}}
	s.Catalog.Tools = slices.Clone(c.Tools)
	return s
}

func (s *Server) hooksOf(tool string) *hooks {
	if s.hooks[tool] == nil {
		s.hooks[tool] = &hooks{}
	}
	return s.hooks[tool]
}

func validName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return name != "" && len(name) <= 64 && strings.Trim(name, allowed) == ""
}

// add registers a hand-written tool, with the gates that its safety implies.
func (s *Server) add(tool catalog.Tool, run func(context.Context, value.Object) ([]byte, error)) {
	if tool.Safety.Waiver == "" {
		tool.Safety = tool.Safety.Implied()
	}
	tool.Narrowable = tool.Safety.ReadOnly() && !s.Catalog.Defaults.WholeResults && !s.builtin[tool.Name]
	switch {
	case !validName(tool.Name):
		s.problems = append(s.problems, fmt.Errorf("tool %q: a name has 1 to 64 letters, digits, _ or -", tool.Name))
	case !slices.Contains(catalog.Effects, tool.Safety.Effect):
		s.problems = append(s.problems, fmt.Errorf("tool %s: set Safety.Effect to one of %q", tool.Name, catalog.Effects))
	case tool.Safety.PersonOnly && !tool.Safety.Consequential, tool.Safety.Limit != nil && !tool.Safety.Keyed():
		s.problems = append(s.problems, fmt.Errorf("tool %s: with a Waiver, PersonOnly needs Consequential, and a Limit needs Idempotency", tool.Name))
	case slices.ContainsFunc(s.Catalog.Tools, func(t *catalog.Tool) bool { return t.Name == tool.Name || slices.Contains(t.Aliases, tool.Name) }):
		s.problems = append(s.problems, fmt.Errorf("tool %s exists; to change it, use its Replace hook", tool.Name))
	default:
		s.Catalog.Tools = append(s.Catalog.Tools, &tool)
		s.hooksOf(tool.Name).run = run
	}
}

// Keep removes the tools for which keep is false. It is given a copy of each, and may change it.
func (s *Server) Keep(keep func(*catalog.Tool) bool) {
	var kept []*catalog.Tool
	for _, t := range s.Catalog.Tools {
		if changed := *t; keep(&changed) {
			kept = append(kept, &changed)
		}
	}
	s.Catalog.Tools = kept
}

// NeedsLedger reports whether any tool takes an idempotency key.
func (s *Server) NeedsLedger() bool {
	return slices.ContainsFunc(s.Catalog.Tools, func(t *catalog.Tool) bool { return t.Safety.Keyed() && !s.builtin[t.Name] })
}

// Check reports mistakes in how the server was put together.
func (s *Server) Check() error {
	if s.NeedsLedger() && s.Ledger == nil {
		return errors.New("a tool takes an idempotency key: set the server's Ledger to &sqlite.Driver")
	}
	return errors.Join(s.problems...)
}
