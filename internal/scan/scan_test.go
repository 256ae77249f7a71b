package scan_test

import (
	"bytes"
	"testing"

	"github.com/mcpgen/mcpgen/internal/scan"
	"github.com/mcpgen/mcpgen/internal/value"
)

func FuzzScan(f *testing.F) {
	f.Add(`{"a\\":["\"",{"b":[]},"é\n"],"c":-1e3,"":null}`)
	f.Add(`[[1,2],"],"]`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := value.Decode([]byte(text))
		if err != nil {
			return
		}
		compact := value.Append(nil, v)
		if got, want := scan.AppendQuoted([]byte("x"), compact), value.AppendString([]byte("x"), compact); !bytes.Equal(got, want) {
			t.Errorf("quoted %s, want %s", got, want)
		}
		if compact[0] != '{' && compact[0] != '[' {
			return
		}
		var parts [][]byte
		for name, part := range scan.Parts(compact) {
			if _, err := value.Decode(part); err != nil {
				t.Errorf("%s is not a value", part)
			}
			parts = append(parts, bytes.TrimPrefix(bytes.Join([][]byte{name, part}, []byte(":")), []byte(":")))
		}
		if got := bytes.Join(parts, []byte(",")); !bytes.Equal(got, compact[1:len(compact)-1]) {
			t.Errorf("the parts of %s are %s", compact, got)
		}
	})
}
