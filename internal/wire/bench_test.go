package wire_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func BenchmarkBuild(b *testing.B) {
	prose := strings.Repeat("A line of 32 bytes, with commas.", 256<<10/32)
	for _, c := range []struct {
		name     string
		encoding catalog.Encoding
		args     value.Object
	}{
		{"form", catalog.EncodingForm, value.Object{"note": prose}},
		{"multipart text", catalog.EncodingMultipart, value.Object{"note": prose}},
		{"multipart file", catalog.EncodingMultipart, value.Object{"file": base64.StdEncoding.EncodeToString([]byte(prose))}},
	} {
		tool := &catalog.Tool{
			Request: &catalog.Request{Path: "/", Body: &catalog.Body{Encoding: c.encoding}},
			Args:    []catalog.Arg{{Name: "note", In: catalog.InField}, {Name: "file", In: catalog.InField, File: true}},
		}
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := wire.Build(tool, c.args); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
