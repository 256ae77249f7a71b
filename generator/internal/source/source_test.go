package source

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/mcpgen/mcpgen/internal/value"
)

func asUTF16(text string) string {
	encoded := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

var readable = []struct{ name, text, want string }{
	{"a.yaml", "a: [on, no, 2024-01-02, 1.10, '1', ~, 1:30]", `{"a":["on","no","2024-01-02",1.10,"1",null,"1:30"]}`},
	{"a.yaml", "a: [+.5, 0x1F, 0o17, 007, 1., 18446744073709551617, !!str 5]", `{"a":[0.5,31,15,7,1,18446744073709551617,"5"]}`},
	{"a.yaml", "\ufeff---\r\na: |\r\n  x\r\n  y\r\n...\r\n", `{"a":"x\ny\n"}`},
	{"a.yaml", asUTF16("a: é😀\r\n"), `{"a":"é😀"}`},
	{"a.yaml", "---\n---\n200: a\n---\n", `{"200":"a"}`},
	{"a.yaml", "a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", `{"a":{"x":1,"y":2},"b":{"x":1,"y":3}}`},
	{"a.yaml", "{\n\t\"a\": \"\\ud83d\\ude00\\/\"}", `{"a":"😀/"}`},
	{"a.JSON", "\ufeff{\r\n\"a\": 9007199254740993, \"b\": 1E+2}", `{"a":9007199254740993,"b":1E+2}`},
}

func TestParseKeepsExactValues(t *testing.T) {
	for _, c := range readable {
		if file, err := Parse(c.name, c.name, []byte(c.text)); err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := string(file.Root.JSON()); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	nested := func(depth int, inner string) string {
		return strings.Repeat("[", depth) + inner + strings.Repeat("]", depth)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", "# nothing\n", "a.yaml: the file is empty"},
		{"a.json", " ", "a.json: the file is empty"},
		{"a.yaml", "a: 1\nb: caf\xe9", "a.yaml:2:7: this is not UTF-8"},
		{"a.yaml", "a: 1\n---\nb: 2", "a.yaml:3:1: a second YAML document"},
		{"a.yaml", "```yaml\na: 1\n```", "remove the Markdown fence"},
		{"a.yaml", "a:\n\tb: 1", "the line starts with a tab"},
		{"a.yaml", "a:\u00a01\nb: 2", "line 1 has a no-break space"},
		{"a.yaml", "a: {{id}}", "a.yaml:1:5: a key must be text"},
		{"a.yaml", "a: &a [*a]", "a.yaml:1:8: the alias *a is inside its own anchor"},
		{"a.yaml", laughs, "aliases expand to more than 2000000 values"},
		{"a.yaml", nested(300, ""), "nested more than 200 deep"},
		{"a.yaml", "a: &a " + nested(150, "") + "\nb: " + nested(150, "*a"), "a.yaml:2:154: values are nested more than 200 deep"},
		{"a.json", nested(100_000, ""), "a.json:1:201: values are nested more than 200 deep"},
		{"a.json", "{\"é\": 1,\n}", "a.json:1:8: this is not JSON"},
		{"a.json", "{} {}", "a.json:1:4: text follows"},
	} {
		if _, err := Parse(c.name, c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestRepeatedKeysAreReported(t *testing.T) {
	file, err := Parse("a.yaml", "a.yaml", []byte("a: 1\nb: 2\na: 1.0\nb: 3\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := file.Repeats.Error(), `a.yaml:4:1: "b" is also given at a.yaml:2:1; keep one`; got != want || file.Root.Get("b").Text != "3" {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestOpenRefusesWhatUnpacksTooLarge(t *testing.T) {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	_, _ = w.Write(make([]byte, 1<<20))
	_ = w.Close()
	path := filepath.Join(t.TempDir(), "a.yaml.gz")
	if err := os.WriteFile(path, bytes.Repeat(member.Bytes(), MaxFileBytes>>20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := NewLoader().Open(path); err == nil || !strings.Contains(err.Error(), "larger than 128 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestDeref(t *testing.T) {
	file, err := Parse("a.yaml", "a.yaml", []byte(`
a/b ~: [{v: escaped}]
named: {$anchor: here, $id: 'urn:named', v: named}
pasted: {$defs: {X: {v: inner}}, use: {$ref: '#/$defs/X'}}
pointer: {$ref: '#/a~1b%20~0/0'}
anchor: {$ref: '#here'}
id: {$ref: 'urn:named'}
sibling: {$ref: '#/anchor', v: own}
loop: {$ref: '#/loop'}
`))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[string]string{"/pointer": "escaped", "/anchor": "named", "/id": "named", "/sibling": "own", "/pasted/use": "inner", "/loop": ""} {
		if target, err := NewLoader().Deref(file.Root.At(at)); target.Get("v").Str() != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q and %v, want %q", at, target.Get("v").Str(), err, want)
		}
	}
}

func TestOverlayAppliesOnce(t *testing.T) {
	file, _ := Parse("a.yaml", "a.yaml", []byte("tags: [a]\nsize: big"))
	changes, _ := Parse("o.yaml", "o.yaml", []byte("overlay: 1.0.0\nactions: [{target: $, update: {tags: [b], n: 1.50}}]"))
	for range 2 {
		if err := ApplyOverlay(file, changes); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := string(file.Root.JSON()), `{"n":1.50,"size":"big","tags":["a","b"]}`; got != want || file.Root.Get("n").Pos().File != "o.yaml" {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Whatever parses can be written as JSON that reads back the same.
func FuzzParse(f *testing.F) {
	for _, c := range readable {
		f.Add(c.text, c.name == "a.JSON")
	}
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		name := map[bool]string{true: "a.json", false: "a.yaml"}[isJSON]
		file, err := Parse(name, name, []byte(text))
		if err != nil {
			if !strings.HasPrefix(err.Error(), name+":") {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		again, err := Parse("b.json", "b.json", file.Root.JSON())
		if err != nil && !strings.Contains(err.Error(), "nested") || err == nil && !value.Equal(again.Root.Value(), file.Root.Value()) {
			t.Fatalf("%s does not read back: %v", file.Root.JSON(), err)
		}
	})
}
