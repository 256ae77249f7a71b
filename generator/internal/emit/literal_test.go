package emit

import (
	"go/constant"
	"go/token"
	gotypes "go/types"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyTextSurvivesBeingBrokenIntoLines(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"word ", "\n", "\r", "`", `"`, `\`, "\xff", "\ufeff", "\u202e", strings.Repeat("語", 50)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		got, err := gotypes.Eval(token.NewFileSet(), nil, token.NoPos, quoteLines(text))
		if err != nil || constant.StringVal(got.Value) != text {
			t.Fatalf("%s is not %q (%v)", quoteLines(text), text, err)
		}
	})
}
