package whatshot_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

const (
	manifestFile = "contracts/manifest-v1.json"
	openAPIFile  = "contracts/openapi/whatshot-backend-v1.json"
)

func TestManifestCoversEveryFile(t *testing.T) {
	var manifest struct{ Artifacts map[string]string }
	readJSON(t, manifestFile, &manifest)

	here := os.DirFS(".")
	err := fs.WalkDir(here, "contracts", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == manifestFile {
			return err
		}
		data, err := fs.ReadFile(here, name)
		if err != nil {
			return err
		}
		sum := sha256.Sum256(data)
		if got, want := hex.EncodeToString(sum[:]), manifest.Artifacts[name]; got != want {
			t.Errorf("%s has the checksum %q; the manifest says %q", name, got, want)
		}
		delete(manifest.Artifacts, name)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for name := range manifest.Artifacts {
		t.Errorf("%s is in the manifest but does not exist", name)
	}
}

func TestRecordedRepliesFitTheirSchemas(t *testing.T) {
	files := shared.Glob(t, "whatshot/recorded/*.json")
	var api document
	readJSON(t, openAPIFile, &api)

	for _, file := range files {
		name := filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			var exchange struct {
				Request  struct{ Method, Path string }
				Response struct {
					Status int
					Body   any
				}
			}
			readJSON(t, file, &exchange)

			schema := api.replySchema(t, exchange.Request.Method, exchange.Request.Path, exchange.Response.Status)
			err := schema.Validate(exchange.Response.Body)
			switch offContract := strings.HasPrefix(name, "offcontract-"); {
			case offContract && err == nil:
				t.Error("the schema accepts a reply that breaks the contract")
			case !offContract && err != nil:
				t.Error(err)
			}
		})
	}
}

type document struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct {
			Content map[string]struct {
				Schema struct {
					Ref string `json:"$ref"`
				}
			}
		}
	}
}

// replySchema goes through the OpenAPI document, so that its references are
// tested along with the schema files.
func (d document) replySchema(t *testing.T, method, path string, status int) *jsonschema.Schema {
	t.Helper()
	path = strings.TrimPrefix(path, "/api/v1")
	if strings.HasPrefix(path, "/sources/") {
		path = "/sources/{site}"
	}
	reply, ok := d.Paths[path][strings.ToLower(method)].Responses[strconv.Itoa(status)]
	if !ok {
		t.Fatalf("the contract has no %d reply for %s %s", status, method, path)
	}
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft2020
	compiler.AssertFormat = true // a time without a zone breaks the contract
	schema, err := compiler.Compile(filepath.Join(filepath.Dir(openAPIFile), reply.Content["application/json"].Schema.Ref))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func readJSON(t *testing.T, name string, into any) {
	t.Helper()
	data, err := os.ReadFile(filepath.Clean(name))
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, into); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
}
