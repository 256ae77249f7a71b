package scan_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
)

func FuzzFindAgreesWithADecoder(f *testing.F) {
	f.Add(`{"a":1,"b":[{"c":"]\\\"\\\\"},[]],"c":{"d":"\":,{"},"e":[],"f":null}`)
	f.Add(`[1,"a\\",{"b":[2]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := value.Decode([]byte(text))
		if err != nil {
			return
		}
		compact := value.Append(nil, v)
		if items, _ := v.([]any); len(items) > 0 && string(scan.Last(compact)) != string(value.Append(nil, items[len(items)-1])) {
			t.Errorf("the last of %s is not %s", compact, scan.Last(compact))
		}
		members, _ := v.(value.Object)
		for name, member := range members {
			plain := name != "" && !strings.ContainsAny(string(value.AppendString(nil, name)), `.\`)
			if got := scan.Find(compact, name); plain && string(got) != string(value.Append(nil, member)) {
				t.Errorf("%s of %s is not %s", name, compact, got)
			}
		}
	})
}

func TestFindFollowsDots(t *testing.T) {
	for path, want := range map[string]string{"a.b": "1", "c.d": "2", "c": "", "a.x": "", "list.b": ""} {
		if got := scan.Find([]byte(`{"a":{"b":1},"list":[{"b":3}],"c.d":2}`), path); string(got) != want {
			t.Errorf("%s is %s", path, got)
		}
	}
}

func TestValueEndWhateverStringsHold(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune(`"\[]{},|a_é»ۛ`)))
	rapid.Check(t, func(t *rapid.T) {
		item := value.Append(nil, value.Object{text.Draw(t, "name"): []any{text.Draw(t, "first"), value.Object{}, text.Draw(t, "last")}})
		list := []byte("[" + string(item) + "," + string(item) + "]")
		if end := scan.ValueEnd(list, 1); end != 1+len(item) || scan.ValueEnd(list, 0) != len(list) || string(scan.Last(list)) != string(item) {
			t.Errorf("%d in %s", end, list)
		}
	})
}
