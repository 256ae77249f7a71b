package handwritten

import (
	"cmp"
	"go/ast"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
)

var hookKinds = map[string]Kind{"Before": Before, "Replace": Replace, "After": After}

// finder gathers the uses in one package. Where syntax cannot tell whether something is one, it counts.
type finder struct {
	*scope
	folder       string
	toolsByField map[string]string
	// recorded holds the nodes that a use already stands for.
	recorded map[ast.Node]bool
	uses     []Use
}

func usesIn(files []*ast.File, folder string, toolsByField map[string]string) []Use {
	global := newScope(nil)
	var declarations []ast.Decl
	for _, file := range files {
		declarations = append(declarations, file.Decls...)
	}
	for _, declaration := range declarations {
		if d, ok := declaration.(*ast.GenDecl); ok && d.Tok != token.TYPE {
			global.learn(d)
		}
	}
	f := &finder{folder: folder, toolsByField: toolsByField, recorded: map[ast.Node]bool{}}
	var loose []*ast.CompositeLit
	for _, declaration := range declarations {
		f.scope = newScope(global)
		f.learn(declaration)
		ast.Inspect(declaration, func(node ast.Node) bool {
			if literal, ok := node.(*ast.CompositeLit); ok && isHooksOfOneTool(literal) {
				loose = append(loose, literal)
			}
			f.visit(node)
			return true
		})
	}
	for _, literal := range loose {
		if !f.recorded[literal] {
			f.hooks(written(literal.Type), literal)
		}
	}
	return f.uses
}

func (f *finder) add(kind Kind, tool, code string) {
	f.uses = append(f.uses, Use{kind, tool, f.folder, code})
}

func (f *finder) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.CallExpr:
		f.call(n)
	case *ast.Ident:
		if n.Name == "AddTool" && !f.recorded[n] { // the function as a value, whose calls cannot be followed
			f.add(Tool, "", n.Name)
		}
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			f.assignment(target, n.Rhs[min(i, len(n.Rhs)-1)])
		}
	case *ast.CompositeLit:
		if name := lastName(n.Type); name != nil && name.Name == "Hooks" && !isHooksOfOneTool(n) {
			for field, value := range members(n) {
				f.hooks(cmp.Or(f.toolsByField[field], field), value)
			}
		}
	}
}

func (f *finder) call(c *ast.CallExpr) {
	switch name := lastName(c.Fun); {
	case name == nil:
	case name.Name == "AddTool" && len(c.Args) == 3:
		f.recorded[name] = true
		f.tool(c.Args[1])
	case name.Name == "Implement" && len(c.Args) == 2:
		f.add(Implement, f.text(c.Args[0]), functionName(c.Args[1]))
	case name.Name == "Keep" && len(c.Args) == 1:
		f.add(Keep, "", written(f.resolve(c.Args[0])))
	case name.Name == "Attach" && len(c.Args) == 1:
		f.add(Hooks, "", written(c))
	}
}

func (f *finder) tool(e ast.Expr) {
	literal, ok := f.resolve(e).(*ast.CompositeLit)
	if !ok {
		f.add(Tool, written(e), f.explain(e))
		return
	}
	name, safety := written(e), ""
	for field, value := range members(literal) {
		switch field {
		case "Name":
			name = f.text(value)
		case "Safety":
			safety = f.explain(value)
		}
	}
	f.add(Tool, name, safety)
}

func (f *finder) assignment(target, value ast.Expr) {
	if slices.Contains(strings.Split(written(target), ".")[1:], "Safety") {
		f.add(Safety, "", written(target)+" = "+f.explain(value))
		return
	}
	if pointer, ok := ast.Unparen(target).(*ast.StarExpr); ok {
		target = f.resolve(pointer.X)
	}
	selector, ok := ast.Unparen(target).(*ast.SelectorExpr)
	if !ok {
		return
	}
	// Arguments and results have fields of these names too, such as the cursor After.
	if owner := f.typeOf(selector.X); owner != "" && !strings.Contains(owner, "Hooks") {
		return
	}
	if kind, isHook := hookKinds[selector.Sel.Name]; isHook {
		f.add(kind, f.toolOf(selector.X), functionName(value))
	} else if tool, isTool := f.toolsByField[selector.Sel.Name]; isTool {
		f.hooks(tool, value)
	}
}

// toolOf names the tool whose hooks an expression stands for, or else gives the expression.
func (f *finder) toolOf(e ast.Expr) string {
	if selector, ok := f.resolve(e).(*ast.SelectorExpr); ok {
		return cmp.Or(f.toolsByField[selector.Sel.Name], written(selector))
	}
	return written(e)
}

// hooks records a value that holds all the hooks of a tool.
func (f *finder) hooks(tool string, e ast.Expr) {
	literal, ok := f.resolve(e).(*ast.CompositeLit)
	if !ok {
		f.add(Hooks, tool, written(e))
		return
	}
	f.recorded[literal] = true
	for field, value := range members(literal) {
		f.add(cmp.Or(hookKinds[field], Hooks), tool, functionName(value))
	}
}

// isHooksOfOneTool tells a call.Hooks, which has type arguments, from the generated Hooks.
func isHooksOfOneTool(literal *ast.CompositeLit) bool {
	_, generic := literal.Type.(*ast.IndexListExpr)
	name := lastName(literal.Type)
	return generic && name != nil && name.Name == "Hooks"
}

// members yields a literal's values by their keys. One without a key has its position.
func members(literal *ast.CompositeLit) iter.Seq2[string, ast.Expr] {
	return func(yield func(string, ast.Expr) bool) {
		for i, value := range literal.Elts {
			key := "field " + strconv.Itoa(i+1)
			if pair, ok := value.(*ast.KeyValueExpr); ok {
				key, value = written(pair.Key), pair.Value
			}
			if !yield(key, value) {
				return
			}
		}
	}
}

// lastName is the name of a function or a type, without its package, receiver or type arguments.
func lastName(e ast.Expr) *ast.Ident {
	switch n := ast.Unparen(e).(type) {
	case *ast.Ident:
		return n
	case *ast.SelectorExpr:
		return n.Sel
	case *ast.IndexExpr:
		return lastName(n.X)
	case *ast.IndexListExpr:
		return lastName(n.X)
	}
	return nil
}

// functionName leaves out the body of a function that is written in place: that is for the review of the code itself.
func functionName(e ast.Expr) string {
	if _, ok := e.(*ast.FuncLit); ok {
		return ""
	}
	return written(e)
}
