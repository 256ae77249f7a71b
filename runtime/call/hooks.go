package call

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// Hooks are the places where code can join one tool's calls. Each is optional.
// A caller sees an error's text only if it is a *fault.Error; see Refuse.
//
// It has no methods, because each would be compiled again for every tool.
type Hooks[Args, Result any] struct {
	// Before may change or refuse valid arguments. It runs for the preview and
	// again for the confirmation, and must change them the same way both times.
	Before func(ctx context.Context, args *Args) error
	// Replace runs in place of the request, behind the same gate.
	Replace func(ctx context.Context, args Args) (Result, error)
	// After may change a JSON result before it is redacted.
	After func(ctx context.Context, args Args, result *Result) error
}

// Refuse makes an error that the caller is shown. It promises that the call changed nothing.
func Refuse(format string, args ...any) error { return fault.New(fault.Refused, format, args...) }

// Attach registers a pointer to a struct of Hooks, whose fields are tagged with tool names.
func (s *Server) Attach(all any) {
	for field, set := range reflect.ValueOf(all).Elem().Fields() {
		if set.IsZero() {
			continue
		}
		h := s.hooksOf(field.Tag.Get("tool"))
		if fn := set.FieldByName("Before"); !fn.IsNil() {
			h.before = eraseBefore(fn)
		}
		if fn := set.FieldByName("Replace"); !fn.IsNil() {
			h.run = eraseRun(fn)
		}
		if fn := set.FieldByName("After"); !fn.IsNil() {
			h.after = eraseAfter(fn)
		}
	}
}

// Implement gives a tool that has no request its func(ctx, Args) (Result, error).
func (s *Server) Implement(tool string, fn any) { s.hooksOf(tool).run = eraseRun(reflect.ValueOf(fn)) }

// AddTool adds a hand-written tool, which passes the same checks and gates as
// any other. If tool.Args is nil, the arguments are the fields of Args: those
// tagged omitzero are optional, and a jsonschema tag is a description.
func AddTool[Args, Result any](s *Server, tool catalog.Tool, run func(context.Context, Args) (Result, error)) {
	if tool.Args == nil {
		var err error
		if tool.Args, err = argsOf(reflect.TypeFor[Args]()); err != nil {
			s.problems = append(s.problems, fmt.Errorf("tool %s: %w", tool.Name, err))
		}
	}
	s.add(tool, eraseRun(reflect.ValueOf(run)))
}

// AddBuiltin is AddTool for the runtime's own tools, which every caller may use and no search finds.
func AddBuiltin[Args, Result any](s *Server, tool catalog.Tool, run func(context.Context, Args) (Result, error)) {
	s.builtin[tool.Name] = true
	s.add(tool, eraseRun(reflect.ValueOf(run)))
}

func argsOf(t reflect.Type) (args []catalog.Arg, err error) {
	exact := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.Number](): {Type: "number"}}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: exact})
	if err != nil {
		return nil, err
	}
	for _, name := range schema.PropertyOrder {
		text, err := json.Marshal(schema.Properties[name])
		if err != nil {
			return nil, err
		}
		args = append(args, catalog.Arg{Name: name, In: catalog.InField, Required: slices.Contains(schema.Required, name), Schema: catalog.JSON(text)})
	}
	return args, nil
}

// typed returns a pointer to a new t that holds the arguments.
func typed(t reflect.Type, args value.Object) (reflect.Value, error) {
	target := reflect.New(t)
	if err := unmarshal(value.AppendCanonical(nil, args), target.Interface()); err != nil {
		return target, fault.Invalid("an argument is out of range: %v", err)
	}
	return target, nil
}

func untyped(v reflect.Value) (any, error) {
	text, err := marshal(v.Interface())
	if err != nil {
		return nil, err
	}
	return value.Decode(text)
}

// edit calls fn, which may change its last argument, and applies only those
// changes to original: what the Go type cannot hold is not lost.
func edit(original any, fn reflect.Value, in ...reflect.Value) (any, error) {
	target := in[len(in)-1]
	before, err := untyped(target)
	if err != nil {
		return nil, err
	}
	if err, failed := fn.Call(in)[0].Interface().(error); failed {
		return nil, err
	}
	after, err := untyped(target)
	if err != nil {
		return nil, err
	}
	return value.Patch(original, before, after)
}

func eraseBefore(fn reflect.Value) func(context.Context, value.Object) (value.Object, error) {
	return func(ctx context.Context, args value.Object) (value.Object, error) {
		target, err := typed(fn.Type().In(1).Elem(), args)
		if err != nil {
			return nil, err
		}
		edited, err := edit(args, fn, reflect.ValueOf(ctx), target)
		args, _ = edited.(value.Object)
		return args, err
	}
}

func eraseRun(fn reflect.Value) func(context.Context, value.Object) ([]byte, error) {
	return func(ctx context.Context, args value.Object) ([]byte, error) {
		in, err := typed(fn.Type().In(1), args)
		if err != nil {
			return nil, err
		}
		out := fn.Call([]reflect.Value{reflect.ValueOf(ctx), in.Elem()})
		if err, failed := out[1].Interface().(error); failed {
			return nil, err
		}
		return marshal(out[0].Interface())
	}
}

func eraseAfter(fn reflect.Value) func(context.Context, value.Object, []byte) ([]byte, error) {
	return func(ctx context.Context, args value.Object, result []byte) ([]byte, error) {
		in, err := typed(fn.Type().In(1), args)
		if err != nil {
			return nil, err
		}
		original, err := value.Decode(result)
		if err != nil {
			return nil, err
		}
		target := reflect.New(fn.Type().In(2).Elem())
		if err := unmarshal(result, target.Interface()); err != nil {
			return nil, fmt.Errorf("the reply does not fit the hook's type: %w", err)
		}
		edited, err := edit(original, fn, reflect.ValueOf(ctx), in.Elem(), target)
		return value.Append(nil, edited), err
	}
}
