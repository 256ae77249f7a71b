package result_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

func TestARecordReplaysAsTheSameResult(t *testing.T) {
	for _, r := range []result.Result{
		result.Of([]int{1}), result.Resolved(), result.Withheld(200, fault.New(fault.Internal, "no")),
		{MediaType: result.Text, Body: []byte("two\nlines")}, {MediaType: "image/png", Body: []byte{0, '\n', 0xff}},
	} {
		got := result.Replay(r.Record())
		r.Replayed = true
		if !reflect.DeepEqual(got, r) || !json.Valid(got.AsJSON()) {
			t.Errorf("got %+v, want %+v", got, r)
		}
	}
}
