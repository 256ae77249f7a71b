// Package search_test measures search on real API descriptions, through the generator.
package search_test

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/project"
	"github.com/mcpgen/mcpgen/generator/internal/scaffold"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/search"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// document is an API description in the shared folder. Root is its first file, if it is an archive.
type document struct{ name, file, root string }

var documents = []document{
	{name: "whop", file: "whop/openapi-2026-05.yaml.gz"},
	{name: "stripe", file: "corpus/stripe.yaml.gz"},
	{name: "slack", file: "corpus/slack.json.gz"},
	{name: "discord", file: "corpus/discord.json.gz"},
	{name: "digitalocean", file: "corpus/digitalocean.tar.gz", root: "specification/DigitalOcean-public.v2.yaml"},
	{name: "twilio", file: "corpus/twilio.json.gz"},
	{name: "docker", file: "corpus/docker-engine.yaml.gz"},
	{name: "airflow", file: "corpus/airflow-3.2.0.yaml.gz"},
	{name: "openai", file: "corpus/openai.yaml.gz"},
	{name: "letta", file: "corpus/letta.json.gz"},
	{name: "adyen", file: "corpus/adyen-checkout-v72.json.gz"},
}

var styles = []string{"operation_id", "resource_action"}

// server is the tools of a document under one naming style, and their index.
type server struct {
	tools   []*surface.Entry
	index   *search.Index
	catalog *catalog.Catalog
}

// load returns a server for each style, as mcpgen init would configure it.
func (d document) load(t *testing.T) map[string]server {
	t.Helper()
	dir, spec := t.TempDir(), shared.Path(t, d.file)
	if d.root != "" {
		must(t, unpack(spec, dir))
		spec = filepath.Join(dir, d.root)
	}
	proposal, err := scaffold.Propose(dir, spec, d.name, nil)
	must(t, err)
	servers := map[string]server{}
	for _, style := range styles {
		c := *proposal.Project.Config
		c.Naming.Style = style
		project, err := project.Load(&c, project.Options{})
		must(t, err)
		if d.name == "whop" { // its examples are called
			must(t, project.Prove())
		}
		tools := project.Surface.Tools()
		terms := make([]string, len(tools))
		for i, e := range tools {
			terms[i] = e.Tool.Terms
		}
		servers[style] = server{tools, search.New(terms, nil), &project.Surface.Catalog}
	}
	return servers
}

func unpack(archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		} else if header.Typeflag != tar.TypeReg || !filepath.IsLocal(header.Name) {
			continue
		}
		path := filepath.Join(dir, header.Name)
		content, err := io.ReadAll(files)
		if err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return err
		}
	}
}

// request is what someone types, and the "METHOD /path" that they mean.
type request struct{ text, want string }

func (d document) requests(t *testing.T, part string) (requests []request) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", part, d.name+".tsv"))
	if !errors.Is(err, fs.ErrNotExist) {
		must(t, err)
	}
	for line := range strings.Lines(string(data)) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
		requests = append(requests, request{text, want})
	}
	return requests
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
