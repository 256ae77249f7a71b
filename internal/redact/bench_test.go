package redact

import (
	"bytes"
	"fmt"
	"os"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func BenchmarkJSON(b *testing.B) {
	r := New().WithSecrets("own-key-4f1c9a77", "b3duLWtleS00ZjFjOWE3Nzo=")
	for _, name := range []string{"small", "large"} {
		reply, err := os.ReadFile(shared.Path(b, "probe/bodies/"+name+".json"))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(reply)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := r.JSON(reply); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkWorstCase repeats what makes the search look ahead. The rate must not fall as the text grows.
func BenchmarkWorstCase(b *testing.B) {
	for _, unit := range []string{"token=", "a://", "<secret>", `key="`, "bearer ", "a=", "sk-", `"token":[`} {
		for _, size := range []int{1 << 14, 1 << 20} {
			text := bytes.Repeat([]byte(unit), size/len(unit))
			b.Run(fmt.Sprint(unit, size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					New().Document(text)
				}
			})
		}
	}
}
