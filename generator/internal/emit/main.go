package emit

import (
	"path"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen"
)

// Main prints the program that a project starts with. The user owns it from then on.
// Only a program that will be hosted links the parts for that, which cost memory and slow its build.
func (p *Package) Main(directive string, hosted bool) ([]byte, error) {
	importPath := p.types.path
	const cliPackage = mcpgen.Module + "/runtime/cli"
	f := jen.NewFile("main")
	f.ImportNames(map[string]string{importPath: p.name, cliPackage: "cli", callPackage: "call"})
	f.PackageComment("// Command " + p.surface.Catalog.Command() + " serves the generated tools. Add hooks and hand-written tools here.")
	f.Comment("//go:generate " + directive).Line()

	args, functions := []jen.Code{jen.Qual(importPath, "Hooks").Values()}, p.functions()
	if len(functions) > 0 {
		args = []jen.Code{jen.Id("functions").Values(), args[0]}
	}
	run := []jen.Code{jen.Id("server")}
	note := comment("To host it for others, also pass the ones that you need of oauth.Enable, jwt.Enable, postgres.Enable and telemetry.Enable.")
	var extensions []string
	if hosted {
		note = comment("Each of these does nothing until a setting turns it on. Leave out those that you will never use.")
		extensions = []string{"oauth", "jwt", "ledger/postgres", "telemetry"}
	}
	if p.surface.Catalog.ServesCode() {
		extensions = append(extensions, "code")
	}
	for _, extension := range extensions {
		f.ImportName(mcpgen.Module+"/runtime/"+extension, path.Base(extension))
		run = append(run, jen.Qual(mcpgen.Module+"/runtime/"+extension, "Enable"))
	}
	f.Func().Id("main").Params().Block(
		jen.Id("server").Op(":=").Qual(importPath, "New").Call(args...),
		note.Qual(cliPackage, "Main").Call(run...),
	).Line()
	if len(functions) > 0 {
		f.Comment("// functions implements the tools that have no HTTP call.").Line().Type().Id("functions").Struct().Line()
	}
	for _, t := range functions {
		f.Func().Params(jen.Id("functions")).Id(t.id).Params(contextParam(), jen.Id("args").Qual(importPath, t.args)).
			Params(jen.Id("result").Add(t.result.code), jen.Err().Error()).
			Block(jen.Return(jen.Id("result"), jen.Qual(callPackage, "Refuse").Call(jen.Lit(t.Name+" is not written yet")))).Line()
	}
	return render(f, importPath)
}
