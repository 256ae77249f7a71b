package scaffold

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/source"
)

func TestUpdateSetsEachSumInPlace(t *testing.T) {
	t.Setenv("MCPGEN_CACHE", t.TempDir())
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/gone" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, reviewDocument)
	}))
	defer server.Close()

	for _, c := range []struct{ before, after string }{
		{"sources:\n  - url: URL # é\n    sha256: OLD # ours\n", "sources:\n  - url: URL # é\n    sha256: NEW # ours\n"},
		{"sources:\n  - sha256: 'OLD'\n    url: URL\n", "sources:\n  - sha256: 'NEW'\n    url: URL\n"},
		{"sources:\n  - url: URL\n    sha256: \"\"\n", "sources:\n  - url: URL\n    sha256: \"NEW\"\n"},
		{"sources:\n  - url: URL # theirs\n    owned: true\n", "sources:\n  - url: URL # theirs\n    sha256: \"NEW\"\n    owned: true\n"},
		{"sources:\n  url: >-\n    URL", "sources:\n  url: >-\n    URL\n  sha256: \"NEW\""},
		{
			"sources: [{url: 'URL'}]\nreferences:\n  urls:\n  - url: URL/a\n  - {url: 'URL/b', sha256: OLD}\n",
			"sources: [{sha256: \"NEW\", url: 'URL'}]\nreferences:\n  urls:\n  - url: URL/a\n    sha256: \"NEW\"\n  - {url: 'URL/b', sha256: NEW}\n",
		},
		{"sources:\n  - url: URL\n    sha256: NEW\n", "sources:\n  - url: URL\n    sha256: NEW\n"},
		{"sources:\n  - url: URL\n  - url: URL/gone\n", "sources:\n  - url: URL\n  - url: URL/gone\n"},
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			fill := strings.NewReplacer("URL", server.URL, "OLD", strings.Repeat("a", 64), "NEW", source.Sum([]byte(reviewDocument)), "\n", eol).Replace
			file := writeProject(t, fill("version: 1\nname: shop\n"+c.before))
			changed, err := Update(file)
			if got := textOf(t, file); got != fill("version: 1\nname: shop\n"+c.after) || (changed == nil) != (c.before == c.after) || (err != nil) != strings.Contains(c.before, "gone") {
				t.Errorf("%q became %q: %v", c.before, got, err)
			}
		}
	}
}
