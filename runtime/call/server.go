package call

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Server is a catalog with the code that extends it. Generated packages return
// one from New. Finish changing it before it is served.
type Server struct {
	Catalog catalog.Catalog
	// Ledger is the kind of database that records confirmed calls. Generated code sets it where a tool needs it.
	Ledger *ledger.Driver
	// FormatError words a failure for a client, in place of the usual JSON.
	FormatError func(tool string, failure *fault.Error) string

	hooks map[string]*hook.Set
	// dropped names the tools that Keep has removed, whose hooks are no mistake.
	dropped  []string
	problems []error
}

// NewServer returns a server with no hooks. Generated code calls it.
func NewServer(c *catalog.Catalog) *Server {
	s := &Server{Catalog: *c, hooks: map[string]*hook.Set{}}
	s.Catalog.Tools = slices.Clone(c.Tools)
	return s
}

// Keep removes the tools for which keep is false. It is given a copy of each, and may change it.
func (s *Server) Keep(keep func(*catalog.Tool) bool) {
	var kept []*catalog.Tool
	for _, t := range s.Catalog.Tools {
		changed := *t
		if keep(&changed) {
			kept = append(kept, &changed)
		} else {
			s.dropped = append(s.dropped, t.Name)
		}
	}
	s.Catalog.Tools = kept
}

// NeedsLedger reports whether any tool takes an idempotency key.
func (s *Server) NeedsLedger() bool {
	return slices.ContainsFunc(s.Catalog.Tools, func(t *catalog.Tool) bool { return t.Safety.Keyed() })
}

// Check reports mistakes in how the server was put together. A server that has any does not start.
func (s *Server) Check() error {
	problems := slices.Clip(s.problems)
	if s.NeedsLedger() && s.Ledger == nil {
		problems = append(problems, errors.New("a tool takes an idempotency key: set the server's Ledger to &sqlite.Driver"))
	}
	// A hook is found by its tool's name, so one that Keep has renamed would run unguarded.
	for _, name := range slices.Sorted(maps.Keys(s.hooks)) {
		if !s.has(name) {
			problems = append(problems, fmt.Errorf("tool %q has code attached, so Keep must not rename it", name))
		}
	}
	return errors.Join(problems...)
}

// Code returns what is attached to a tool. The runtime calls it.
func (s *Server) Code(tool string) hook.Set {
	if attached := s.hooks[tool]; attached != nil {
		return *attached
	}
	return hook.Set{}
}

func (s *Server) hooksOf(tool string) *hook.Set {
	if s.hooks[tool] == nil {
		s.hooks[tool] = new(hook.Set)
	}
	return s.hooks[tool]
}

func (s *Server) has(tool string) bool {
	return slices.Contains(s.dropped, tool) || slices.ContainsFunc(s.Catalog.Tools, func(t *catalog.Tool) bool { return t.Name == tool })
}

// exists reports whether code can be attached to the tool. If not, that is noted as a mistake.
func (s *Server) exists(tool string) bool {
	if s.has(tool) {
		return true
	}
	var names []string
	for _, t := range s.Catalog.Tools {
		names = append(names, t.Name)
	}
	s.problems = append(s.problems, fmt.Errorf("code is attached to %q, but there is no such tool%s", tool, spell.Hint(tool, slices.Values(names))))
	return false
}
