package boardkey

import (
	"strings"
	"testing"
)

func TestBoardKey(t *testing.T) {
	type params = map[string]string
	const refused = ""
	for _, c := range []struct {
		pathType       string
		params         params
		declared, want string
	}{
		{"daily", nil, "", "hot"},
		{"hot", nil, "type sort", "type=hot"},
		{"tech", params{"sort": "new", "game": "go"}, "sort game type", "type=tech&game=go&sort=new"},
		{"ignored", params{"province": "云南 a+b/c~*"}, "province", "province=%E4%BA%91%E5%8D%97%20a%2Bb%2Fc~%2A"},
		{"x", params{"day": "1"}, "type", refused},
		{"x", params{"day": ""}, "day", refused},
		{"x", params{"type": "y"}, "type", refused},
		{"", nil, "type", refused},
		{"x", nil, "day day", refused},
		{"x", nil, "colour", refused},
	} {
		got, err := Make(c.pathType, c.params, strings.Fields(c.declared))
		if got != c.want || (err != nil) != (c.want == refused) {
			t.Errorf("%+v gives %q, %v", c, got, err)
		}
	}
}
