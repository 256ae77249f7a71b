package mcpgen

import (
	"cmp"
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite testdata/api.txt")

// TestTheExportedAPI makes each change to what users can import show up in review.
func TestTheExportedAPI(t *testing.T) {
	var lines []string
	for _, p := range list(t, "./...") {
		name := strings.TrimPrefix(strings.TrimPrefix(p.ImportPath, Module), "/")
		if p.GoFiles == nil || p.Name == "main" || slices.Contains(strings.Split(name, "/"), "internal") || strings.Contains(name, "generated/") {
			continue
		}
		lines = append(append(lines, "package "+cmp.Or(name, p.Name)), exports(t, p)...)
	}
	got := strings.Join(lines, "\n") + "\n"
	if *update {
		if err := os.WriteFile("testdata/api.txt", []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, _ := os.ReadFile("testdata/api.txt"); got != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Error("the exported API has changed; if that is meant, run go test . -update, and review the difference")
	}
}

// exports lists a package's exported declarations, with their types.
func exports(t *testing.T, p listed) (lines []string) {
	add := func(name string, kind ast.Expr) {
		if kind != nil {
			name += " " + types.ExprString(kind)
		}
		lines = append(lines, "\t"+name)
	}
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.FileExports(file)
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv == nil {
					add(node.Name.Name, node.Type)
				} else if receiver := strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*"); token.IsExported(receiver) {
					add(receiver+"."+node.Name.Name, node.Type)
				}
			case *ast.ValueSpec:
				for _, name := range node.Names {
					add(name.Name, node.Type)
				}
			case *ast.TypeSpec:
				fields, isStruct := node.Type.(*ast.StructType)
				if !isStruct {
					add(node.Name.Name, node.Type)
					break
				}
				add(node.Name.Name+" struct", nil)
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						add(node.Name.Name+"."+name.Name, field.Type)
					}
				}
			default:
				return true
			}
			return false
		})
	}
	slices.Sort(lines)
	return lines
}
