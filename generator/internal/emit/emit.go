// Package emit prints a surface as a Go package.
package emit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	callPackage    = mcpgen.Module + "/runtime/call"
	catalogPackage = mcpgen.Module + "/runtime/catalog"
	sqlitePackage  = mcpgen.Module + "/runtime/ledger/sqlite"
	testPackage    = mcpgen.Module + "/runtime/servertest"
)

// Package is a surface with its Go names and types settled.
type Package struct {
	name    string
	surface *surface.Surface
	tools   []*tool
	types   *types
}

// NewPackage settles every name and type, so that printing decides nothing.
// The import path shows only in Main.
func NewPackage(importPath, name string, s *surface.Surface) *Package {
	ts := &types{
		path:  importPath,
		names: naming.Set{"New": true, "Catalog": true, "Client": true, "Hooks": true, "Functions": true, "TestGolden": true},
		sent:  schema.Visited{}, received: schema.Visited{},
		known: map[*schema.Schema]goType{}, reserved: map[*schema.Schema]string{},
	}
	p := &Package{name: name, surface: s, types: ts, tools: nameTools(s.Tools(), ts.names)}
	var roots []*schema.Schema
	for _, t := range p.tools {
		roots = append(append(roots, t.Args...), t.Result())
		for i, arg := range t.Tool.Args {
			if arg.In == catalog.InField || arg.In == catalog.InBody {
				ts.sent.Mark(t.Args[i])
			}
		}
	}
	definitions := slices.DeleteFunc(slices.Collect(schema.Visited{}.Walk(roots...)), func(s *schema.Schema) bool { return s.Name == "" })
	slices.SortFunc(definitions, func(a, b *schema.Schema) int { return strings.Compare(a.Name, b.Name) })
	for _, definition := range definitions {
		ts.reserved[definition] = ts.names.Take(naming.Exported(definition.Name))
	}
	for _, t := range p.tools {
		ts.received.Mark(t.Result())
	}
	for _, t := range p.tools {
		ts.typeTool(t)
	}
	ts.finish()
	return p
}

// Files prints the package, by file name.
func (p *Package) Files() (map[string][]byte, error) {
	sources := map[string]*jen.File{}
	file := func(name string) *jen.File {
		if sources[name] == nil {
			sources[name] = p.newFile()
		}
		return sources[name]
	}
	values := newLiterals(p.tools)
	p.writeServer(file("server.go"))
	p.writeCatalog(file("catalog.go"), values)
	p.writeTest(file("golden_test.go"))
	for _, t := range p.tools {
		// The ending keeps a group called "test" or "linux" from meaning something to the go command.
		t.write(file(cmp.Or(naming.Snake(t.Tool.Group), "general")+"_tools.go"), values)
	}
	slices.SortFunc(p.types.shared, func(a, b *declaration) int { return strings.Compare(a.name, b.name) })
	for _, d := range p.types.shared {
		d.write(file("types.go"))
	}
	files, err := renderAll(sources)
	if err != nil {
		return nil, err
	}
	files["schemas_data.go"] = dataFile(p.name, "The schemas, for the compiler. To review them, read "+surface.Dir+"/.", &values.schemas)
	files["search_data.go"] = dataFile(p.name, "What search knows each tool by, for the compiler.", &values.search)
	files[AttributesFile] = attributes(slices.Sorted(maps.Keys(files)))
	return files, nil
}

func (p *Package) newFile() *jen.File {
	f := jen.NewFilePathName(p.types.path, p.name)
	f.HeaderComment(Header)
	f.ImportNames(map[string]string{callPackage: "call", catalogPackage: "catalog", sqlitePackage: "sqlite", testPackage: "servertest"})
	return f
}

func (p *Package) functions() []*tool {
	return slices.DeleteFunc(slices.Clone(p.tools), func(t *tool) bool { return t.Tool.Request != nil })
}

func (p *Package) needsLedger() bool {
	return slices.ContainsFunc(p.tools, func(t *tool) bool { return t.Safety.Keyed() })
}

func (p *Package) writeServer(f *jen.File) {
	f.PackageComment("// Package " + p.name + " is the MCP server " + p.surface.Catalog.Command() + ". README.md lists its tools.")
	params := []jen.Code{jen.Id("hooks").Id("Hooks")}
	body := []jen.Code{jen.Id("server").Op(":=").Id("bare").Call()}
	var methods []jen.Code
	for _, t := range p.functions() {
		methods = append(methods, comment(t.id+" implements "+t.Name+".", t.Tool.Description).Add(t.signature()))
		body = append(body, jen.Id("server").Dot("Implement").Call(jen.Lit(t.Name), jen.Id("functions").Dot(t.id)))
	}
	if methods != nil || p.surface.KeepsFunctions() {
		params = slices.Insert(params, 0, jen.Code(jen.Id("functions").Id("Functions")))
		f.Add(comment("Functions are the tools that are written in Go.")).Type().Id("Functions").Interface(methods...).Line()
	}
	server := jen.Op("*").Qual(callPackage, "Server")
	f.Add(comment("New returns the server, to pass to cli.Main. Add hand-written tools to it with call.AddTool.")).
		Comment("//").Line().Comment("//go:noinline").Line(). // or each caller would compile the types of all the hooks again
		Func().Id("New").Params(params...).Add(server).
		Block(append(body, jen.Id("server").Dot("Attach").Call(jen.Op("&").Id("hooks")), jen.Return(jen.Id("server")))...).Line()

	bare := []jen.Code{jen.Return(jen.Qual(callPackage, "NewServer").Call(jen.Op("&").Id("Catalog")))}
	if p.needsLedger() {
		bare = []jen.Code{
			jen.Id("server").Op(":=").Qual(callPackage, "NewServer").Call(jen.Op("&").Id("Catalog")),
			jen.Id("server").Dot("Ledger").Op("=").Op("&").Qual(sqlitePackage, "Driver"),
			jen.Return(jen.Id("server")),
		}
	}
	f.Func().Id("bare").Params().Add(server).Block(bare...).Line()

	f.Add(comment("Client calls the tools from Go, through the same checks and gates as any caller. " +
		"The zero Client works inside a hook or a hand-written tool.")).Type().Id("Client").Struct(jen.Qual(callPackage, "Client")).Line()

	// Blank lines keep gofmt from realigning every field when one changes.
	var fields []jen.Code
	for i, t := range p.tools {
		if i > 0 {
			fields = append(fields, jen.Empty())
		}
		fields = append(fields, jen.Id(t.id).Qual(callPackage, "Hooks").Types(jen.Id(t.args), t.result.code).Tag(map[string]string{"tool": t.Name}))
	}
	f.Add(comment("Hooks holds the code that joins each tool's calls.")).Type().Id("Hooks").Struct(fields...)
}

func (t *tool) signature() *jen.Statement {
	return jen.Id(t.id).Params(contextParam(), jen.Id("args").Id(t.args)).Params(t.result.code, jen.Error())
}

func (p *Package) writeCatalog(f *jen.File, values *literals) {
	enforce := func(difference *jen.Statement) *jen.Statement {
		return jen.Id("_").Op("=").Qual(catalogPackage, "EnforceVersion").Call(difference)
	}
	version := jen.Lit(catalog.MaxVersion)
	f.Const().Defs(
		comment("If this does not compile, the package is too old for the runtime: run mcpgen generate.").
			Add(enforce(jen.Add(version).Op("-").Qual(catalogPackage, "MinVersion"))),
		comment("If this does not compile, the runtime is too old for the package: upgrade the mcpgen module.").
			Add(enforce(jen.Qual(catalogPackage, "MaxVersion").Op("-").Add(version))),
	).Line()

	f.Add(comment("Catalog is the server as plain data.")).Var().Id("Catalog").Op("=").Add(values.of(p.surface.Catalog))
}

func (p *Package) writeTest(f *jen.File) {
	// Blank lines keep gofmt from realigning every entry when one changes.
	var entries []string
	for _, t := range p.tools {
		methods := "Call: Client." + t.id
		if t.preview != "" {
			methods += ", Preview: Client." + t.preview
		}
		entries = append(entries, strconv.Quote(t.Name)+": {"+methods+"},\n")
	}
	f.Add(comment("TestGolden holds the compiled server to the reviewed files in " + surface.Dir + "/, and proves each gate that they state. " +
		"It contacts nothing but a mock on loopback.")).
		Func().Id("TestGolden").Params(jen.Id("t").Op("*").Qual("testing", "T")).
		Block(jen.Qual(testPackage, "Golden").Call(jen.Id("t"), jen.Id("bare").Call(), jen.Lit(surface.Dir),
			jen.Map(jen.String()).Qual(testPackage, "Methods").Id("{\n"+strings.Join(entries, "\n")+"}")))
}
