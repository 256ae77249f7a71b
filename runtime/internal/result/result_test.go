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
		{MediaType: result.JSON, Body: []byte("{}"), Head: result.Head{Status: 202, Headers: map[string]string{"Location": "/jobs/1\n"}}},
	} {
		got := result.Replay(r.Record())
		r.Replayed = true
		if !reflect.DeepEqual(got, r) || !json.Valid(got.AsJSON()) {
			t.Errorf("got %+v, want %+v", got, r)
		}
	}
}

func TestARecordWithoutAHeadReplays(t *testing.T) {
	got := result.Replay([]byte("text/plain\nhead {}\nmore"))
	if want := (result.Result{MediaType: result.Text, Body: []byte("head {}\nmore"), Replayed: true}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
