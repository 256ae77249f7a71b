package upstream_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

func TestXMLNamesItsOwnEncoding(t *testing.T) {
	for _, c := range [][2]string{
		{"application/xml", "<?xml version='1.0' encoding = 'windows-1252'?><a>\xe8</a>"},
		{"application/atom+xml", "\xff\xfe<\x00a\x00>\x00\xe8\x00"},
		{"text/xml", `<?xml version="1.0" encoding="utf-16"?><a>è</a>`},
		{"text/xml; charset=utf-8", `<?xml version="1.0" encoding="ISO-8859-1"?><a>è</a>`},
	} {
		reply := upstream.Reply{Header: http.Header{"Content-Type": {c[0]}}, Body: []byte(c[1])}
		if got := reply.Decode(); !strings.Contains(string(got.Body), "<a>è") {
			t.Errorf("%q gave %q", c, got.Body)
		}
	}
}
