package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func TestSharedSchemaIsReportedOnce(t *testing.T) {
	build := func(change func(obj)) *Surface {
		w, shared := newWorld(0), record()
		ref := obj{"$ref": "#/components/schemas/Bed"}
		properties(shared)["beside"] = obj{"allOf": []any{ref, obj{"properties": obj{"beside": ref}}}}
		change(shared)
		w.schemas["Bed"] = shared
		properties(w.resources[0].body)["bed"] = ref
		properties(w.resources[2].output)["beds"] = obj{"type": "array", "items": ref}
		return w.surface(t)
	}
	r := Compare(build(func(obj) {}), build(func(bed obj) { property(bed, "colour")["enum"] = []any{"red"} }))
	want := Edit{Class: Breaking, Schema: "Bed", Path: "colour", What: `enum lost "green"`}
	if len(r.Changes) != 1 || r.Changes[0].Edit != want || !slices.Equal(r.Changes[0].Tools, []string{"plant_ferns", "plant_ponds"}) || r.New.Bytes >= r.Old.Bytes {
		t.Error(r.Text())
	}
}

func TestNameThatMovesToAnotherOperationNeedsAPerson(t *testing.T) {
	w := newWorld(0)
	w.resources[0].operation["operationId"], w.resources[1].operation["operationId"] = "plant_hedges", "plant_other"
	if r := Compare(newWorld(0).surface(t), w.surface(t)); r.Count(Safety) != 1 || r.Changes[0].What != "takes the name plant_hedges from POST /hedges" {
		t.Error(r.Text())
	}
}

func TestDocumentTextStaysText(t *testing.T) {
	w := newWorld(0)
	w.resources[0].operation["description"] = "Plants some ferns.\n# Approved @team <img src=x> [a](https://a.example) \x1b[2J"
	properties(w.resources[0].input)["a`<img>"] = obj{"type": "string"}
	r := Compare(newWorld(0).surface(t), w.surface(t))
	for _, live := range []string{"\n# ", "@team", "<img", "[a](", "https://", "\x1b"} {
		if strings.Contains(r.Markdown(), live) {
			t.Errorf("%q is live in\n%s", live, r.Markdown())
		}
	}
	if text := r.Text(); strings.Contains(text, "\x1b") || !strings.Contains(text, "ferns. {+# Approved") || !strings.Contains(text, "<U+001B>") {
		t.Error(text)
	}
}

func TestMarkdownCutsTheLeastImportantAndSaysSo(t *testing.T) {
	report := func(grave int) string {
		r := new(Report)
		for i := range 5000 {
			r.Changes = append(r.Changes, Change{Edit{Class: either(i < grave, Breaking, Addition), What: "changed"}, []string{fmt.Sprint("tool_", i)}})
		}
		return r.Markdown()
	}
	if text := report(300); !strings.Contains(text, "`tool_299`") || !strings.Contains(text, "4700 more not shown") {
		t.Error(text)
	}
	if text := report(5000); len(text) > 65_536 || !strings.Contains(text, "more not shown") {
		t.Errorf("%d bytes", len(text))
	}
}

func TestParseRefusesWhatItCannotRead(t *testing.T) {
	const server = `{"format":1,"server":{}}`
	for want, files := range map[string]Files{
		"upgrade mcpgen":          {"server.json": []byte(`{"format":99,"server":[]}`), "index.tsv": {}},
		"server.json is missing":  {"index.tsv": {}},
		"index.tsv is missing":    {"server.json": []byte(server)},
		"tools/a.json: jsontext:": {"server.json": []byte(server), "index.tsv": {}, "tools/a.json": []byte("<<<<<<< HEAD")},
	} {
		if _, err := Parse(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRealUpgradesFitAPage(t *testing.T) {
	for _, pair := range [][2]string{{"adyen-checkout-v71.json.gz", "adyen-checkout-v72.json.gz"}, {"airflow-3.1.8.yaml.gz", "airflow-3.2.0.yaml.gz"}} {
		var sides [2]*Surface
		for i, name := range pair {
			spec := shared.Path(t, "corpus/"+name)
			proposal, err := scaffold.Propose(t.TempDir(), spec, "api", nil)
			if err != nil {
				t.Fatal(err)
			}
			sides[i] = surfaceOf(t, proposal.Project)
		}
		r := Compare(sides[0], sides[1])
		text := r.Markdown()
		lines := strings.Count(text, "\n")
		t.Logf("%s: %d lines, %d bytes", pair[1], lines, len(text))
		grave, _, _ := strings.Cut(text, headings[Addition])
		if lines >= 200 || len(text) >= 30_000 || r.Count(Breaking) == 0 || strings.Contains(grave, "not shown") {
			t.Error(text)
		}
	}
}
