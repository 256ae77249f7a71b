package config

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Load reads and checks a file.
func Load(file string) (*Config, error) {
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist; create it with mcpgen init, or name another with -c", file)
	}
	if err != nil {
		return nil, err
	}
	return Parse(file, text)
}

// Parse checks text as if it were in that file.
func Parse(file string, text []byte) (*Config, error) {
	location, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	parsed, err := source.Parse(location, source.Display(location), text)
	if err != nil {
		return nil, err
	}
	// The keys of another version would only give confusing errors.
	if v := parsed.Root.Get("version"); v != nil && v.Str() != strconv.Itoa(Version) {
		return nil, problem.At(v.Pos(), "this mcpgen reads version %d, not %q; if the file is newer, upgrade mcpgen", Version, v.Str())
	}
	c := &Config{Dir: filepath.Dir(location)}
	d := decoder{problems: parsed.Repeats}
	d.decode(parsed.Root, reflect.ValueOf(c).Elem(), Key{Name: "the file"})
	c.Package = cmp.Or(c.Package, PackageName(c.Name))
	c.Output = cmp.Or(c.Output, path.Join("generated", c.Package))
	if parsed.Root.Is(source.Object) {
		c.check(&d)
	}
	return c, d.problems.Err()
}

var (
	// NamePattern is what a server's or a backend's name must match.
	NamePattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
	toolName    = regexp.MustCompile(`^[a-zA-Z0-9_-]{0,64}$`)
	digest      = regexp.MustCompile(`^([0-9a-f]{64})?$`)
	methods     = strings.Fields("GET PUT POST DELETE OPTIONS HEAD PATCH TRACE QUERY")
)

// PackageName makes a Go package's name from a server's.
func PackageName(name string) string {
	name = strings.NewReplacer("-", "", "_", "").Replace(name)
	if token.IsKeyword(name) || slices.Contains([]string{"main", "init", "cli", "call", "context", "internal", "vendor", "testdata"}, name) {
		return name + "api"
	}
	return name
}

func (d *decoder) require(holds bool, pos problem.Pos, otherwise string, args ...any) {
	if !holds {
		d.problems.Add(pos, otherwise, args...)
	}
}

func (c *Config) check(d *decoder) {
	if c.Name != "" {
		d.require(NamePattern.MatchString(c.Name), c.At("name"), "name must start with a-z and hold at most 40 of a-z, 0-9, _ and -")
		d.require(token.IsIdentifier(c.Package) && c.Package != "main", c.At("package"), "package must be a Go identifier other than main")
	}
	d.require(len(c.Sources)+len(c.Tools) > 0, c.Pos(), "there is nothing to generate; add sources, or contracts and tools")
	d.require(0 <= c.Server.Port && c.Server.Port <= 65535, c.Server.At("port"), "port must be from 1 to 65535")
	d.require(0 <= c.Server.TimeoutSeconds && c.Server.TimeoutSeconds <= 300, c.Server.At("timeout_seconds"), "timeout_seconds must be from 1 to 300")
	d.require(c.ToolBudget >= 0, c.At("tool_budget"), "tool_budget must be a number of bytes")
	d.toolName(c.At("naming"), c.Naming.Prefix)
	d.auth(c.Contracts.Auth)
	d.require(c.Contracts.Python == "" || c.Contracts.Manifest == "", c.Contracts.At("manifest"), "the export from python has no manifest; remove this")
	d.replayWindow(c.Place, c.ReplayMinutes, c.Replays != nil)
	c.checkFeatures(d)
	for _, s := range c.Sources {
		d.source(s)
	}
	for _, pin := range c.References.URLs {
		d.pin(pin)
	}
	for _, t := range c.Tools {
		d.toolName(t.At("name"), t.Name)
		d.require((t.HTTP != "") != t.Function, t.Pos(), "a tool needs either http: METHOD /path, or function: true")
		method, route, _ := strings.Cut(t.HTTP, " ")
		d.require(t.HTTP == "" || slices.Contains(methods, method) && strings.HasPrefix(route, "/"), t.At("http"), "http must look like GET /things/{id}")
		d.require(t.Input+t.Output == "" || c.Contracts.Given(), t.Pos(), "input and output are files of the contracts folder; add contracts.path")
	}
	for _, s := range slices.Concat(c.Include, c.Replays) {
		d.selection(s)
	}
	for _, e := range c.Exclude {
		d.selection(e.Selection)
	}
	for _, r := range c.Policy {
		d.selection(r.Selection)
		c.checkRule(d, r)
	}
	for _, o := range c.Overrides {
		d.selection(o.Selection)
		d.toolName(o.Pos(), append([]string{o.Name, o.Action}, o.Aliases...)...)
		d.require(o.Action == "" || c.Naming.Style == "resource_action", o.At("action"), "action needs naming.style: resource_action; otherwise give a name")
		d.require(o.Example == nil || o.Example.Is(source.Object), o.At("example"), "example must be a mapping of arguments")
	}
}

func (d *decoder) toolName(pos problem.Pos, names ...string) {
	for _, name := range names {
		d.require(toolName.MatchString(name), pos, "%q cannot be in a tool's name, which holds at most 64 of a-z, A-Z, 0-9, _ and -", name)
	}
}

func (d *decoder) source(s Source) {
	d.require((s.Path == "") != (s.URL == ""), s.Pos(), "a source needs either path or url")
	d.require(!source.IsURL(s.Path), s.At("path"), "this is a URL; give it as url, and run mcpgen update to pin it")
	d.require(s.Path == "" || s.SHA256 == "", s.At("sha256"), "sha256 pins a url; remove it")
	d.require(s.Python == "" || s.URL == "", s.At("python"), "python is exported to a file; give path in place of url")
	if s.URL != "" {
		d.pin(Pin{s.Place, s.URL, s.SHA256})
	}
	d.require(s.Backend == "" || NamePattern.MatchString(s.Backend), s.At("backend"), "backend must start with a-z and hold only a-z, 0-9, _ and -")
	d.require(s.Server == "" || source.IsURL(s.Server), s.At("server"), "server must be a full http or https URL")
	d.toolName(s.At("prefix"), s.Prefix)
	d.auth(s.Auth)
	for name, text := range s.Headers {
		d.require(httpguts.ValidHeaderFieldName(name) && httpguts.ValidHeaderFieldValue(text), s.At("headers"), "%q is not a valid header", name)
	}
}

func (d *decoder) pin(p Pin) {
	d.require(source.IsURL(p.URL), p.At("url"), "url must start with https:// or http://")
	d.require(digest.MatchString(p.SHA256), p.At("sha256"), "sha256 must be 64 lower-case hex digits; mcpgen update sets it if it is left out")
}

func (d *decoder) auth(a Auth) {
	d.require((a.Type == catalog.AuthKey) == (a.In != "" && a.Name != ""), a.Pos(), "in and name go with type: key, and only with it")
	d.require(a.Prefix == "" || a.In == catalog.InHeader && httpguts.ValidHeaderFieldName(a.Prefix), a.At("prefix"), "prefix must be one word, and goes with in: header")
}

func (d *decoder) selection(s Selection) {
	if !s.Given() {
		return
	}
	conditions := [][]Text{s.Operations, s.Paths, s.Tags, s.Methods, s.Extensions, s.Sources}
	d.require(slices.ContainsFunc(conditions, func(c []Text) bool { return c != nil }), s.Pos(),
		"say which operations are meant, with operations, paths, tags, methods, extensions or sources; paths: /** means all")
	for _, method := range s.Methods {
		d.require(slices.Contains(methods, strings.ToUpper(method.Value)), method.Pos, "%q is not an HTTP method", method.Value)
	}
}
