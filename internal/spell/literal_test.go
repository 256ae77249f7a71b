package spell

import "testing"

func TestLiteralLeavesMarkdownNothingToObey(t *testing.T) {
	for text, want := range map[string]string{
		"Refund a payment, once.": "Refund a payment, once.",
		"[rent](#":                "`[rent](#`",
		"www.example.com":         "`www.example.com`",
		"a_b_c":                   "a_b_c",
		"_a_":                     "`_a_`",
		"a\n- b<!--":              "`a - b<!--`",
		"`a`` [b](c)":             "```` `a`` [b](c) ````",
		"a\u202eb":                "`a<U+202E>b`",
	} {
		if got := Literal(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
