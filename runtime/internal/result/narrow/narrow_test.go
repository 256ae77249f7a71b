package narrow

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/value"
)

func TestSelect(t *testing.T) {
	const page = `{"data":[{"id":1,"user":{"name":"a","age":2}},{"id":2,"user":null}],"total":2,"page_info":{"end":"c"}}`
	for paths, want := range map[string]string{
		"data.id":                `{"data":[{"id":1},{"id":2}],"page_info":{"end":"c"}}`,
		"data[].user.name total": `{"data":[{"user":{"name":"a"}},{"user":null}],"total":2,"page_info":{"end":"c"}}`,
		"data.user.age data":     `{"data":[{"id":1,"user":{"name":"a","age":2}},{"id":2,"user":null}],"page_info":{"end":"c"}}`,
		"data[1].id":             `{"data":[{"id":2}],"page_info":{"end":"c"}}`,
		"data[0].user.age data.id data.user.name": `{"data":[{"id":1,"user":{"name":"a","age":2}},{"id":2,"user":null}],"page_info":{"end":"c"}}`,
		"data[2]": `{"data":[],"page_info":{"end":"c"},"mcp_unmatched_fields":["data.[2] is not there; beside it are 2 items, counted from 0"]}`,
		"data.ID": `{"data":[{},{}],"page_info":{"end":"c"},"mcp_unmatched_fields":["data.ID is not there; beside it are id, user"]}`,
	} {
		if got := selected(page, strings.Fields(paths)...); got != want {
			t.Errorf("%s:\n got %s\nwant %s", paths, got, want)
		}
	}
}

func selected(result string, paths ...string) string {
	return string(Cut{Budget: 1 << 20, Fields: paths}.Fit([]byte(result)))
}

func TestSelectKeepsPagingAndNoMore(t *testing.T) {
	for _, c := range []struct{ result, path, want string }{
		{`{"a":[{"b":1,"next":2}],"info":{"cursor":"c","took":1},"last_id":"d"}`, "a.b", `{"a":[{"b":1}],"info":{"cursor":"c"},"last_id":"d"}`},
		{`[{"a":[{"b":1,"c":2}],"next_cursor":"c"}]`, "a.b", `[{"a":[{"b":1}],"next_cursor":"c"}]`},
		{`{"id":1,"a":2,"next_billing_date":"d","plan":{"next_run":"d"}}`, "a", `{"a":2}`},
		{`{"@odata.count":1,"a":{"b.c":1,"b":2}}`, "@odata.count", `{"@odata.count":1}`},
		{`{"@odata.count":1,"a":{"b.c":1,"d":2}}`, "a.b.c", `{"a":{"b.c":1}}`},
	} {
		if got := selected(c.result, c.path); got != c.want {
			t.Errorf("%s of %s is %s, want %s", c.path, c.result, got, c.want)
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
		{`{"records":%s,"offset":"CURSOR"}`, "records"},
		{`{"data":%s,"last_id":"CURSOR","has_more":true}`, "data"},
		{`{"Items":%s,"LastEvaluatedKey":{"id":{"S":"CURSOR"}}}`, "Items"},
		{`{"id":"search","hits":%s,"_scroll_id":"CURSOR"}`, "hits"},
		{`{"data":%s,"pages":{"next":{"starting_after":"CURSOR"}}}`, "data"},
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
			// The caller may ask for less, or for everything again, at any step.
			cut.Skip, cut.Fields = len(got), nil
			if !cut.KeepShape && rapid.Bool().Draw(t, "select") {
				cut.Fields = []string{shape.items + ".n"}
			}
			text := cut.Fit(page)
			piece := decode(t, text)
			got = append(got, value.At(piece, shape.items+".n")...)
			if cut.Fields == nil && !value.Equal(value.At(piece, shape.items), items[cut.Skip:len(got)]) {
				t.Fatalf("at %d, the piece is not the items: %s", cut.Skip, text)
			}
			if len(text) > cut.Budget || len(got) == cut.Skip || number(piece, "mcp_truncated.left_out") != count-len(got) ||
				strings.Contains(string(text), "CURSOR") != (len(got) == count) {
				t.Fatalf("at %d of %d, %d bytes: %s", cut.Skip, count, len(text), text)
			}
		}
		if !value.Equal(got, value.At(items, "n")) {
			t.Fatalf("the pieces are not the items")
		}
	})
}

// withoutGaps wants a part of a string to have a mark for all that it lacks, and takes the marks off.
func withoutGaps(t rapid.TB, part string, had, total int) string {
	t.Helper()
	text, _, _ := strings.Cut(strings.TrimPrefix(part, mark.LeftOut(had)), "[left out: ")
	if want := string(gap(had)) + text + string(gap(total-had-len(text))); part != want || len(text) < total && mark.Find(part) != mark.Cut {
		t.Fatalf("after %d of %d bytes, got %s", had, total, part)
	}
	return text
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
			part := withoutGaps(t, piece.(string), len(got), len(whole))
			if got += part; len(text) > 2000 || part == "" || !strings.HasPrefix(whole, got) {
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

func TestAValueThatWasLeftOutCanBeRead(t *testing.T) {
	body := strings.Repeat("0123456789", 900)
	page := []byte(`{"data":[{"id":1,"body":"short"},{"id":2,"body":"` + body + `"},{"id":3}]}`)
	for got := ""; got != body; {
		text := Cut{Budget: 2000, Skip: len(got), Fields: []string{"data[1].body"}, Repeatable: true}.Fit(page)
		piece, _ := value.Decode(text)
		part, _ := value.At(piece, "data.body")[0].(string)
		part = withoutGaps(t, part, len(got), len(body))
		if got += part; part == "" || len(text) > 2000 || !strings.HasPrefix(body, got) {
			t.Fatalf("after %d bytes: %s", len(got), text)
		}
	}
}

func TestASkipThatCountsOtherItemsSaysSo(t *testing.T) {
	page := []byte(`{"data":[1,2,3],"included":[` + strings.Repeat("1234,", 2000) + `0]}`)
	got := string(Cut{Budget: 2000, Skip: 2, Fields: []string{"data"}, Repeatable: true}.Fit(page))
	if want := `{"data":[3],"mcp_skipped":"the first 2 of $.data"}`; got != want {
		t.Errorf("got %s", got)
	}
	got = string(Cut{Budget: 2000, Skip: 1, Fields: []string{"b", "c"}, Repeatable: true}.Fit([]byte(`{"a":1,"b":2,"c":3}`)))
	if want := `{"c":3,"mcp_skipped":"the first 1 of $"}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestFitWithholdsCursorsOfOtherShapes(t *testing.T) {
	rows := `[` + strings.Repeat(`{"key":"a","kind":"row"},`, 200) + `{"key":"CURSOR","kind":"row"}]`
	for _, frame := range []string{`{"rows":%s,"upto":"CURSOR","kind":"row"}`, `[{"next":"CURSOR","kind":"row"},%s]`} {
		text := string(Cut{Budget: 2000, Repeatable: true}.Fit(fmt.Appendf(nil, frame, rows)))
		if strings.Contains(text, "CURSOR") || strings.Count(text, withheld) != 1 || !strings.Contains(text, `"key":"a"`) {
			t.Errorf("%s gave %s", frame, text)
		}
	}
}

func TestFitWithholdsOnlyWhatLeadsPastTheRest(t *testing.T) {
	page := []byte(`{"rows":[` + strings.Repeat("1234,", 2000) + `0],"meta":{"mode":"live"},"next_action":{"url":"URL"}}`)
	if text := string(Cut{Budget: 2000, Repeatable: true}.Fit(page)); !strings.Contains(text, `"live"`) {
		t.Error(text)
	}
	record := append([]byte(`{"id":1,`), page[1:]...)
	if text := string(Cut{Budget: 2000, Repeatable: true}.Fit(record)); !strings.Contains(text, `"URL"`) {
		t.Errorf("a record's next_action is data: %s", text)
	}
	if text := string(Cut{Budget: 2000}.Fit(page)); !strings.Contains(text, `"URL"`) {
		t.Errorf("a write cannot be repeated for it: %s", text)
	}
}

func FuzzNarrow(f *testing.F) {
	f.Add(`{"a":[1,{"b":"c\\\""}],"next":3,"":{}}`, "a.b", 1)
	f.Add(`[[],{},"x"]`, "", 7)
	f.Add(`[{"next":1},[{"a.b":{"c":1},"d":[2]}]]`, "[1][0].a.b.c a.b d[0]", 1)
	f.Fuzz(func(t *testing.T, text, path string, skip int) {
		v, err := value.Decode([]byte(text))
		if err != nil || skip < 0 {
			return
		}
		compact := value.Append(nil, v)
		for _, out := range [][]byte{Cut{Budget: 10, Skip: skip, Fields: strings.Fields(path), Repeatable: true}.Fit(compact), Cut{Budget: 10, Skip: skip}.Fit(compact)} {
			if !json.Valid(out) {
				t.Errorf("%s gave %s", compact, out)
			}
		}
	})
}
