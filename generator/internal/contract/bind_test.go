package contract

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const inputSchema = `{"type":"object","required":["id"],"properties":{"id":{"type":"integer"},"note":{"type":"string"}}}`

// bind binds a tool whose input is in.json, under a manifest that gives the file that digest.
func bind(t *testing.T, route, digest string, documents ...*api.Document) ([]*api.Document, error) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range map[string]string{"in.json": inputSchema, "sums.json": `{"in.json":"` + digest + `"}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c, err := config.Parse(filepath.Join(dir, config.FileName),
		[]byte("version: 1\nname: a\ncontracts: {path: ., manifest: sums.json}\ntools: [{name: tool, input: in.json, http: '"+route+"'}]"))
	if err != nil {
		t.Fatal(err)
	}
	loader := source.NewLoader(dir)
	return Bind(c, loader, schema.NewReader(loader), documents)
}

func places(op *api.Operation) (found []string) {
	for _, p := range op.Params {
		if p.Wire.In == catalog.InPath {
			found = append(found, "path "+p.Wire.Name)
		}
	}
	for _, in := range op.Inputs() {
		found = append(found, string(in.In)+" "+in.Name)
	}
	return found
}

func TestEachPropertyGoesWhereTheRouteTakesIt(t *testing.T) {
	for route, want := range map[string]string{
		"GET /notes/{id}":  "[path id query note]",
		"POST /notes/{id}": "[path id field note]",
		"POST /notes":      "[field id field note]",
	} {
		documents, err := bind(t, route, source.Sum([]byte(inputSchema)))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(places(documents[0].Operations[0])); got != want {
			t.Errorf("%s: got %s, want %s", route, got, want)
		}
	}
}

func TestAToolTakesOverAnOperationInACopyOfItsDocument(t *testing.T) {
	body := &api.Body{Schema: schema.Of("object")}
	read := &api.Document{Operations: []*api.Operation{{Method: "POST", Path: "/notes", Bodies: []*api.Body{body}}}}
	documents, err := bind(t, "POST /notes", source.Sum([]byte(inputSchema)), read)
	if err != nil {
		t.Fatal(err)
	}
	if bound := documents[0].Operations; len(bound) != 1 || bound[0].Contract == nil || bound[0].Document != documents[0] || len(bound[0].Inputs()) != 2 {
		t.Errorf("got %+v", bound[0])
	}
	if op := read.Operations[0]; op.Contract != nil || body.Required || op.Inputs() != nil {
		t.Errorf("the document that was read has become %+v", op)
	}
}

func TestAFileThatDiffersFromTheManifestIsRefused(t *testing.T) {
	_, err := bind(t, "POST /notes", source.Sum(nil))
	if err == nil || !strings.Contains(err.Error(), "sums.json:1:2: ") || !strings.Contains(err.Error(), "does not have this digest") {
		t.Errorf("got %v", err)
	}
}
