// Package scaffold writes the files that belong to the user: the configuration,
// the main program and the module.
package scaffold

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/contract"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/generator/internal/templates"
)

// draft is a configuration before it has rules.
type draft struct {
	config.Config
	Unused []string
	// export takes the place of a spec, in a project that starts from Python.
	export *firstExport
}

// Proposal is a first configuration, and the project that it gives.
type Proposal struct {
	Text    []byte
	Project *project.Project
	// Rules counts the operations that were given a rule.
	Rules int
	// Notes say what keeps a part of the document or the export from being a working tool.
	Notes []string
}

// Propose drafts the configuration for a document, a URL or a folder of
// contracts, as if it were in dir. Without a name, it takes one from the spec's.
func Propose(dir, spec, name string, inputs input.Log) (*Proposal, error) {
	return draft{Config: config.Config{Dir: dir, Name: name, Inputs: inputs}}.propose(spec)
}

func (d draft) propose(spec string) (*Proposal, error) {
	dir := d.Dir
	d.Name = cmp.Or(d.Name, nameOf(spec))
	if !config.NamePattern.MatchString(d.Name) {
		return nil, fmt.Errorf("the name %q must start with a-z and hold at most 40 of a-z, 0-9, _ and -", d.Name)
	}
	d.Output = path.Join("generated", config.PackageName(d.Name))
	loader := source.NewLoader(dir)
	loader.Inputs = d.Inputs
	if err := d.addSources(loader, spec); err != nil {
		return nil, err
	}
	head, err := templates.Render(config.FileName, d)
	if err != nil {
		return nil, err
	}
	load := func(text []byte) (*project.Project, error) {
		c, err := config.Parse(filepath.Join(dir, config.FileName), text)
		if err != nil {
			return nil, err
		}
		c.Inputs = d.Inputs
		// Output that happens to lie where this project's would is another project's history.
		return project.Load(c, project.Options{Loader: loader, Earlier: new(surface.Earlier)})
	}
	unreviewed, err := load(head)
	if err != nil {
		return nil, err
	}
	rules, count, err := proposedRules(unreviewed.Surface, "  ")
	if err != nil {
		return nil, err
	}
	p := &Proposal{Text: append(head, rules...), Rules: count}
	p.Project, err = load(p.Text)
	if err == nil && d.export == nil {
		p.Notes = missingAddresses(p.Project.Surface)
	}
	return p, err
}

// missingAddresses says which documents leave a server without the API's URL, which it needs to start.
func missingAddresses(s *surface.Surface) (notes []string) {
	for _, e := range s.Tools() {
		d := e.Operation.Document
		if e.Tool.Request == nil || e.Operation.Contract != nil || source.IsURL(d.Server) || source.IsURL(e.Operation.Server) {
			continue
		}
		example := "https://api.example.com"
		if strings.HasPrefix(d.Server, "/") {
			example += d.Server
		}
		note := fmt.Sprintf("%s does not give the API's host. Give its source a line such as \"server: %s\", or run the server with --backend-url.",
			cmp.Or(d.Source.Path, d.Source.URL), example)
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

func (d *draft) addSources(loader *source.Loader, spec string) error {
	if d.export != nil {
		return d.export.addTo(d)
	}
	if source.IsURL(spec) {
		loader.Pins[spec] = source.Unpinned
		_, err := loader.Open(spec)
		d.Sources = []config.Source{{URL: spec, SHA256: loader.Pins[spec]}}
		return err
	}
	spec, err := filepath.Abs(spec)
	if err != nil {
		return err
	}
	if info, err := os.Stat(spec); err != nil || !info.IsDir() {
		d.Sources = []config.Source{{Path: d.relative(spec)}}
		_, err := loader.Open(spec)
		return err
	}
	survey, err := contract.Inspect(spec, d.Inputs)
	if err != nil {
		return err
	}
	for i, document := range survey.Documents {
		d.Sources = append(d.Sources, config.Source{Path: d.relative(document)})
		if i > 0 {
			d.Sources[i].Backend = nameOf(document)
		}
	}
	if survey.Tools != nil {
		d.Contracts = config.Contracts{Path: d.relative(spec), Manifest: d.relative(survey.Manifest), Envelope: survey.Envelope}
		d.Tools, d.Unused = survey.Tools, survey.Unused
	}
	return nil
}

func (d *draft) relative(location string) string {
	if relative, err := filepath.Rel(d.Dir, location); err == nil {
		location = relative
	}
	return filepath.ToSlash(location)
}

func nameOf(spec string) string {
	if u, err := url.Parse(spec); err == nil && source.IsURL(spec) {
		spec = u.Path
	}
	stem, _, _ := strings.Cut(filepath.Base(spec), ".")
	name := strings.ReplaceAll(naming.Snake(stem), "_", "-")
	if !config.NamePattern.MatchString(name) || name == "openapi" || name == "swagger" {
		return "api"
	}
	return name
}
