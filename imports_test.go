package mcpgen

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestServersLinkOnlyWhatTheyUse(t *testing.T) {
	for packages, unwanted := range map[string][]string{
		"./runtime/...": {Module + "/generator", "kin-openapi", "jsonschema/v6"},
		// A server that only reads.
		"./cmd/whatshot-mcp": {"modernc.org/sqlite", "jackc/pgx", "/internal/oauth", "/internal/jwt", "opentelemetry", "grpc"},
	} {
		imports, err := exec.Command("go", "list", "-deps", packages).Output()
		if err != nil || !strings.Contains(string(imports), Module+"/runtime/call") {
			t.Fatalf("%v: %s", err, imports)
		}
		for _, name := range unwanted {
			if strings.Contains(string(imports), name) {
				t.Errorf("%s links %s", packages, name)
			}
		}
	}
}

// layers returns the row in docs/architecture.md of each package or folder, counted downward.
// A name that ends in a slash stands only for what is below it.
func layers(t *testing.T) map[string]int {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, tables, _ := strings.Cut(string(page), "## What each package may import")
	tables, _, _ = strings.Cut(tables, "\n## ")
	found := map[string]int{}
	for rank, line := range strings.Split(tables, "\n") {
		if strings.HasPrefix(line, "|") {
			for _, name := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(line, -1) {
				if _, err := os.Stat(name[1]); err != nil {
					t.Error(err)
				}
				found[name[1]] = rank
			}
		}
	}
	return found
}

func layerOf(all map[string]int, pkg string) (found int, ok bool) {
	for dir := pkg; dir != "." && !ok && !strings.HasSuffix(dir, "/internal"); dir = path.Dir(dir) {
		if found, ok = all[dir+"/"]; !ok || dir == pkg {
			found, ok = all[dir]
		}
	}
	return found, ok
}

func TestImportsFollowTheArchitecture(t *testing.T) {
	all := layers(t)
	for _, p := range list(t, "./generator/...", "./runtime/...", "./internal/...") {
		name := strings.TrimPrefix(p.ImportPath, Module+"/")
		if p.GoFiles == nil || strings.Contains(name, "/test/") {
			continue
		}
		from, known := layerOf(all, name)
		if !known {
			t.Errorf("docs/architecture.md has no row for %s", name)
		}
		for _, imported := range p.Imports {
			imported, ours := strings.CutPrefix(imported, Module+"/")
			if to, _ := layerOf(all, imported); ours && known && to < from {
				t.Errorf("%s imports %s, which is above it", name, imported)
			}
		}
	}
}

type listed struct {
	ImportPath, Dir, Name string
	GoFiles, Imports      []string
}

func list(t *testing.T, patterns ...string) (packages []listed) {
	out, err := exec.Command("go", append([]string{"list", "-json=ImportPath,Dir,Name,GoFiles,Imports"}, patterns...)...).Output()
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p listed
		err = decoder.Decode(&p)
		packages = append(packages, p)
	}
	if err != nil || packages == nil {
		t.Fatalf("go list: %v", err)
	}
	return packages
}
