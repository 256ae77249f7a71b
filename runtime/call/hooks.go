package call

import (
	"context"
	"reflect"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// Hooks are the places where code can join one tool's calls. Each is optional.
// A caller sees an error's text only if it comes from [Refuse] or from another tool.
type Hooks[Args, Result any] struct {
	// Before may change or refuse valid arguments. It runs for the preview and
	// again for the confirmation, and must do the same both times. It may read
	// and preview through a [Client], but not write.
	Before func(ctx context.Context, args *Args) error
	// Replace runs in place of the request, behind the same gate.
	Replace func(ctx context.Context, args Args) (Result, error)
	// After may change a JSON result before it is redacted.
	After func(ctx context.Context, args Args, result *Result) error
}

// Refuse makes an error that the caller is shown. It promises that the call changed nothing.
func Refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }

// Attach adds hooks to the server. It takes a pointer to a generated package's Hooks.
func (s *Server) Attach(all any) {
	// Methods of the generic type would be compiled again for every tool, so this reflects.
	for field, set := range reflect.ValueOf(all).Elem().Fields() {
		tool := field.Tag.Get("tool")
		if set.IsZero() || !s.exists(tool) {
			continue
		}
		attached := s.hooksOf(tool)
		if fn := set.FieldByName("Before"); !fn.IsNil() {
			attached.Before = hook.EraseBefore(fn)
		}
		if fn := set.FieldByName("Replace"); !fn.IsNil() {
			attached.Run = hook.EraseRun(fn)
		}
		if fn := set.FieldByName("After"); !fn.IsNil() {
			attached.After = hook.EraseAfter(fn)
		}
	}
}

// Implement gives a tool that has no request its func(context.Context, Args) (Result, error). Generated code calls it.
func (s *Server) Implement(tool string, fn any) {
	if s.exists(tool) {
		s.hooksOf(tool).Run = hook.EraseRun(reflect.ValueOf(fn))
	}
}
