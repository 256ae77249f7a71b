package hook_test

import (
	"context"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

func TestAHookKeepsWhatItsTypeCannotHold(t *testing.T) {
	type args struct {
		Count int `json:"count"`
	}
	before := hook.EraseBefore(reflect.ValueOf(func(_ context.Context, a *args) error {
		a.Count++
		return nil
	}))
	got, err := before(t.Context(), value.Object{"count": json.Number("1"), "amount": json.Number("0.10")})
	if text := string(value.Append(nil, got)); err != nil || text != `{"amount":0.10,"count":2}` {
		t.Errorf("got %s, %v", text, err)
	}
	if _, err := before(t.Context(), value.Object{"count": json.Number("1e30")}); fault.From(err).Code != fault.InvalidInput {
		t.Errorf("a number out of range gave %v", err)
	}
}
