// Package project runs the generator's stages, from a configuration and its documents to the files of a Go package.
package project

import (
	"bytes"
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/contract"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
)

// Options change how a configuration is applied. The zero Options follow it as it is.
type Options struct {
	// Spec is a file or URL that takes the place of the first source.
	Spec string
	// Lenient makes an entry that matches nothing a warning, as when the document is of another version.
	Lenient bool
	// Earlier is the surface that was last reviewed. By default it is read from the output.
	Earlier *surface.Earlier
	// Loader shares parsed files between loads.
	Loader *source.Loader
}

// Project is a configuration applied to its documents.
type Project struct {
	Config  *config.Config
	Surface *surface.Surface

	// warnings are those that the surface does not hold.
	warnings problem.List
}

// Load reads the documents and applies the policy. Its error is a
// problem.List, which holds every problem that was found.
func Load(c *config.Config, o Options) (*Project, error) {
	loader := cmp.Or(o.Loader, source.NewLoader())
	loader.Inputs = c.Inputs
	documents, err := readDocuments(c, loader, o.Spec)
	if err != nil {
		return nil, err
	}
	if o.Earlier == nil {
		folder := filepath.Join(c.Path(c.Output), surface.Dir)
		o.Earlier, err = surface.ReadEarlier(c.Inputs.Folder(folder))
		if err != nil {
			return nil, problem.At(problem.Pos{File: source.Display(folder)}, "%v", err)
		}
	}
	s, err := surface.Build(c, documents, o.Earlier)
	var problems problem.List
	problems.Absorb(c.Pos(), err)
	p := &Project{Config: c, Surface: s, warnings: slices.Clone(loader.Warnings)}
	if o.Lenient {
		p.warnings = append(p.warnings, s.Stale...)
	} else {
		problems = append(problems, s.Stale...)
	}
	return p, problems.Err()
}

func readDocuments(c *config.Config, loader *source.Loader, spec string) (documents []*api.Document, err error) {
	for _, folder := range append([]string{".", c.Contracts.Path}, c.References.Folders...) {
		loader.Allow(c.Path(folder))
	}
	var problems problem.List
	pin := func(url, sum string, at problem.Pos) {
		if sum == "" {
			problems.Add(at, "this URL has no sha256; run mcpgen update to pin it")
		}
		loader.Pins[url] = sum
	}
	for _, p := range c.References.URLs {
		pin(p.URL, p.SHA256, p.Pos())
	}
	sources := c.Sources
	if spec != "" && len(sources) == 0 {
		sources = make([]config.Source, 1)
	}
	schemas := schema.NewReader(loader)
	for i, from := range sources {
		location, at := locate(c, from, i, spec), from.Pos()
		if i == 0 && spec != "" {
			at, loader.Pins[spec] = problem.Pos{}, source.Unpinned
		} else if from.URL != "" {
			pin(from.URL, from.SHA256, at)
			if from.SHA256 == "" {
				continue
			}
		}
		file, err := open(c, loader, location, from.Overlays)
		if problems.Absorb(at, err) {
			continue
		}
		from.Headers = headersOf(from, file, &problems)
		document, err := api.Read(loader, schemas, file, from)
		if problems.Absorb(at, err) {
			continue
		}
		if i == 0 && c.Builtins.Status {
			text, err := loader.Bytes(location)
			problems.Absorb(at, err)
			document.SHA256 = source.Sum(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
		}
		documents = append(documents, document)
	}
	if problems != nil {
		return nil, problems.Err()
	}
	return contract.Bind(c, loader, schemas, documents)
}

// headersOf adds to a source's headers those that its document gives.
func headersOf(from config.Source, file *source.File, problems *problem.List) map[string]string {
	headers := map[string]string{}
	maps.Copy(headers, from.Headers)
	for name, pointer := range from.HeadersFrom {
		headers[name] = cmp.Or(file.Root.At(pointer).Str(), headers[name])
		if !httpguts.ValidHeaderFieldName(name) || headers[name] == "" || !httpguts.ValidHeaderFieldValue(headers[name]) {
			problems.Add(from.At("headers_from"), "the document has no value for the header %s at %s; give one in headers", name, pointer)
		}
	}
	return headers
}

// locate returns where the nth source is, given a spec that takes the place of the first.
func locate(c *config.Config, from config.Source, n int, spec string) string {
	if n == 0 && spec != "" {
		return spec
	}
	return c.Path(cmp.Or(from.URL, from.Path))
}

func open(c *config.Config, loader *source.Loader, location string, overlays []config.Text) (*source.File, error) {
	file, err := loader.Open(location)
	if err != nil {
		return nil, err
	}
	var problems problem.List
	for _, overlay := range overlays {
		if changes, err := loader.Open(c.Path(overlay.Value)); !problems.Absorb(overlay.Pos, err) {
			problems.Absorb(overlay.Pos, source.ApplyOverlay(file, changes))
		}
	}
	return file, problems.Err()
}

// Warnings lists what was odd but did not stop anything.
func (p *Project) Warnings() problem.List {
	return slices.Concat(p.warnings, p.Surface.Warnings).Sorted()
}

// Findings lists what awaits a person: operations that are pending review, broken ones
// that no exclusion acknowledges, and gaps in the gates of tools.
func (p *Project) Findings() problem.List {
	findings := slices.Clone(p.Surface.Findings)
	for _, e := range p.Surface.Entries {
		op := e.Operation
		if e.Status == policy.Pending {
			findings.Add(op.Pos, "%s is pending review (%s); %s", op.Key(), e.Reason, e.WayOut())
		}
		for _, broken := range op.Problems {
			if e.Broken {
				findings.Add(broken.Pos, "%s (%s is left out; to accept that, exclude it)", broken.Message, op.Key())
			}
		}
	}
	return findings.Sorted()
}
