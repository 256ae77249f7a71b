package templates

import (
	"testing"

	"go.yaml.in/yaml/v4"
)

func TestAnyTextStaysOneYAMLScalar(t *testing.T) {
	for _, text := range []string{"POST /a/{id}", "true", "Null", ".5", "a: b", "a # b", "- a", "a\nb", "*a", "", " a", "é\u2028"} {
		var got struct{ Key any }
		if err := yaml.Unmarshal([]byte("key: "+YAML(text)), &got); err != nil || got.Key != text {
			t.Errorf("%q reads back as %#v, %v", text, got.Key, err)
		}
	}
}

func TestAnyTextStaysTextInMarkdown(t *testing.T) {
	if got, want := Markdown("[a](https://b)\n| <c> @d"), `\[a\](https:&zwj;//b) \| &lt;c&gt; @&zwj;d`; got != want {
		t.Errorf("got %s", got)
	}
}
