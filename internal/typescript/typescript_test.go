package typescript

import "testing"

func TestADocumentsWordsStayText(t *testing.T) {
	for got, want := range map[string]string{
		Member("a_1", true, List(Primitive("integer"))):                 "a_1: number[]",
		Member("a\": b\n", false, List(Union([]string{"1", "2", "1"}))): `"a\": b\n"?: Array<1 | 2>`,
		Member("", true, Union([]string{"string", Primitive("odd")})):   `"": unknown`,
		Access("api", "list") + Access("", "2fa-check"):                 `api.list["2fa-check"]`,
		Comment("ends */ here\n\u2028**//"):                             "/* ends * / here ** // */",
		Enum([]any{"a\"", nil, "c", "d"}, 2):                            `"a\"" | null /* and 2 more */`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
