package payload

import "testing"

func TestFactsKeepTheirTypesAndStayText(t *testing.T) {
	facts := map[string][]byte{"intent": []byte(`"{tool}"`), "tool": []byte(`"pay"`), "truncated": []byte("false")}
	for template, want := range map[string]string{
		"":                                 `{"intent":"{tool}","intent_id":null,"truncated":false,"tool":"pay"}`,
		`{"v":1,"call":{"of":["{tool}"]}}`: `{"v":1,"call":{"of":["pay"]}}`,
	} {
		if got := Intent.Fill(template, facts); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
