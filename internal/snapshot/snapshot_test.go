package snapshot

import (
	"net/http"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestAToolsFileReadsBackWithEveryDigit(t *testing.T) {
	tool := &catalog.Tool{Name: "pay", Description: "Pays.", Args: []catalog.Arg{{Name: "id", Schema: `{"maximum":9007199254740993}`, Strict: `{"const":1.10}`}}}
	want := Of(tool)
	want.Example = &Example{Arguments: `{"id":1.10}`, Request: Record("POST", "/pay", http.Header{"B": {"1", "2"}, "A": {"3"}}, []byte{0xff})}
	text, err := Marshal(want)
	if err != nil {
		t.Fatal(err)
	}
	var got Tool
	if err := Read(fstest.MapFS{"pay.json": {Data: text}}, "pay.json", &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if tool.Args[0].Schema == "" || !slices.Equal(got.Example.Request.Headers, []string{"A: 3", "B: 1, 2"}) {
		t.Errorf("the tool is %+v, and the request %+v", tool, got.Example.Request)
	}
}
