package wire_test

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"strings"
	"testing"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func poster(body catalog.Body, args ...catalog.Arg) *catalog.Tool {
	return &catalog.Tool{Request: &catalog.Request{Method: "POST", Path: "/", Body: &body}, Args: args}
}

var hostileTexts = []string{
	"", "no", "1e3", "a: b\n- c", "# x", "&a *b !!c", "\"'\\", "</a><b c=\"d\">&amp;]]>", "\r\n\r\nX-Part: 1", "\t\u0085\u2028\ufeff\x7f😀", "\x00",
	"\r\n--5f0c2ad1e7b94386a1d4c8e02b7f6935--\r\n",
}

func fuzzText(f *testing.F, check func(t *testing.T, text string)) {
	for _, text := range hostileTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) && len(text) < 100 { // arguments are UTF-8, and YAML bounds a key's length
			check(t, text)
		}
	})
}

func FuzzTextStaysTextInYAML(f *testing.F) {
	fuzzText(f, func(t *testing.T, text string) {
		body := value.Object{"k" + text: []any{text, value.Object{text: true}, []any{nil, []any{}}}, "on": value.Object{}}
		written, _ := wire.Marshal(&catalog.Body{Encoding: catalog.EncodingYAML}, body)
		var read map[string]any
		if err := yaml.Unmarshal(written, &read); err != nil || !value.Equal(read, body) {
			t.Fatalf("%s was read as %v, %v", written, read, err)
		}
	})
}

func FuzzTextStaysTextInXML(f *testing.F) {
	plan := &catalog.Body{Encoding: catalog.EncodingXML, XML: `{"root":{"name":"r","shape":"r"},"shapes":{"r":[{"field":"a","name":"a","attribute":true},{"field":"b","name":"c"}]}}`}
	fuzzText(f, func(t *testing.T, text string) {
		written, err := wire.Marshal(plan, value.Object{"a": text, "b": text})
		if err != nil {
			if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r == 0xFFFE || r == 0xFFFF }) {
				t.Fatal(err)
			}
			return
		}
		var read struct {
			A string `xml:"a,attr"`
			C string `xml:"c"`
		}
		if err := xml.Unmarshal(written, &read); err != nil || read.A != text || read.C != text {
			t.Fatalf("%s was read as %q, %v", written, read, err)
		}
	})
}

func TestAFreeFieldCannotBeMarkup(t *testing.T) {
	plan := &catalog.Body{Encoding: catalog.EncodingXML, XML: `{"root":{"name":"r","shape":"r"},"shapes":{"r":[{"field":"amount","name":"p:Amt"}]}}`}
	for _, name := range []string{"a><b", "a b='c'", "", "1a", "p:x", "Amt"} {
		if written, err := wire.Marshal(plan, value.Object{name: "1"}); err == nil {
			t.Errorf("%q gave %s", name, written)
		}
	}
}

func FuzzTextStaysInItsPart(f *testing.F) {
	tool := poster(catalog.Body{MediaType: "multipart/form-data", Encoding: catalog.EncodingMultipart},
		catalog.Arg{Name: "z", In: catalog.InField}, catalog.Arg{Name: "file", In: catalog.InField, File: true}, catalog.Arg{Name: "rest", In: catalog.InRest})
	fuzzText(f, func(t *testing.T, text string) {
		file := "data:" + mime.FormatMediaType("text/csv", map[string]string{"name": text}) + ";base64," + base64.StdEncoding.EncodeToString([]byte(text))
		r, err := wire.Build(tool, value.Object{"z": text, "file": file, "rest": value.Object{"a" + text: text}})
		if err != nil {
			t.Fatal(err)
		}
		_, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
		parts := multipart.NewReader(bytes.NewReader(r.Body), params["boundary"])
		for _, name := range []string{"z", "file", "a"} {
			p, err := parts.NextPart()
			if err != nil {
				t.Fatalf("%q: %v", r.Body, err)
			}
			p.Header.Del("Content-Type")
			if content, _ := io.ReadAll(p); string(content) != text || len(p.Header) != 1 || !strings.HasPrefix(p.FormName(), name) {
				t.Fatalf("the part %s has %q and %q", name, p.Header, content)
			}
		}
		if _, err := parts.NextPart(); !errors.Is(err, io.EOF) {
			t.Fatalf("%q does not end after three parts", r.Body)
		}
	})
}

func TestAFileGoesUnderItsOwnType(t *testing.T) {
	const png, csv = "iVBORw0KGgoAAA==", "data:text/csv;base64,YSxi"
	for _, c := range [][3]string{
		{"image/*", png, "image/png"}, {"*/*", csv, "text/csv"}, {"image/jpeg, image/png", png, "image/png"},
		{"*/*", "YSxi", "application/octet-stream"}, {"application/octet-stream", png, "application/octet-stream"}, {"image/*", csv, ""},
	} {
		tool := poster(catalog.Body{MediaType: c[0], Encoding: catalog.EncodingBinary}, catalog.Arg{Name: "body", In: catalog.InBody})
		r, err := wire.Build(tool, value.Object{"body": c[1]})
		if got := r.Header.Get("Content-Type"); got != c[2] || (err != nil) != (c[2] == "") {
			t.Errorf("%q: got %q, %v", c, got, err)
		}
	}
}

func TestAnEmptyObjectDoesNotVanishFromAForm(t *testing.T) {
	tool := poster(catalog.Body{Encoding: catalog.EncodingForm},
		catalog.Arg{Name: "needed", In: catalog.InField, Required: true, Style: catalog.StyleDeepObject},
		catalog.Arg{Name: "extra", In: catalog.InField, Style: catalog.StyleDeepObject},
		catalog.Arg{Name: "filter", In: catalog.InQuery, Required: true},
		catalog.Arg{Name: "json", In: catalog.InField, Required: true, Style: catalog.StyleJSON})
	for arguments, want := range map[string]string{
		`{"needed":{}}`: "$.needed: must have a field", `{"extra":{"a":[{"b":{}}]}}`: "$.extra.a[0].b: must", `{"filter":{}}`: "$.filter: must",
		`{"extra":{},"json":{}}`: "",
	} {
		args, _ := value.Decode([]byte(arguments))
		if _, err := wire.Build(tool, args.(value.Object)); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", arguments, err, want)
		}
	}
}

func TestAFreeFormObjectCannotPoseAsAnArgumentThatIsApproved(t *testing.T) {
	for _, in := range []catalog.In{catalog.InField, catalog.InQuery} {
		tool := poster(catalog.Body{Encoding: catalog.EncodingForm}, catalog.Arg{Name: "amount", In: catalog.InField}, catalog.Arg{Name: "extra", In: in})
		tool.Safety.Consequential = true
		for extra, refused := range map[string]bool{`{"amount":999}`: true, `{"amount":{"value":999}}`: true, `{"amounts":1,"extra":2}`: false} {
			members, _ := value.Decode([]byte(extra))
			if r, err := wire.Build(tool, value.Object{"amount": "5", "extra": members}); (err != nil) != refused {
				t.Errorf("%s in %s gave %+v, %v", extra, in, r, err)
			}
		}
	}
}
