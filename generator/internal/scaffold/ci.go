package scaffold

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/generator/output"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Extras are the files that a project may ask for. One that exists is kept.
type Extras struct {
	// CI is "github", or empty for no workflows.
	CI     string
	Docker bool
}

// Extend adds extras to a project, and returns the files that it wrote.
func Extend(c *config.Config, extras Extras) (written []string, err error) {
	m, err := findModule(c.Dir)
	if err != nil {
		return nil, err
	}
	if m.text == nil {
		return nil, fmt.Errorf("%s is in no Go module; run go mod init", c.Dir)
	}
	changes, err := extras.files(c, m)
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		written = append(written, change.Path)
	}
	return written, output.Apply(changes)
}

func (e Extras) files(c *config.Config, m *goModule) (changes []output.Change, err error) {
	if e.CI != "" {
		changes, err = workflows(c, m)
		if err != nil {
			return nil, err
		}
	}
	if !e.Docker {
		return changes, nil
	}
	image, err := dockerFiles(c, m)
	return append(changes, image...), err
}

// workflow is what the workflows' templates know. None of it comes from a document.
type workflow struct {
	Name string
	// Command runs mcpgen. Repository is where to install it from, unless go.mod has it as a tool.
	Command, Repository string
	// Dir, GoMod and Inputs are relative to the repository's root.
	Dir, GoMod string
	Inputs     []string
	// HasPython is set if update would run the project's code, for which a workflow has no environment.
	HasPython bool
}

// Expr writes an expression of GitHub's, whose braces are the templates' too.
func (workflow) Expr(expression string) string { return "${{ " + expression + " }}" }

func workflows(c *config.Config, m *goModule) ([]output.Change, error) {
	root := repositoryRoot(m.root)
	w := workflow{Name: c.Name, Command: m.command(), Dir: relative(root, c.Dir), GoMod: relative(root, filepath.Join(m.root, "go.mod"))}
	if w.Command == "mcpgen" {
		w.Repository = "https://" + mcpgen.Module + ".git"
	}
	w.HasPython = c.Contracts.Python != "" || slices.ContainsFunc(c.Sources, func(s config.Source) bool { return s.Python != "" })
	inputs := []string{config.FileName, c.Contracts.Path, c.Guides.Value}
	for _, s := range c.Sources {
		inputs = append(inputs, s.Path)
		for _, overlay := range s.Overlays {
			inputs = append(inputs, overlay.Value)
		}
	}
	for _, input := range slices.Concat(inputs, c.References.Folders) {
		if pattern := relative(root, c.Path(input)); input != "" && filepath.IsLocal(pattern) {
			if info, err := os.Stat(c.Path(input)); err == nil && info.IsDir() {
				pattern = path.Join(pattern, "**")
			}
			w.Inputs = append(w.Inputs, pattern)
		}
	}
	dir := filepath.Join(root, ".github", "workflows")
	return render(w, [2]string{"workflow-check.yml", filepath.Join(dir, c.Name+"-mcp-check.yml")},
		[2]string{"workflow-regenerate.yml", filepath.Join(dir, c.Name+"-mcp-regenerate.yml")})
}

// repositoryRoot is the top of the git checkout that holds dir, or else dir.
func repositoryRoot(dir string) string {
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if _, err := os.Lstat(filepath.Join(root, ".git")); err == nil {
			return root
		}
	}
	return dir
}

// dockerFiles go beside go.mod, as the build needs the whole module.
func dockerFiles(c *config.Config, m *goModule) ([]output.Change, error) {
	server := &catalog.Catalog{Name: c.Name}
	version := goVersion
	if m.file.Go != nil {
		version = m.file.Go.Version
	}
	parts := strings.Split(version, ".")
	image := struct {
		*catalog.Catalog
		Go, Main string
		Port     int
	}{server, strings.Join(parts[:min(2, len(parts))], "."), "./" + path.Join(relative(m.root, c.Dir), "cmd", server.Command()), cmp.Or(c.Server.Port, 8080)}
	return render(image, [2]string{"Dockerfile", filepath.Join(m.root, "Dockerfile")}, [2]string{"dockerignore", filepath.Join(m.root, ".dockerignore")})
}

// render fills in each template for its path, unless a file is there.
func render(data any, templatesAndPaths ...[2]string) (changes []output.Change, err error) {
	for _, file := range templatesAndPaths {
		if _, err := os.Lstat(file[1]); err == nil {
			continue
		}
		text, err := templates.Render(file[0], data)
		if err != nil {
			return nil, err
		}
		changes = append(changes, output.Change{Path: file[1], New: text})
	}
	return changes, nil
}
