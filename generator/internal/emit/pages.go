package emit

import "github.com/dave/jennifer/jen"

// writePages prints the iterator of a paged read. It calls no generic function, as each instance would slow the build.
func (t *tool) writePages(f *jen.File, page jen.Code) {
	pager := jen.Id("pager")
	f.Add(comment(t.pages+" calls "+t.id+" for each page of the list, from the one that args gives. An error ends it.")).
		Func().Params(jen.Id("c").Id("Client")).Id(t.pages).Params(contextParam(), jen.Id("args").Id(t.args)).
		Qual("iter", "Seq2").Types(page, jen.Error()).
		Block(jen.Return(jen.Func().Params(jen.Id("yield").Func().Params(page, jen.Error()).Bool()).Block(
			jen.For(jen.Add(pager).Op(":=").Id("c").Dot("Client").Dot("Pages").Call(jen.Lit(t.Name), jen.Id("args")), jen.Add(pager).Dot("More").Call(), jen.Empty()).Block(
				jen.Var().Id("page").Add(page),
				jen.If(
					jen.Err().Op(":=").Add(pager).Dot("Next").Call(jen.Id("ctx"), jen.Op("&").Id("page")),
					jen.Op("!").Id("yield").Call(jen.Id("page"), jen.Err()),
				).Block(jen.Return()),
			),
		))).Line()
}
