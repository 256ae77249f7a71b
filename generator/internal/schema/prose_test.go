package schema

import "testing"

func TestAFieldSaysWhatItsNameDoesNot(t *testing.T) {
	for field, want := range map[string]string{
		`{description: The user ID.}`:                         "",
		`{title: User Id}`:                                    "",
		`{title: UserReference}`:                              "",
		`{description: Who pays}`:                             "Who pays",
		`{title: Payer's number}`:                             "Payer's number.",
		`{title: Payer's number, description: From the list}`: "Payer's number. From the list",
		`{title: The payer, description: Names the payer}`:    "Names the payer",
		`{title: The payer, allOf: [{description: A user}]}`:  "A user",
	} {
		if got := readText(t, `properties: {user_id: `+field+`}`).Property("user_id").Flat().Description; got != want {
			t.Errorf("%s is described as %q, want %q", field, got, want)
		}
	}
}

func TestProseDropsOnlyMarkup(t *testing.T) {
	for text, want := range map[string]string{
		`<p>See <a href="x">this</a> &amp; <B>that</B>.<br/>Done`: "See this & that.\nDone",
		"<b>Allowed:</b> `<b>` and `<a href>`":                    "Allowed: `<b>` and `<a href>`",
		"As <table>.<column> or <code>-<label>":                   "As <table>.<column> or <code>-<label>",
		"1 < 2 &amp; 3 > 2":                                       "1 < 2 &amp; 3 > 2",
	} {
		if got := Prose(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
