package project

import (
	"cmp"
	"path"

	"golang.org/x/sync/errgroup"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/emit"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
	"github.com/mcpgen/mcpgen/generator/output"
)

// Files is the content of an output folder, by slash-separated path.
type Files map[string][]byte

// Generate reads a configuration file and returns the files of its package. It writes nothing.
func Generate(configFile string) (Files, *Project, error) {
	c, err := config.Load(configFile)
	if err != nil {
		return nil, nil, err
	}
	p, err := Load(c, Options{})
	if err != nil {
		return nil, nil, err
	}
	files, err := p.Files()
	return files, p, err
}

// Prove moves the project on to a surface in which each tool has an example. Files does so itself.
func (p *Project) Prove() error {
	proven, err := p.Surface.Prove()
	if err == nil {
		p.Surface = proven
	}
	return err
}

// Files returns the files of the package. The same input gives the same bytes.
func (p *Project) Files() (Files, error) {
	// The Go code holds no example, so it need not wait for the proof.
	var files Files
	var printing errgroup.Group
	unproven := p.Surface
	printing.Go(func() (err error) {
		files, err = emit.NewPackage("./"+p.Config.Package, p.Config.Package, unproven).Files()
		return err
	})
	reviewed, err := p.surfaceFiles()
	if err = cmp.Or(err, printing.Wait()); err != nil {
		return nil, err
	}
	for name, content := range reviewed {
		files[path.Join(surface.Dir, name)] = content
	}
	m := newManual(&p.Surface.Catalog)
	if m.Protocol != nil {
		if files["SKILL.md"], err = templates.Render("SKILL.md", m); err != nil {
			return nil, err
		}
	}
	files["README.md"], err = templates.Render("README.md", m)
	return files, err
}

func (p *Project) surfaceFiles() (Files, error) {
	if err := p.Prove(); err != nil {
		return nil, err
	}
	return p.Surface.Files()
}

// Changes compares the disk with the package and the runtime's copy. output.Apply makes them.
func (p *Project) Changes() ([]output.Change, error) {
	files, err := p.Files()
	if err != nil {
		return nil, err
	}
	changes, err := output.Plan(p.Config.Path(p.Config.Output), files)
	if err != nil {
		return nil, err
	}
	return p.WithRuntime(changes)
}
