package python

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
)

func TestParseTarget(t *testing.T) {
	for text, want := range map[string]struct{ module, app, subject string }{
		"models.py":              {"models.py", "", ""},
		"src/shop/models.py":     {"src/shop/models.py", "", "shop"},
		"C:/work/orders.py":      {"C:/work/orders.py", "", "orders"},
		"shop.main:app":          {"shop.main", "app", "shop"},
		"app.v1:create_app()":    {"app.v1", "create_app()", ""},
		"../billing/main.py:api": {"../billing/main.py", "api", "billing"},
	} {
		got, ok := ParseTarget(text)
		if !ok || got != (Target{want.module, want.app}) || got.Subject() != want.subject || got.String() != text {
			t.Errorf("%s: got %#v about %q, want %v", text, got, got.Subject(), want)
		}
	}
	for _, text := range []string{"", "openapi.yaml", "contracts", "https://example.com/spec.py", `C:\api.json`, "main:", "main:app(1)", "main:app;x"} {
		if got, ok := ParseTarget(text); ok {
			t.Errorf("%q was taken for %#v", text, got)
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	f.Add("shop.main:create_app()")
	f.Add("a.py:b.py")
	f.Fuzz(func(t *testing.T, text string) {
		if target, ok := ParseTarget(text); ok && target.String() != text {
			t.Errorf("%q is recorded as %q", text, target)
		}
	})
}

func model(name string, parts ...string) Model {
	return Model{Name: name, Input: "in", Output: "out", Parts: parts}
}

func TestAToolDecidesWhichSchemaAModelGets(t *testing.T) {
	export := Export{Models: []Model{model("FindQuery"), model("Book"), model("Filter"), model("SavedQuery"), {Name: "Handle", Failure: "no"}}}
	files, err := export.Contracts([]config.Tool{{Input: "filter.json#/$defs/Range", Output: "saved-query.json"}})
	want := map[string]string{"find-query.json": "in", "book.json": "out", "filter.json": "in", "saved-query.json": "out"}
	if err != nil || !maps.EqualFunc(files, want, func(got []byte, want string) bool { return string(got) == want }) {
		t.Errorf("got %s, %v", files, err)
	}
}

func TestContractsLoseNoModel(t *testing.T) {
	for want, models := range map[string][]Model{
		"HTTPQuery and HttpQuery would both be written to http-query.json": {model("HTTPQuery"), model("HttpQuery")},
		"a tool uses Handle, which has no JSON Schema: it holds a socket":  {{Name: "Handle", Failure: "it holds a socket"}},
	} {
		_, err := (&Export{Models: models}).Contracts([]config.Tool{{Input: "handle.json"}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOmissions(t *testing.T) {
	export := Export{Models: []Model{
		model("Base"), model("Range"), model("FindQuery", "Base", "Range"),
		model("PingRequest"), model("Line"), model("AuditResult", "Line"), model("Tree", "Tree"), {Name: "Handle", Failure: "it holds a socket"},
	}}
	got := export.Omissions([]config.Tool{{Input: "find-query.json"}})
	want := []string{
		"PingRequest is not used: no tool has it as its input", "Line is not used: it is a part of AuditResult",
		"AuditResult is not used: its name is a result's", "Tree is not used: its name does not end like",
		"Handle is not used: Pydantic has no JSON Schema for it (it holds a socket)",
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestRunSaysWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(filepath.Join(dir, "models.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ interpreter, module, want string }{
		{"", "other.py", "other.py does not exist"},
		{"", "models.py", "there is no program python or python3; activate your project's environment"},
		{"venv/bin/python", "models.py", "there is no program venv/bin/python;"},
	} {
		_, err := Run(t.Context(), c.interpreter, dir, Target{Module: c.module})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
