//go:build interop

package interop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen"
)

const pydanticExample = "../../examples/contracts"

func pydanticMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pydanticRun(t *testing.T, dir, name string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir, command.Stderr = dir, t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return out
}

// pydanticPython returns an interpreter that has the example's requirements.
func pydanticPython(t *testing.T) string {
	venv, err := filepath.Abs("../../build/pydantic")
	pydanticMust(t, err)
	python := filepath.Join(venv, "bin", "python")
	if runtime.GOOS == "windows" {
		python = filepath.Join(venv, "Scripts", "python.exe")
	}
	if _, err := os.Stat(python); err != nil {
		pydanticRun(t, ".", "python3", "-m", "venv", venv)
	}
	pydanticRun(t, pydanticExample, python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", "requirements.txt")
	return python
}

// pydanticServer generates and builds a copy of the example, against this checkout.
func pydanticServer(t *testing.T) string {
	dir := t.TempDir()
	root, err := filepath.Abs("../..")
	pydanticMust(t, err)
	pydanticMust(t, os.CopyFS(dir, os.DirFS(pydanticExample)))
	pydanticRun(t, root, "go", "run", "./cmd/mcpgen", "generate", "-c", filepath.Join(dir, "mcpgen.yaml"))
	pydanticRun(t, dir, "go", "mod", "edit", "-replace", mcpgen.Module+"="+root)
	pydanticRun(t, dir, "go", "build", "-mod=mod", "-o", "library.exe", "./cmd/library-mcp")
	return filepath.Join(dir, "library.exe")
}

func TestPydanticExportIsFresh(t *testing.T) {
	dir := t.TempDir()
	pydanticMust(t, os.CopyFS(dir, os.DirFS(pydanticExample)))
	got := pydanticRun(t, "../..", "go", "run", "./cmd/mcpgen", "update", "-c", filepath.Join(dir, "mcpgen.yaml"), "--python", pydanticPython(t))
	if string(got) != "Nothing changed.\n" {
		t.Errorf("the contracts are stale; run mcpgen update. It says\n%s", got)
	}
}

func TestPydanticAgreesWithTheServer(t *testing.T) {
	verdicts := pydanticRun(t, ".", pydanticPython(t), "-B", "pydantic_verdicts.py", pydanticExample)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"data":{"books":[]},"meta":{"requestId":"r"}}`)
	}))
	defer api.Close()
	command := exec.CommandContext(t.Context(), pydanticServer(t), "serve", "--backend-url", api.URL)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	pydanticMust(t, err)
	defer func() { pydanticMust(t, session.Close()) }()

	counts := map[bool]int{}
	for line := range bytes.Lines(verdicts) {
		var verdict struct {
			Tool, Arguments string
			Valid           bool
		}
		pydanticMust(t, json.Unmarshal(line, &verdict))
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: verdict.Tool, Arguments: json.RawMessage(verdict.Arguments)})
		pydanticMust(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		// A refusal must come from validation, which names the place.
		if counts[verdict.Valid]++; result.IsError == verdict.Valid || result.IsError && !strings.Contains(text, "$.") {
			t.Errorf("%s %s: Pydantic says valid = %v, and the server %s", verdict.Tool, verdict.Arguments, verdict.Valid, text)
		}
	}
	if t.Logf("%d valid and %d invalid values", counts[true], counts[false]); min(counts[true], counts[false]) < 500 {
		t.Error("the values are too one-sided to show much")
	}
}
