package command

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/diff"
)

// downstream is a copy of examples/downstream, in a subfolder of a git repository of its own.
type downstream struct {
	*testing.T
	dir, bin string
}

func newDownstream(t *testing.T) downstream {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("this test needs git")
	}
	d := downstream{t, filepath.Join(t.TempDir(), "bakery"), t.TempDir()}
	root, err := filepath.Abs("../../..")
	d.must(err)
	d.must(os.CopyFS(d.dir, os.DirFS(filepath.Join(root, "examples", "downstream"))))
	for _, name := range []string{".gitignore", "generated", "bakery-mcp"} {
		d.must(os.RemoveAll(filepath.Join(d.dir, name)))
	}
	// The requirements are the root's, so that nothing is fetched.
	module, err := modfile.Parse("go.mod", []byte(d.read("go.mod")), nil)
	d.must(err)
	ours, err := modfile.Parse("go.mod", []byte(d.read(filepath.Join(root, "go.mod"))), nil)
	d.must(err)
	module.SetRequire(ours.Require)
	d.must(module.AddRequire(mcpgen.Module, "v0.0.0"))
	d.must(module.AddGoStmt(ours.Go.Version))
	d.must(module.AddReplace(mcpgen.Module, "", root, ""))
	module.Cleanup()
	d.write("go.mod", string(modfile.Format(module.Syntax)))
	d.write("go.sum", d.read(filepath.Join(root, "go.sum")))

	d.run(0, "..", "git", "init", "--quiet")
	d.run(0, ".", "go", "build", "-o", d.bin, mcpgen.Module+"/cmd/mcpgen")
	d.commit()
	return d
}

func (d downstream) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d downstream) read(name string) string {
	d.Helper()
	if !filepath.IsAbs(name) {
		name = filepath.Join(d.dir, name)
	}
	text, err := os.ReadFile(name)
	d.must(err)
	return string(text)
}

func (d downstream) write(name, text string) {
	d.Helper()
	d.must(os.WriteFile(filepath.Join(d.dir, name), []byte(text), 0o600))
}

func (d downstream) edit(name, from, to string) {
	d.Helper()
	text := d.read(name)
	d.holds(text, from)
	d.write(name, strings.Replace(text, from, to, 1))
}

// run returns all that a command prints, if it exits with code.
func (d downstream) run(code int, folder, program string, args ...string) string {
	d.Helper()
	if program == "mcpgen" {
		program = filepath.Join(d.bin, program)
	}
	command := exec.CommandContext(d.Context(), program, args...)
	command.Dir = filepath.Join(d.dir, folder)
	// Run from a git hook, the test must not reach the repository that ran it.
	command.Env = slices.DeleteFunc(command.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") })
	command.Env = append(command.Env, "PATH="+d.bin+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GOPROXY=off", "GOWORK=off", "GOFLAGS=-buildvcs=false", "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != code {
		d.Fatalf("%s: got %v, want exit status %d\n%s", command, err, code, out)
	}
	return string(out)
}

func (d downstream) commit() {
	d.Helper()
	d.run(0, ".", "git", "add", "--all")
	d.run(0, ".", "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message", "Change")
}

func (d downstream) holds(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// generate runs go generate, which must print nothing, and returns the files of the output that it wrote.
func (d downstream) generate(folder string) (written []string) {
	d.Helper()
	past := time.Now().Add(-time.Hour).Truncate(time.Minute)
	each := func(do func(path string, info fs.FileInfo)) {
		_ = filepath.Walk(filepath.Join(d.dir, "generated"), func(path string, info fs.FileInfo, err error) error {
			if err == nil && !info.IsDir() {
				do(path, info)
			}
			return nil
		})
	}
	each(func(path string, _ fs.FileInfo) { d.must(os.Chtimes(path, past, past)) })
	if out := d.run(0, folder, "go", "generate", "./..."); out != "" {
		d.Errorf("go generate printed:\n%s", out)
	}
	each(func(_ string, info fs.FileInfo) {
		if !info.ModTime().Equal(past) {
			written = append(written, info.Name())
		}
	})
	return written
}

const downstreamRefund = `  /orders/{id}/refund:
    post:
      operationId: refundOrder
      summary: Refund an order.
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
      responses:
        "204": {description: It is refunded.}
components:
`

func TestDownstreamReviewWorkflow(t *testing.T) {
	d := newDownstream(t)
	const program = "cmd/bakery-mcp/main.go"

	d.holds(strings.Join(d.generate("."), " "), "catalog.go", "create_order.json")
	d.commit()
	d.holds(d.run(0, ".", "mcpgen", "diff", "HEAD~", "HEAD"), "every tool counts as new", "Tools: 0 → 4")
	d.edit(program, "//go:generate go tool mcpgen", "//go:generate mcpgen")
	if written := d.generate("cmd"); written != nil {
		t.Errorf("an idle run wrote %s", written)
	}
	d.run(0, ".", "mcpgen", "generate", "--check")
	d.run(0, ".", "mcpgen", "lint")
	d.holds(d.run(0, "cmd", "mcpgen", "init", "--ci", "github", "--docker"), "bakery-mcp-check.yml", "bakery-mcp-regenerate.yml", "Dockerfile")
	d.commit()
	handWritten := d.read(program)

	d.write("../old.yaml", d.read("openapi.yaml"))
	d.edit("openapi.yaml", "components:\n", downstreamRefund)
	d.edit("openapi.yaml", "[none, thin, thick]", "[none, thick]")
	d.edit("openapi.yaml", "counter: {type: integer}", "ready: {type: boolean}")
	d.edit("openapi.yaml", "loaves to collect.", "loaves to collect before noon.")
	d.holds(d.run(1, ".", "mcpgen", "generate", "--check"), "POST /orders/{id}/refund is pending review", "out of date")
	d.holds(d.run(1, ".", "mcpgen", "diff", "HEAD", "openapi.yaml", "--fail-on", "safety"), "POST /orders/{id}/refund now pending review")

	d.holds(d.run(0, "cmd", "mcpgen", "review"), "POST /orders/{id}/refund: write, money-movement")
	d.holds(d.run(0, ".", "git", "diff", "--numstat", "mcpgen.yaml"), "\t0\t")
	if written := d.generate("."); !slices.Contains(written, "refund_order.json") || slices.Contains(written, "list_loaves.json") {
		t.Errorf("the run wrote %s", written)
	}
	d.run(0, ".", "mcpgen", "generate", "--check")
	d.holds(d.run(0, ".", "go", "test", "-vet=off", "-v", "./..."), "PASS: TestBulkOrderNeverReachesTheAPI", "PASS: TestListSoldOut")
	if d.read(program) != handWritten {
		t.Errorf("%s was changed", program)
	}

	report := d.run(0, ".", "mcpgen", "diff", "HEAD", ".")
	manual, err := filepath.Abs("../../../docs/howto/review-changes.md")
	d.must(err)
	// The manual quotes this report. Its first line has sizes, which any change to listings would move.
	_, changes, _ := strings.Cut(report, "\n")
	d.holds(d.read(manual), changes)
	d.holds(report, "1 safety, 2 breaking, 1 addition, 1 wording. Tools: 4 → 5")
	t.Log(report)
	d.commit()
	for _, sides := range [][]string{{"HEAD~", "HEAD"}, {"HEAD~", "../generated/bakery"}, {"HEAD~", "../generated/bakery/surface"}, {"HEAD~", "../openapi.yaml"}} {
		if got := d.run(0, "cmd", "mcpgen", "diff", sides[0], sides[1]); got != report {
			t.Errorf("diff %s gave\n%s\nnot\n%s", sides, got, report)
		}
	}
	d.holds(d.run(1, ".", "mcpgen", "diff", "HEAD~", "HEAD", "--format", "markdown", "--fail-on", "safety,breaking"), "- `refund_order`: new tool", "1 safety change, 2 breaking changes")
	d.holds(d.run(0, ".", "mcpgen", "diff", "HEAD", ".", "--fail-on", "safety,breaking"), "No changes.")
	d.holds(d.run(2, ".", "mcpgen", "diff", "HEAD", "no-such"), "no such revision")
	d.holds(d.run(2, ".", "mcpgen", "diff", "HEAD", ".", "--fail-on", "risky"), "safety breaking")

	// Outside the project, each document gets what init would propose.
	var parsed diff.Report
	d.must(json.Unmarshal([]byte(d.run(0, "..", "mcpgen", "diff", "old.yaml", "bakery/openapi.yaml", "--format", "json")), &parsed))
	if parsed.Count(diff.Safety) != 1 || parsed.Count(diff.Breaking) != 2 || parsed.New.Tools != 5 {
		t.Error(parsed.Text())
	}
}
