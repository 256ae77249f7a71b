package servertest

import (
	"cmp"
	"errors"
	"reflect"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// Methods are one tool's methods of the generated Client, as method expressions, for [Golden].
// Preview is nil unless the tool is consequential.
type Methods struct{ Call, Preview any }

// proveTypedClient makes the usual call from Go.
func (t *trial) proveTypedClient(methods Methods) {
	if methods.Call == nil || t.plan.Safety.Consequential && methods.Preview == nil {
		t.Fatal("the typed client lacks a method for this tool")
	}
	method := reflect.ValueOf(methods.Call)
	typed := reflect.New(method.Type().In(2))
	args, err := throughType(t.usual.args, typed.Interface())
	if err != nil || !t.valid(args) {
		// A document's example may be a date where its format says date-time, for instance.
		t.Logf("the typed client is not tried, as the example does not fit %s (%v)", typed.Elem().Type(), err)
		return
	}
	for name, v := range t.usual.args {
		if v != nil && args[name] == nil && name != "-" { // no struct tag can name "-"
			t.Errorf("%s loses the argument %s", typed.Elem().Type(), name)
		}
	}

	t.begin(t.usual)
	client := reflect.New(method.Type().In(0)).Elem()
	client.Field(0).Set(reflect.ValueOf(t.Client()))
	in := []reflect.Value{client, reflect.ValueOf(t.Context()), typed.Elem()}
	declared, _ := args[catalog.KeyArg].(string)
	switch key := cmp.Or(declared, "golden"); {
	case t.plan.Safety.Consequential:
		out := reflect.ValueOf(methods.Preview).Call(in)
		preview := out[0].Interface().(*call.Preview)
		if preview == nil {
			t.Fatalf("the typed client gave no preview: %v", out[1])
		}
		t.wantUnconfirmed(t.observe("", false))
		in = append(in, reflect.ValueOf(call.Approval{Token: preview.Token, Key: key}))
	case t.plan.Safety.Keyed():
		in = append(in, reflect.ValueOf(key))
	}
	err, _ = method.Call(in)[1].Interface().(error)
	// The script's answer need not fit the result's type.
	if _, undecoded := errors.AsType[*call.UndecodedError](err); err != nil && !undecoded {
		t.Fatalf("the typed client failed: %v", err)
	}
	t.wantRequest("through the typed client", t.observe("", false), args)
}

// throughType stores arguments in a Go value, and returns what that value says.
func throughType(args value.Object, typed any) (value.Object, error) {
	if err := hook.Unmarshal(value.Append(nil, args), typed); err != nil {
		return nil, err
	}
	text, err := hook.Marshal(typed)
	if err != nil {
		return nil, err
	}
	decoded, err := value.Decode(text)
	args, _ = decoded.(value.Object)
	return args, err
}
