package project

import (
	"os"
	"path/filepath"

	"github.com/mcpgen/mcpgen/generator/internal/runtimecopy"
	"github.com/mcpgen/mcpgen/generator/output"
)

// WithRuntime adds to changes those that the runtime's copy needs, if the project keeps one.
// The copy holds what the project's Go files import once the changes have been made.
func (p *Project) WithRuntime(changes []output.Change) ([]output.Change, error) {
	c := p.Config
	if c.Runtime == "" {
		return changes, nil
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	absolute := func(name string) string {
		if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(here, name)
	}
	var imports []string
	replaced := map[string]bool{}
	for _, change := range changes {
		if filepath.Ext(change.Path) == ".go" {
			replaced[absolute(change.Path)] = true
			imports = append(imports, runtimecopy.ImportsOf(change.New)...)
		}
	}
	// As a rule these are one module, whose other servers may share the copy.
	roots := map[string]bool{}
	for _, dir := range []string{c.Path("."), c.Path(c.Output), filepath.Dir(c.Path(c.Runtime))} {
		roots[runtimecopy.ModuleRoot(absolute(dir))] = true
	}
	for root := range roots {
		found, err := runtimecopy.ImportsUnder(root, replaced)
		if err != nil {
			return nil, err
		}
		imports = append(imports, found...)
	}
	files, err := runtimecopy.Files(imports)
	if err != nil {
		return nil, err
	}
	copied, err := output.Plan(c.Path(c.Runtime), files)
	return append(changes, copied...), err
}
