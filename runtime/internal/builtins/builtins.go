// Package builtins holds the tools that the runtime adds to a server.
package builtins

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/runtime/builtin"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

var reads = catalog.Safety{Effect: catalog.EffectRead, Idempotency: catalog.IdempotencyNone}

// Server is what the built-in tools know of their server.
type Server struct {
	Catalog  *catalog.Catalog
	Tools    *toolset.Directory
	Redactor func() *redact.Redactor
	// Without a Feedback sink, there are no feedback tools.
	Feedback builtin.Sink
	// KeepsKeys is set if the server has a ledger.
	KeepsKeys bool
}

// Add adds the dynamic toolset and the tools that the catalog asks for.
func Add(s Server) error {
	tools, wanted := slices.Concat(s.finders(), s.forwarders()), s.Catalog.Builtins
	if wanted.Records != nil {
		tools = append(tools, s.recordTools()...)
	}
	if wanted.Feedback && s.Feedback != nil {
		tools = append(tools, s.feedbackTools()...)
	}
	if wanted.Status != nil {
		tools = append(tools, s.statusTool())
	}
	var problems []error
	for _, t := range tools {
		problems = append(problems, s.Tools.Add(t))
	}
	return errors.Join(problems...)
}

func newTool[Args, Result any](t catalog.Tool, run func(context.Context, Args) (Result, error)) *toolset.Tool {
	return &toolset.Tool{Tool: &t, Set: hook.Set{Run: hook.EraseRun(reflect.ValueOf(run))}}
}
