package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// rebase undoes a document's move of a prefix, such as /v2, between its server URL and its paths.
// No whole URL changes. Rules, overrides, exclusions and names then hold as they were written,
// and so does a backend URL that a deployment sets.
func (e *Earlier) rebase(documents []*api.Document, warnings *problem.List) []*api.Document {
	rebased := slices.Clone(documents)
	for i, d := range documents {
		// A route that another document still has is no sign that this one has moved.
		others := routes(slices.Concat(documents[:i], documents[i+1:])...)
		recognised := func(d *api.Document) (n int) {
			for route := range routes(d) {
				if e.byKey[route] != nil && !others[route] {
					n++
				}
			}
			return n
		}
		for _, base := range e.BasePaths {
			if base == api.BasePath(d.Server) {
				continue
			}
			if moved := withBasePath(d, base); recognised(moved) > recognised(rebased[i]) {
				rebased[i] = moved
			}
		}
		if rebased[i] != d {
			warnings.Add(d.Source.Pos(), "the document has moved a prefix between its server URL and its paths; the base URL stays %s, as in %s/, so that "+
				"rules, names and deployments keep working. To follow the document, write its paths in this file and delete %[2]s/", cmp.Or(rebased[i].Server, "/"), Dir)
		}
	}
	return rebased
}

func routes(documents ...*api.Document) map[string]bool {
	found := map[string]bool{}
	for _, d := range documents {
		for _, op := range d.Operations {
			found[api.Shape(op.Key())] = true
		}
	}
	return found
}

// withBasePath returns a copy of a document whose server URL has that path. An operation
// that is not under the path, or would take the route of one that is not, keeps the document's server.
func withBasePath(d *api.Document, base string) *api.Document {
	own := api.BasePath(d.Server)
	under := func(op *api.Operation) bool { return op.Server == "" && strings.HasPrefix(own+op.Path, base+"/") }
	taken := routes(&api.Document{Operations: slices.DeleteFunc(slices.Clone(d.Operations), under)})

	moved := *d
	moved.Server, moved.Operations = strings.TrimSuffix(d.Server, own)+base, nil
	for _, original := range d.Operations {
		op := *original
		op.Document = &moved
		switch path := strings.TrimPrefix(own+op.Path, base); {
		case op.Method == "":
		case under(original) && !taken[api.Shape(op.Method+" "+path)]:
			op.Path, op.WrittenPath = path, op.Path
		default:
			op.Server = cmp.Or(op.Server, d.Server, "/")
		}
		moved.Operations = append(moved.Operations, &op)
	}
	return &moved
}
