package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// tool is an entry with its Go names and types.
type tool struct {
	*surface.Entry
	// id names the tool's method, hooks and types, preview the method that prepares it, and pages its iterator.
	id, preview, pages string
	args               string
	result             goType
	declared           []*declaration
}

func (t *tool) variable() string { return "tool" + t.id }

func (ts *types) typeTool(t *tool) {
	ts.home = &t.declared
	var fields []field
	for i, arg := range t.Tool.Args {
		if arg.Fixed == "" {
			f := field{required: arg.Required, nullSent: arg.In == catalog.InField || arg.In == catalog.InBody}
			f.Name, f.Schema = arg.Name, t.Args[i]
			fields = append(fields, f)
		}
	}
	ts.fill(ts.declare(t.args, true), fields, comment(t.args+" are the arguments of "+t.Name+"."))
	t.result = ts.of(t.Result(), t.id+"Result", "is the result of "+t.Name+".")
}

func nameTools(entries []*surface.Entry, typeNames naming.Set) (tools []*tool) {
	// The Client embeds a field of its own name.
	methods := naming.Set{"Client": true}
	for _, e := range entries {
		t := &tool{Entry: e, id: methods.Take(naming.Exported(e.Name))}
		t.args = typeNames.Take(t.id + "Args")
		tools = append(tools, t)
	}
	for _, t := range tools {
		if t.Tool.Paging != nil {
			t.pages = methods.Take(t.id + "Pages")
		}
		if t.Safety.Consequential {
			t.preview = methods.Take("Preview" + t.id)
		}
	}
	return tools
}

func contextParam() *jen.Statement { return jen.Id("ctx").Qual("context", "Context") }

func (t *tool) write(f *jen.File, values *literals) {
	f.Var().Id(t.variable()).Op("=").Add(values.of(*t.Tool)).Line()
	for _, d := range t.declared {
		d.write(f)
	}
	method := func(doc *jen.Statement, name string, more ...jen.Code) *jen.Statement {
		return f.Add(doc).Func().Params(jen.Id("c").Id("Client")).Id(name).Params(append([]jen.Code{contextParam(), jen.Id("args").Id(t.args)}, more...)...)
	}
	through := func(name string, more ...jen.Code) *jen.Statement {
		return jen.Id("c").Dot("Client").Dot(name).Call(slices.Concat([]jen.Code{jen.Id("ctx"), jen.Lit(t.Name), jen.Id("args")}, more)...)
	}
	result, into := t.result.code, jen.Op("&").Id("result")
	if t.Result() == nil {
		result = jen.Qual(callPackage, "Result")
	}
	summary, extra, body := t.id+" calls "+t.Tool.Operation()+".", []jen.Code(nil), through("Call", jen.Lit(""), into)
	switch {
	case t.Safety.Consequential:
		method(comment(t.preview+" prepares "+t.Name+" for approval. It sends nothing."), t.preview).
			Params(jen.Op("*").Qual(callPackage, "Preview"), jen.Error()).Block(jen.Return(through("Preview"))).Line()
		summary = t.id + " calls " + t.Tool.Operation() + ", once its preview has been approved."
		extra, body = []jen.Code{jen.Id("approval").Qual(callPackage, "Approval")}, through("Confirm", jen.Id("approval"), into)
	case t.Safety.Keyed():
		summary = t.id + " calls " + t.Tool.Operation() + ", at most once for each idempotency key."
		extra, body = []jen.Code{jen.Id("key").String()}, through("Call", jen.Id("key"), into)
	}
	method(comment(summary, t.Tool.Description), t.id, extra...).
		Params(jen.Id("result").Add(result), jen.Err().Error()).
		Block(jen.Err().Op("=").Add(body), jen.Return(jen.Id("result"), jen.Err())).Line()
	if t.pages != "" {
		t.writePages(f, result)
	}
}

func (d *declaration) write(f *jen.File) {
	for _, code := range d.code {
		f.Add(code).Line()
	}
}
