package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/output"
	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

// propose gives the project that init would start from a document.
func propose(t testing.TB, dir, spec string) *project.Project {
	t.Helper()
	proposal, err := scaffold.Propose(dir, spec, "api", nil)
	check(t, err)
	return proposal.Project
}

// writeModule writes a project's output, in a module that builds offline against this checkout.
func writeModule(t testing.TB, p *project.Project, module string) {
	t.Helper()
	changes, err := p.Changes()
	check(t, err)
	check(t, output.Apply(changes))
	root := shared.Repository(t, ".")
	text := strings.Replace(readFile(t, shared.Repository(t, "go.mod")), mcpgen.Module, module, 1)
	writeFile(t, p.Config.Path("go.mod"), text+"require "+mcpgen.Module+" v0.0.0\nreplace "+mcpgen.Module+" => "+strconv.Quote(root)+"\n")
	writeFile(t, p.Config.Path("go.sum"), readFile(t, shared.Repository(t, "go.sum")))
}

func goCommand(t testing.TB, dir string, args ...string) (string, error) {
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
	out, err := command.CombinedOutput()
	return string(out), err
}

func mustGo(t testing.TB, dir string, args ...string) string {
	t.Helper()
	out, err := goCommand(t, dir, args...)
	if err != nil {
		t.Fatalf("go %s: %v\n%.4000s", strings.Join(args, " "), err, out)
	}
	return out
}
