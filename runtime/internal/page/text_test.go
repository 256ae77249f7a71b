package page

import "testing"

func TestTextHidesNothingAndSpoilsNoName(t *testing.T) {
	mark := func(code string) string {
		return `<mark dir="ltr" title="An invisible character">U+` + code + "</mark>"
	}
	const persian, family, flag, sinhala = "علی\u200Cرضا", "👩🏽\u200D👧", "🏳\uFE0F\u200D🌈", "ශ්\u200Dරී"
	for text, want := range map[string]string{
		persian: persian, family: family, flag: flag, sinhala: sinhala,
		`</bdi><a href="x">`: "&lt;/bdi&gt;&lt;a href=&#34;x&#34;&gt;",
		"10\u202E00":         "10" + mark("202E") + "00",
		"a\u2069b":           "a" + mark("2069") + "b",
		"cus\u200D_1":        "cus" + mark("200D") + "_1",
		"ع\u200C\u200Cل":     "ع" + mark("200C") + mark("200C") + "ل",
		"\u200Cع\u200C":      mark("200C") + "ع" + mark("200C"),
		"a\U000E0041\x00":    "a" + mark("E0041") + mark("0000"),
	} {
		if got := string(Text(text)); got != "<bdi>"+want+"</bdi>" {
			t.Errorf("%+q: got %s, want %s", text, got, want)
		}
	}
}
