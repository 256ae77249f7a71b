package mark

import (
	"net/url"
	"testing"
)

func TestEveryMarkIsFoundHoweverItIsEncoded(t *testing.T) {
	for text, want := range map[string]Kind{
		Hidden: Secret, "Bearer " + Hidden: Secret, "https://u:" + Hidden + "@h/": Secret, "a: 1\npassword: " + Hidden + "\n": Secret,
		"use " + Tagged + " here": Secret, `{"a":"` + Hidden + `"}`: Secret, "Ask [redacted] for k=" + Hidden: Secret,
		Withheld: Cut, "x " + LeftOut(12): Cut, File("a b.png", 3, [32]byte{1}): Upload,
		`{"mcp_replayed":true}`: Note, `"{\"mcp_truncated\": {}}"`: Note,
	} {
		for _, form := range []string{text, url.QueryEscape(text), url.PathEscape(url.PathEscape(text)), "100% " + url.PathEscape("="+text)} {
			if got := Find(form); got != want {
				t.Errorf("%s: got kind %d, want %d", form, got, want)
			}
		}
	}
}

func TestWhatPeopleWriteIsNoMark(t *testing.T) {
	for _, text := range []string{
		"I spoke to [redacted] on Monday.", "Signed by [redacted].", "[redacted] called twice", "[REDACTED]", "name: [Redacted]",
		"redacted", "[left out]", "[file attached]", "see mcp_truncated in the manual", "50%", "%5", "",
	} {
		if Find(text) != None {
			t.Errorf("%q is taken for a mark", text)
		}
	}
}

func FuzzBetween(f *testing.F) {
	f.Add("use ", " here")
	f.Add("", " is the key")
	f.Add("k=", "")
	f.Fuzz(func(t *testing.T, before, after string) {
		if text := before + Between([]byte(before), []byte(after)) + after; Find(text) != Secret {
			t.Errorf("%q could be sent", text)
		}
	})
}
