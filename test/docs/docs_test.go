// Package docs runs the manual.
package docs

import (
	"context"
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

// tutorialFolder returns what the tutorial starts from: a folder with only the example's document.
func tutorialFolder(t *testing.T) string {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "openapi.yaml"), read(t, root+"/examples/payments/openapi.yaml"))
	return dir
}

// follow does in dir what the pages say: it saves each block that names a file, and runs each sh block.
func follow(t *testing.T, bin, dir string, pages ...string) (output string) {
	for _, page := range pages {
		for _, b := range block.FindAllStringSubmatch(read(t, filepath.Join(root, "docs", page)), -1) {
			if b[1] != "" {
				write(t, filepath.Join(dir, b[1]), b[3])
			} else if b[2] == "sh" {
				output += shell(t, dir, b[3], "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			}
		}
	}
	return output
}

// build returns a folder that holds mcpgen.
func build(t *testing.T) string {
	bin := t.TempDir()
	shell(t, root, `go build -o "$BIN/" ./cmd/mcpgen`, "BIN="+bin)
	return bin
}

func printed(t *testing.T, output string, lines ...string) {
	t.Helper()
	for _, want := range lines {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}

func TestTheTutorialAndExtendingPagesWork(t *testing.T) {
	output := follow(t, build(t), tutorialFolder(t), "tutorial.md", "howto/extend.md")
	printed(t, output, "configuration valid", "ok  \texample.com/shop/generated/shop", "ok  \texample.com/shop/cmd/shop-mcp")
}

func TestTheCappedRefundGuideWorks(t *testing.T) {
	output := follow(t, build(t), t.TempDir(), "howto/capped-refund.md")
	printed(t, output, "ok  \texample.com/till/generated/till", "ok  \texample.com/till/cmd/till-mcp")
}
