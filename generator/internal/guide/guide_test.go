package guide_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/guide"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const refund = "# Refund in C#\n\nFor a customer\nwho asks.\n\nSee `id`, é `tool:old_name`, `tool:get` and `tool:get`.\n"

func TestAGuideIsTheSameHoweverItWasSaved(t *testing.T) {
	want := catalog.Guide{
		Name: "refund", Title: "Refund in C#", Description: "For a customer who asks.", Tools: []string{"get", "refund"},
		Text: "# Refund in C#\n\nFor a customer\nwho asks.\n\nSee `id`, é `refund`, `get` and `get`.\n",
	}
	for _, saved := range []string{
		refund, "\ufeff" + strings.ReplaceAll(refund, "\n", "\r\n"), strings.ReplaceAll(refund, "\n", "\r"), strings.TrimSpace(refund), refund + " \n\n",
	} {
		file, err := guide.Parse("refund", "refund.md", []byte(saved))
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Guide(map[string]string{"old_name": "refund"}); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v", saved, got)
		}
		if got := file.Mentions()[1]; got.Pos.String() != "refund.md:6:13" || got.Name != "old_name" || !got.Marked {
			t.Errorf("%q: got %+v", saved, got)
		}
	}
}

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestNamesComeFromFiles(t *testing.T) {
	dir := folderOf(t, map[string]string{"Billing/Late invoices.MD": refund, "a_b.markdown": refund, ".draft.md": "", ".git/x.md": "", "chart.png": ""})
	files, err := guide.ReadFolder(dir, problem.Pos{}, nil)
	if err != nil || len(files) != 2 || files[0].Name != "a_b" || files[1].Name != "billing-late-invoices" {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestABadFolderSaysWhatToDo(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"has no Markdown file":           {"a.txt": refund},
		"a.md:1:1: a guide starts with":  {"a.md": "---\ntitle: A\n---\n" + refund},
		"a.md:1:1: a guide needs a desc": {"a.md": "# A\n\n## Steps\n\nOne.\n"},
		"a.md: this guide is not UTF-8":  {"a.md": "\xff\xfe#\x00"},
		"at most 64 KiB":                 {"a.md": refund + strings.Repeat("x", 64<<10)},
		"belongs to the safety protocol": {"Safety.md": refund},
		`the name "a-b" belongs to`:      {"a b.md": refund, "a-b.md": refund},
		"rename the file with":           {"what?.md": refund},
	} {
		if _, err := guide.ReadFolder(folderOf(t, files), problem.Pos{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestALinkBringsInNoFileFromElsewhere(t *testing.T) {
	dir := folderOf(t, map[string]string{"private.md": refund, "guides/a.md": refund})
	if err := os.Symlink("../private.md", filepath.Join(dir, "guides", "b.md")); err != nil {
		t.Skip(err)
	}
	if _, err := guide.ReadFolder(filepath.Join(dir, "guides"), problem.Pos{}, nil); err == nil || !strings.Contains(err.Error(), "b.md: this guide cannot be read") {
		t.Errorf("got %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(refund)
	f.Add("\n# `tool:` ##\n`tool:#`\n")
	f.Fuzz(func(t *testing.T, content string) {
		file, err := guide.Parse("a", "a.md", []byte(content))
		if err != nil {
			return
		}
		g := file.Guide(nil)
		for _, m := range file.Mentions() {
			if m.Marked && !slices.Contains(g.Tools, m.Name) {
				t.Errorf("%q is not among %q", m.Name, g.Tools)
			}
		}
	})
}
