package catalogcache

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// isolate gives the test a cache of its own, on any system.
func isolate(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
}

// get reports whether the project had to be read. It may be broken.
func get(configFile string) (got Loaded, wasRead bool, err error) {
	got, err = Get([]string{configFile}, func(inputs input.Log) (Loaded, error) {
		wasRead = true
		inputs.Note(configFile)
		c, err := config.Load(configFile)
		if err != nil {
			return Loaded{}, err
		}
		c.Inputs = inputs
		p, err := project.Load(c, project.Options{})
		if err != nil {
			return Loaded{}, err
		}
		return Loaded{&p.Surface.Catalog, p.Warnings(), p.Findings()}, nil
	})
	return got, wasRead, err
}

// shop enters a project that has one input of each kind, and is in the cache.
func shop(t *testing.T) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", "shop.txtar"))
	check(t, err)
	isolate(t)
	t.Chdir(t.TempDir())
	check(t, txtar.Write(archive, "."))
	files, _, err := project.Generate(config.FileName)
	check(t, err)
	for name, text := range files {
		if strings.HasPrefix(name, "surface/") {
			check(t, txtar.Write(&txtar.Archive{Files: []txtar.File{{Name: name, Data: text}}}, filepath.Join("generated", "shop")))
		}
	}
	_, _, err = get(config.FileName)
	check(t, err)
}

func appendLine(t *testing.T, name string) {
	text, _ := os.ReadFile(name)
	check(t, os.WriteFile(name, append(text, '\n'), 0o600))
}

func TestAChangeToAnyInputIsSeen(t *testing.T) {
	for name, isInput := range map[string]bool{
		"mcpgen.yaml": true, "api/openapi.yaml": true, "api/order.yaml": true, "overlay.yaml": true,
		"guides/refunds.md": true, "guides/new.md": true, "go.mod": true, "cmd/shop-mcp/main.go": true, "cmd/shop-mcp/new.go": true,
		"generated/shop/surface/index.tsv": true,
		"README.md":                        false,
	} {
		t.Run(name, func(t *testing.T) {
			shop(t)
			appendLine(t, name)
			if _, wasRead, _ := get(config.FileName); wasRead != isInput {
				t.Errorf("the project was read again: %t", wasRead)
			}
		})
	}
}

func TestANewContractIsSeen(t *testing.T) {
	from := shared.Repository(t, "specs/whatshot")
	isolate(t)
	t.Chdir(t.TempDir())
	check(t, os.CopyFS(".", os.DirFS(from)))
	_, _, err := get(config.FileName)
	check(t, err)
	appendLine(t, "contracts/jsonschema/v1/new.json")
	if _, _, err := get(config.FileName); err == nil || !strings.Contains(err.Error(), "is not in the manifest") {
		t.Errorf("got %v", err)
	}
}

func TestAKeptCatalogIsTheFreshOne(t *testing.T) {
	isolate(t)
	for _, dir := range []string{"specs/whop", "specs/whatshot", "examples/payments"} {
		file := filepath.Join(shared.Repository(t, dir), config.FileName)
		fresh, _, err := get(file)
		check(t, err)
		kept, wasRead, err := get(file)
		check(t, err)
		if fresh.Catalog = withTypesAsText(fresh.Catalog); wasRead || !reflect.DeepEqual(kept, fresh) {
			t.Errorf("%s was read again (%t), or came back changed", dir, wasRead)
		}
	}
}

// Gob would turn a pointer to false into nil, and would leave out what is not exported.
func TestTheCatalogHasOnlyWhatGobKeeps(t *testing.T) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		if seen[of] {
			return
		}
		seen[of] = true
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			if of.Kind() == reflect.Pointer && of.Elem().Kind() != reflect.Struct {
				t.Errorf("the catalog has a %s", of)
			}
			visit(of.Elem())
		case reflect.Struct:
			for field := range of.Fields() {
				if !field.IsExported() || field.Type.Kind() == reflect.Func {
					t.Errorf("%s has the field %s", of, field.Name)
				}
				visit(field.Type)
			}
		}
	}
	visit(reflect.TypeFor[catalog.Catalog]())
}

func TestAnEntryThatCannotBeTrustedIsReplaced(t *testing.T) {
	for name, spoil := range map[string]func(file string, kept entry) error{
		"by another executable": func(file string, kept entry) error {
			kept.Executable += "0"
			return write(file, kept)
		},
		"cut short": func(file string, _ entry) error { return os.Truncate(file, 20) },
		"altered": func(file string, _ entry) error {
			text, _ := os.ReadFile(file)
			return os.WriteFile(file, []byte(strings.ReplaceAll(string(text), "money-movement", "money-moveMENT")), 0o600)
		},
	} {
		t.Run(name, func(t *testing.T) {
			shop(t)
			file, _, err := locate([]string{config.FileName})
			check(t, err)
			kept, err := read(file)
			check(t, errors.Join(err, spoil(file, kept)))
			_, first, _ := get(config.FileName)
			if _, second, err := get(config.FileName); !first || second || err != nil {
				t.Errorf("the project was read: %t, and then %t (%v)", first, second, err)
			}
		})
	}
}

func TestWhatChangedWhileItWasReadIsNotKept(t *testing.T) {
	shop(t)
	_, err := Get(nil, func(inputs input.Log) (Loaded, error) {
		inputs.Note(config.FileName)
		appendLine(t, config.FileName)
		return Loaded{Catalog: new(catalog.Catalog)}, nil
	})
	file, _, _ := locate(nil)
	if _, statErr := os.Stat(file); err != nil || statErr == nil {
		t.Errorf("an entry was written, or the load failed: %v", err)
	}
}

func TestOldEntriesAreRemoved(t *testing.T) {
	shop(t)
	file, _, _ := locate([]string{config.FileName})
	check(t, os.Chtimes(file, time.Time{}, time.Now().Add(-keepFor-time.Hour)))
	_, _, err := get("./" + config.FileName)
	if _, statErr := os.Stat(file); err != nil || statErr == nil {
		t.Errorf("the old entry is still there, or the load failed: %v", err)
	}
}
