package placeholder

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/mark"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestARefusalNamesTheField(t *testing.T) {
	wide := strings.Join(strings.Split("key="+mark.Hidden, ""), "\x00") + "\x00"
	for want, args := range map[string]value.Object{
		"$.a.b[1].c: holds [redacted]":             {"a": value.Object{"b": []any{"x", value.Object{"c": mark.Hidden}}}},
		"$.url: holds [redacted]":                  {"url": "https://h/?k=%5bredacted%5D"},
		"$.keys.[redacted]: holds":                 {"keys": value.Object{mark.Hidden: true}},
		"$.file: holds [redacted]":                 {"file": "data:text/plain;base64," + encoded("PASSWORD="+mark.Hidden)},
		"$.wide: holds [redacted]":                 {"wide": encoded(wide)},
		"$.cursor: holds a mark":                   {"cursor": mark.Withheld},
		"$.rows[0]: holds a mark":                  {"rows": []any{mark.LeftOut(9000)}},
		"$.body.mcp_truncated: is or holds a note": {"body": value.Object{mark.Truncated: value.Object{}}},
		"$.mcp_replayed: is or holds a note":       {mark.Replayed: true},
		"$.logo: holds a preview's":                {"logo": mark.File("a.png", 1, [32]byte{})},
		"; and 2 more":                             {"rows": slices.Repeat([]any{mark.Hidden}, 12)},
	} {
		err := Check(args)
		if err == nil {
			t.Errorf("%v could be sent", args)
		} else if got := fault.From(err); got.Code != fault.InvalidInput || !strings.Contains(got.Message, want) {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestOrdinaryArgumentsPass(t *testing.T) {
	args := value.Object{"note": "Call [redacted] back.", "mcp_servers": []any{nil, true}, "file": encoded("plain text, 100% of it")}
	if err := Check(args); err != nil {
		t.Error(err)
	}
}
