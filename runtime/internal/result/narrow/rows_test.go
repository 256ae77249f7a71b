package narrow

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/internal/value"
)

func TestParallelListsAreCutAtOneItem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count, nested := rapid.IntRange(10, 100).Draw(t, "count"), rapid.Bool().Draw(t, "nested")
		whole, names := value.Object{"included": []any{"a", "b"}}, []string{"ids", "documents", "notes"}
		for _, name := range names {
			items, width := make([]any, count), rapid.IntRange(1, 300).Draw(t, "width")
			for i := range items {
				items[i] = fmt.Sprint(i, strings.Repeat("x", width))
			}
			if nested {
				items = []any{items}
			}
			whole[name] = items
		}
		for had := 0; had < count; {
			text := Cut{Budget: 2000, Skip: had, Repeatable: true}.Fit(value.Append(nil, whole))
			piece := decode(t, text)
			given := len(value.At(piece, "ids"))
			for _, name := range names {
				if given == 0 || len(text) > 2000 || !value.Equal(value.At(piece, name), value.At(whole, name)[had:had+given]) {
					t.Fatalf("after %d, in %s: %s", had, name, text)
				}
			}
			had += given
		}
	})
}

func TestSyncTokensAreWithheldLikeCursors(t *testing.T) {
	for _, name := range []string{"sync_token", "nextSyncToken", "@odata.deltaLink", "known"} {
		page := fmt.Appendf(nil, `{"id":"feed","value":[%s0],%q:"TOKEN"}`, strings.Repeat("1234,", 2000), name)
		for skip, shown := range map[int]bool{0: false, 1990: true} {
			if got := (Cut{Budget: 2000, Skip: skip, Repeatable: true, Cursor: "known"}).Fit(page); bytes.Contains(got, []byte("TOKEN")) != shown {
				t.Errorf("%s after %d: %s", name, skip, got)
			}
		}
	}
}

func TestALongListTakesLittleMemory(t *testing.T) {
	zeros := []byte("[" + strings.Repeat("0,", 1_000_000) + "0]")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := Cut{Budget: 2000, Skip: 999_998, Repeatable: true}.Fit(zeros)
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; string(got) != "[0,0,0]" || used > uint64(len(zeros)/4) {
		t.Errorf("%d bytes for %.100s", used, got)
	}
}

func BenchmarkNarrow(b *testing.B) {
	body, err := os.ReadFile(shared.Path(b, "probe/bodies/large.json"))
	if err != nil {
		b.Fatal(err)
	}
	for name, fields := range map[string][]string{"cut": nil, "fields": {"data.id", "data.status", "data.user.email"}} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Cut{Budget: 40_000, Fields: fields, Repeatable: true}.Fit(bytes.TrimSpace(body))
			}
		})
	}
}
