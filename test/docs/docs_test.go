// Package docs runs the manual.
package docs

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const root = "../.."

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func shell(t *testing.T, dir, script string, env ...string) string {
	t.Helper()
	command := exec.CommandContext(context.WithoutCancel(t.Context()), "sh", "-ec", script) // clean-ups use it too
	command.Dir, command.Env = dir, append(os.Environ(), env...)
	out, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s\n%s%v", script, out, err)
	}
	return string(out)
}

var block = regexp.MustCompile("(?s)(?:<!-- file: (\\S+) -->\n)?```(\\w*)\n(.*?)```")

// follow does what the pages say, outside the checkout: it saves each block that names a file, and runs each sh block.
func follow(t *testing.T, bin string, pages ...string) (dir, output string) {
	dir = t.TempDir()
	write(t, filepath.Join(dir, "openapi.yaml"), read(t, root+"/examples/payments/openapi.yaml"))
	for _, page := range pages {
		for _, b := range block.FindAllStringSubmatch(read(t, filepath.Join(root, "docs", page)), -1) {
			if b[1] != "" {
				write(t, filepath.Join(dir, b[1]), b[3])
			} else if b[2] == "sh" {
				output += shell(t, dir, b[3], "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			}
		}
	}
	return dir, output
}

func TestTheTutorialAndExtendingPagesWork(t *testing.T) {
	bin := t.TempDir()
	shell(t, root, `go build -o "$BIN/" ./cmd/mcpgen`, "BIN="+bin)
	_, output := follow(t, bin, "tutorial.md", "howto/extend.md")
	for _, want := range []string{"configuration valid", "ok  \texample.com/shop/generated/shop", "ok  \texample.com/shop/cmd/shop-mcp"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}

var (
	link     = regexp.MustCompile(`\]\(([^)#:]+)(?:#[^)]*)?\)`)
	testName = regexp.MustCompile(`\bTest[A-Z]\w+`)
)

func TestLinksAndTestNamesLeadSomewhere(t *testing.T) {
	var tests strings.Builder
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "build" {
			return fs.SkipDir
		}
		if strings.HasSuffix(path, "_test.go") {
			tests.WriteString(read(t, path))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob(root + "/docs/*.md")
	readme := read(t, root+"/README.md")
	for _, page := range append(pages, root+"/README.md") {
		text := read(t, page)
		for _, target := range link.FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), target[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
		for _, name := range testName.FindAllString(text, -1) {
			if !strings.Contains(tests.String()+text, "func "+name) {
				t.Errorf("%s names %s, which does not exist", page, name)
			}
		}
		if text != readme && !strings.Contains(readme, "docs/"+filepath.Base(page)) {
			t.Errorf("the README does not list %s", page)
		}
	}
}
