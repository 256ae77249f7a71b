//go:build interop

package interop

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator"
)

// whatshotPublished returns the contracts folder of the source distribution on PyPI.
func whatshotPublished(t *testing.T) string {
	t.Helper()
	const folder, release = "../../build/whatshot-published", "whatshot_mcp-0.4.2"
	archive := filepath.Join(folder, release+".tar.gz")
	if _, err := os.Stat(archive); err != nil {
		python := filepath.Join(filepath.Dir(whatshotOutput(t, exec.CommandContext(t.Context(), "./whatshot-venv.sh"))), "python")
		whatshotOutput(t, exec.CommandContext(t.Context(), python, "-m", "pip", "download", "--no-deps", "--no-binary", "whatshot-mcp", "-d", folder, "whatshot-mcp==0.4.2"))
	}
	unpacked := t.TempDir()
	whatshotOutput(t, exec.CommandContext(t.Context(), "tar", "-xzf", archive, "-C", unpacked))
	return filepath.Join(unpacked, release, "contracts")
}

// whatshotSurface generates from a contracts folder with our mcpgen.yaml, and returns surface/ without its prose.
func whatshotSurface(t *testing.T, contracts string) map[string]any {
	t.Helper()
	project := filepath.Join(t.TempDir(), "specs", "whatshot")
	whatshotMust(t, os.CopyFS(filepath.Join(project, "contracts"), os.DirFS(contracts)))
	config, err := os.ReadFile("../../specs/whatshot/mcpgen.yaml")
	whatshotMust(t, err)
	whatshotMust(t, os.WriteFile(filepath.Join(project, "mcpgen.yaml"), config, 0o600))
	files, _, err := generator.Generate(filepath.Join(project, "mcpgen.yaml"))
	whatshotMust(t, err)
	surface := map[string]any{}
	for name, content := range files {
		var decoded any = string(content)
		if strings.HasSuffix(name, ".json") {
			whatshotMust(t, json.Unmarshal(content, &decoded))
		}
		if strings.HasPrefix(name, "surface/") {
			surface[name] = whatshotWithoutProse(decoded)
		}
	}
	return surface
}

// whatshotWithoutProse keeps a property that is named description, since its value is a schema.
func whatshotWithoutProse(node any) any {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			whatshotWithoutProse(item)
		}
	case whatshotObject:
		for name, member := range node {
			if _, isText := whatshotWithoutProse(member).(string); isText && name == "description" {
				delete(node, name)
			}
		}
	}
	return node
}

func TestWhatshotsPublishedContractGivesOurSurface(t *testing.T) {
	theirs, ours := whatshotSurface(t, whatshotPublished(t)), whatshotSurface(t, "../../specs/whatshot/contracts")
	names := slices.Sorted(maps.Keys(ours))
	whatshotEqual(t, "the files", [2][]string{slices.Sorted(maps.Keys(theirs)), names})
	for _, name := range names {
		whatshotEqual(t, name, [2]any{theirs[name], ours[name]})
	}
	if tools := slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, "surface/tools/") }); len(tools) != 13 {
		t.Errorf("the tools are %q", tools)
	}
}
