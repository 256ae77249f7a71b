package wire_test

import (
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func buildWith(template string, arg catalog.Arg, v any) (*wire.Request, error) {
	arg.Name = "c"
	return wire.Build(&catalog.Tool{Request: &catalog.Request{Path: template}, Args: []catalog.Arg{arg}}, value.Object{"c": v})
}

// The rows are those of OpenAPI's style table, for an empty string, a list and an object.
func TestStyleTable(t *testing.T) {
	const inPath, inQuery = catalog.InPath, catalog.InQuery
	for arg, want := range map[catalog.Arg][3]string{
		{In: inPath}:                                            {"", "/a,b", "/G,2,R,1"},
		{In: inPath, Explode: true}:                             {"", "/a,b", "/G=2,R=1"},
		{In: inPath, Style: catalog.StyleLabel}:                 {"", "/.a,b", "/.G,2,R,1"},
		{In: inPath, Style: catalog.StyleLabel, Explode: true}:  {"", "/.a.b", "/.G=2.R=1"},
		{In: inPath, Style: catalog.StyleMatrix}:                {"/;c", "/;c=a,b", "/;c=G,2,R,1"},
		{In: inPath, Style: catalog.StyleMatrix, Explode: true}: {"/;c", "/;c=a;c=b", "/;G=2;R=1"},
		{In: inQuery}:                                     {"/?c=", "/?c=a&c=b", "/?G=2&R=1"},
		{In: inQuery, Style: catalog.StyleComma}:          {"/?c=", "/?c=a,b", "/?c=G,2,R,1"},
		{In: inQuery, Style: catalog.StyleSpaceDelimited}: {"/?c=", "/?c=a%20b", "/?c=G%202%20R%201"},
		{In: inQuery, Style: catalog.StylePipeDelimited}:  {"/?c=", "/?c=a%7Cb", "/?c=G%7C2%7CR%7C1"},
		{In: inQuery, Style: catalog.StyleDeepObject}:     {"/?c=", "/?c%5B0%5D=a&c%5B1%5D=b", "/?c%5BG%5D=2&c%5BR%5D=1"},
	} {
		var got [3]string // empty where the value is refused
		for i, v := range []any{"", []any{"a", "b"}, value.Object{"R": "1", "G": "2"}} {
			if r, err := buildWith(map[catalog.In]string{inPath: "/{c}", inQuery: "/"}[arg.In], arg, v); err == nil {
				got[i] = r.Target
			}
		}
		if got != want {
			t.Errorf("%s %s, explode %v: got %q, want %q", arg.In, arg.Style, arg.Explode, got, want)
		}
	}
}

func FuzzPathValueStaysInItsSegment(f *testing.F) {
	for _, text := range []string{"a", "", ".", "..", "../x", `..\x`, "a/../..", "%2e%2e", "a?b#c", "{c}", "\x00\xff é"} {
		for shape := range uint8(18) {
			f.Add(text, shape)
		}
	}
	f.Fuzz(func(t *testing.T, text string, shape uint8) {
		arg := catalog.Arg{In: catalog.InPath, Style: []catalog.Style{"", catalog.StyleLabel, catalog.StyleMatrix}[shape%3], Explode: shape/9%2 == 1}
		r, err := buildWith("/a/{c}?fixed=1", arg, []any{text, []any{text, text}, value.Object{text: text}}[shape/3%3])
		if err != nil {
			return
		}
		u, err := url.Parse("http://127.0.0.1" + r.Target)
		if err != nil {
			t.Fatal(err)
		}
		// Some gateways decode a path before they resolve it.
		resolved := path.Clean(strings.ReplaceAll(u.Path, `\`, "/") + "/end")
		if u.RequestURI() != r.Target || u.RawQuery != "fixed=1" || strings.Count(u.EscapedPath(), "/") != 2 || u.Path == "/a/" || !strings.HasPrefix(resolved, "/a/") {
			t.Fatalf("%q gave %s", text, r.Target)
		}
	})
}

func TestEscapeAgreesWithTheStandardLibrary(t *testing.T) {
	var text []byte
	for c := range 1000 {
		text = append(text, byte(c*7))
		if got, want := wire.Escape(string(text)), strings.ReplaceAll(url.QueryEscape(string(text)), "+", "%20"); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
	if got := wire.Escape(strings.Repeat(" ", 600)); got != strings.Repeat("%20", 600) {
		t.Error(got)
	}
}
