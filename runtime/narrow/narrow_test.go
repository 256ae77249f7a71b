package narrow

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/runtime/value"
)

func TestSelect(t *testing.T) {
	const page = `{"data":[{"id":1,"user":{"name":"a","age":2}},{"id":2,"user":null}],"total":2,"page_info":{"end":"c"}}`
	for paths, want := range map[string]string{
		"data.id":                `{"data":[{"id":1},{"id":2}],"page_info":{"end":"c"}}`,
		"data[].user.name total": `{"data":[{"user":{"name":"a"}},{"user":null}],"total":2,"page_info":{"end":"c"}}`,
		"data.user.age data":     `{"data":[{"id":1,"user":{"name":"a","age":2}},{"id":2,"user":null}],"page_info":{"end":"c"}}`,
		"data.ID":                `{"data":[{},{}],"page_info":{"end":"c"},"mcp_unmatched_fields":["data.ID is not there; beside it are id, user"]}`,
	} {
		if got := string(Select([]byte(page), strings.Fields(paths))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", paths, got, want)
		}
	}
}

func decode(t *rapid.T, text []byte) any {
	v, err := value.Decode(text)
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return v
}

func number(v any, path string) int {
	found := value.At(v, path)
	if found == nil {
		return 0
	}
	n, _ := strconv.Atoi(string(found[0].(json.Number)))
	return n
}

// Whatever the shape of a page, following mcp_skip gives every item once, and the cursor only with the last.
func TestFitLosesNothing(t *testing.T) {
	shapes := []struct{ frame, items string }{
		{`{"data":%s,"next_cursor":"CURSOR"}`, "data"},
		{`{"page_info":{"end_cursor":"CURSOR","has_next_page":true},"data":%s}`, "data"},
		{`{"result":{"rows":%s,"paging":{"cursors":{"after":"CURSOR"}}}}`, "result.rows"},
		{`{"links":[{"rel":"next","href":"CURSOR"}],"items":%s}`, "items"},
		{`{"nextPageToken":"CURSOR","items":%s}`, "items"},
		{`{"reports":[{"rows":%s}],"meta":{"next_token":"CURSOR"}}`, "reports.rows"},
	}
	rapid.Check(t, func(t *rapid.T) {
		shape, count := rapid.SampledFrom(shapes).Draw(t, "shape"), rapid.IntRange(20, 200).Draw(t, "count")
		items := make([]any, count)
		for i := range items {
			items[i] = value.Object{"n": json.Number(strconv.Itoa(i)), "text": rapid.StringN(10, 100, -1).Draw(t, "text")}
		}
		page := fmt.Appendf(nil, shape.frame, value.Append(nil, items))
		cut := Cut{Budget: rapid.IntRange(2000, 6000).Draw(t, "budget"), Repeatable: true, KeepShape: rapid.Bool().Draw(t, "keep")}
		var got []any
		for len(got) < count {
			cut.Skip = len(got)
			text := cut.Fit(page)
			piece := decode(t, text)
			got = append(got, value.At(piece, shape.items)...)
			if len(text) > cut.Budget || len(got) == cut.Skip || number(piece, "mcp_truncated.left_out") != count-len(got) ||
				strings.Contains(string(text), "CURSOR") != (len(got) == count) {
				t.Fatalf("at %d of %d, %d bytes: %s", cut.Skip, count, len(text), text)
			}
		}
		if !value.Equal(got, items) {
			t.Fatalf("the pieces are not the items")
		}
	})
}

func TestFitText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole := strings.Repeat(rapid.StringN(30, 60, -1).Draw(t, "line"), 100)
		for got := ""; got != whole; {
			text := Cut{Budget: 2000, Skip: len(got), Repeatable: true}.Fit(value.AppendString(nil, whole))
			piece := decode(t, text)
			if wrapped := value.At(piece, "result"); wrapped != nil {
				piece = wrapped[0]
			}
			if got += piece.(string); len(text) > 2000 || piece == "" || !strings.HasPrefix(whole, got) {
				t.Fatalf("%d bytes: %s", len(text), text)
			}
		}
	})
}

func TestFitOneHugeItem(t *testing.T) {
	text := Cut{Budget: 2000, Repeatable: true}.Fit([]byte(`[{"id":1,"blob":"` + strings.Repeat("x", 9000) + `"},{"id":2}]`))
	if want := `{"result":[{"id":1,"blob":"[left out: 9002 bytes]"}],"mcp_truncated":`; !strings.HasPrefix(string(text), want) || !strings.Contains(string(text), "mcp_fields") {
		t.Errorf("got %s", text)
	}
}

func TestFitWithholdsOnlyWhatLeadsPastTheRest(t *testing.T) {
	page := []byte(`{"rows":[` + strings.Repeat("1234,", 2000) + `0],"meta":{"mode":"live"},"next_action":{"url":"URL"}}`)
	if text := string(Cut{Budget: 2000, Repeatable: true}.Fit(page)); !strings.Contains(text, `"live"`) {
		t.Error(text)
	}
	if text := string(Cut{Budget: 2000}.Fit(page)); !strings.Contains(text, `"URL"`) {
		t.Errorf("a write cannot be repeated for it: %s", text)
	}
}

func FuzzNarrow(f *testing.F) {
	f.Add(`{"a":[1,{"b":"c\\\""}],"next":3,"":{}}`, "a.b", 1)
	f.Add(`[[],{},"x"]`, "", 7)
	f.Fuzz(func(t *testing.T, text, path string, skip int) {
		v, err := value.Decode([]byte(text))
		if err != nil || skip < 0 {
			return
		}
		compact := value.Append(nil, v)
		for _, out := range [][]byte{Select(compact, []string{path}), Cut{Budget: 10, Skip: skip}.Fit(compact)} {
			if !json.Valid(out) {
				t.Errorf("%s gave %s", compact, out)
			}
		}
	})
}
