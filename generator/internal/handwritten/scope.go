package handwritten

import (
	"go/ast"
	"go/printer"
	"go/token"
	"strconv"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
)

// maxSteps ends a chain of names that define each other.
const maxSteps = 8

// scope knows what the names of a package, or of one function in it, are given.
// Without types it cannot tell two uses of a name apart, so it keeps all.
type scope struct {
	outer  *scope
	values map[string][]ast.Expr
	types  map[string]ast.Expr
}

func newScope(outer *scope) *scope {
	return &scope{outer, map[string][]ast.Expr{}, map[string]ast.Expr{}}
}

// learn records the declarations and assignments under a node.
func (s *scope) learn(root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Field:
			for _, name := range n.Names {
				s.types[name.Name] = n.Type
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				s.types[name.Name] = n.Type
				if len(n.Values) > 0 {
					s.values[name.Name] = append(s.values[name.Name], n.Values[min(i, len(n.Values)-1)])
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				if name, ok := target.(*ast.Ident); ok {
					s.values[name.Name] = append(s.values[name.Name], n.Rhs[min(i, len(n.Rhs)-1)])
				}
			}
		case *ast.RangeStmt:
			if name, ok := n.Value.(*ast.Ident); ok {
				s.values[name.Name] = append(s.values[name.Name], &ast.IndexExpr{X: n.X, Index: ast.NewIdent("i")})
			}
		}
		return true
	})
}

// of finds the scope that has a name, or the outermost.
func (s *scope) of(name string) *scope {
	if _, declared := s.types[name]; declared || s.values[name] != nil || s.outer == nil {
		return s
	}
	return s.outer
}

// resolve follows a name that is given one value, through parentheses and pointers.
func (s *scope) resolve(e ast.Expr) ast.Expr {
	for range maxSteps {
		switch n := e.(type) {
		case *ast.ParenExpr:
			e = n.X
		case *ast.StarExpr:
			e = n.X
		case *ast.UnaryExpr:
			if n.Op != token.AND {
				return e
			}
			e = n.X
		case *ast.Ident:
			values := s.of(n.Name).values[n.Name]
			if len(values) != 1 {
				return e
			}
			e = values[0]
		default:
			return e
		}
	}
	return e
}

// typeOf is the type that a name is declared with or built as. It is empty if that is not written.
func (s *scope) typeOf(e ast.Expr) string {
	switch n := s.resolve(e).(type) {
	case *ast.CompositeLit:
		return written(n.Type)
	case *ast.Ident:
		return written(s.of(n.Name).types[n.Name])
	}
	return ""
}

// text is the string that an expression stands for, or else the expression.
func (s *scope) text(e ast.Expr) string {
	if literal, ok := s.resolve(e).(*ast.BasicLit); ok {
		if text, err := strconv.Unquote(literal.Value); err == nil && text != "" {
			return oneLine(text)
		}
	}
	return written(e)
}

// explain is an expression, and then the values of the names in it, since a change to those changes it.
func (s *scope) explain(e ast.Expr) string {
	e = s.resolve(e)
	parts, seen := []string{written(e)}, map[string]bool{}
	var visit func(ast.Node) bool
	visit = func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if !seen[n.Name] {
				seen[n.Name] = true
				for _, value := range s.of(n.Name).values[n.Name] {
					parts = append(parts, n.Name+" = "+written(value))
					ast.Inspect(value, visit)
				}
			}
		}
		return true
	}
	ast.Inspect(e, visit)
	return strings.Join(parts, "; ")
}

// written prints code on one line, the same whatever its layout and comments were.
func written(node ast.Node) string {
	if node == nil {
		return ""
	}
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), node) // it fails only for what is no expression or statement
	return oneLine(text.String())
}

func oneLine(text string) string { return spell.Visible(strings.Join(strings.Fields(text), " ")) }
