package hook

import (
	"context"
	"fmt"
	"reflect"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// typed returns a pointer to a new t that holds the arguments.
func typed(t reflect.Type, args value.Object) (reflect.Value, error) {
	target := reflect.New(t)
	if err := Unmarshal(value.AppendCanonical(nil, args), target.Interface()); err != nil {
		return target, fault.Invalid("an argument is out of range: %v", err)
	}
	return target, nil
}

func untyped(v reflect.Value) (any, error) {
	text, err := Marshal(v.Interface())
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

// EraseBefore adapts a func(context.Context, *Args) error.
func EraseBefore(fn reflect.Value) Before {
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

// EraseRun adapts a func(context.Context, Args) (Result, error).
func EraseRun(fn reflect.Value) Run {
	return func(ctx context.Context, args value.Object) ([]byte, error) {
		in, err := typed(fn.Type().In(1), args)
		if err != nil {
			return nil, err
		}
		out := fn.Call([]reflect.Value{reflect.ValueOf(ctx), in.Elem()})
		if err, failed := out[1].Interface().(error); failed {
			return nil, err
		}
		return Marshal(out[0].Interface())
	}
}

// EraseAfter adapts a func(context.Context, Args, *Result) error.
func EraseAfter(fn reflect.Value) After {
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
		if err := Unmarshal(result, target.Interface()); err != nil {
			return nil, fmt.Errorf("the reply does not fit the hook's type: %w", err)
		}
		edited, err := edit(original, fn, reflect.ValueOf(ctx), in.Elem(), target)
		return value.Append(nil, edited), err
	}
}
