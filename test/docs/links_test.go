package docs

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeSpan    = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`\]\(([^):]+)\)`) // one with a scheme is not ours to check
	heading     = regexp.MustCompile(`(?m)^#+ (.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the anchors that GitHub gives a page's headings.
func anchors(page string) (found []string) {
	seen := map[string]int{}
	for _, title := range heading.FindAllStringSubmatch(block.ReplaceAllString(page, ""), -1) {
		anchor := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-")
		earlier := seen[anchor]
		seen[anchor]++
		if earlier > 0 {
			anchor = fmt.Sprintf("%s-%d", anchor, earlier)
		}
		found = append(found, anchor)
	}
	return found
}

// brokenLinks returns a page's relative links that lead to no file, or to no heading in it.
func brokenLinks(t *testing.T, files fs.FS, page string) (broken []string) {
	t.Helper()
	text, err := fs.ReadFile(files, page)
	if err != nil {
		t.Fatal(err)
	}
	prose := codeSpan.ReplaceAll(block.ReplaceAll(text, nil), nil)
	for _, match := range link.FindAllStringSubmatch(string(prose), -1) {
		file, anchor, hasAnchor := strings.Cut(match[1], "#")
		target := page
		if file != "" {
			target = path.Join(path.Dir(page), file)
		}
		_, err := fs.Stat(files, target)
		content, _ := fs.ReadFile(files, target) // a folder has no headings
		if err != nil || hasAnchor && !slices.Contains(anchors(string(content)), anchor) {
			broken = append(broken, match[1])
		}
	}
	return broken
}

func pages(t *testing.T, patterns ...string) (found []string) {
	t.Helper()
	for _, pattern := range patterns {
		matches, err := fs.Glob(os.DirFS(root), pattern)
		if len(matches) == 0 {
			t.Fatalf("no page matches %s: %v", pattern, err)
		}
		found = append(found, matches...)
	}
	return found
}

func TestEveryLinkAndAnchorResolves(t *testing.T) {
	for _, page := range pages(t, "*.md", "docs/*.md", "docs/*/*.md", "examples/*/README.md") {
		for _, target := range brokenLinks(t, os.DirFS(root), page) {
			t.Errorf("%s links to %s, which does not exist", page, target)
		}
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	files := fstest.MapFS{
		"b.md": {Data: []byte("## [server.auth]\n## Same\n## Same\n```sh\n# comment\n```\n")},
		"docs/a.md": {Data: []byte("# Top\n[ok](#top) [ok](../b.md#serverauth) [ok](../b.md#same-1) [ok](https://example.com) `[code](x)`\n" +
			"[no](b.md) [no](#same) [no](../b.md#comment)")},
	}
	want := []string{"b.md", "#same", "../b.md#comment"}
	if got := brokenLinks(t, files, "docs/a.md"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := read(t, root+"/README.md")
	for _, page := range pages(t, "docs/*.md", "docs/*/*.md") {
		if !strings.Contains(readme, "]("+page+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
}
