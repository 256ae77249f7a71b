package surface

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Earlier is the surface that was last generated, and so the record of what people
// have reviewed. The zero Earlier is that of a project with no output yet.
type Earlier struct {
	Rows []Row
	// BasePaths are the paths of the documents' base URLs, such as /v2.
	BasePaths []string

	folder fs.FS
	byKey  map[string][]Row
}

// ReadEarlier reads a surface folder, which need not exist. It opens a tool's file only when that is asked about.
func ReadEarlier(folder fs.FS) (*Earlier, error) {
	rows, err := readIndex(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return new(Earlier), nil
	}
	if err != nil {
		return nil, err
	}
	e := &Earlier{Rows: rows, folder: folder, byKey: map[string][]Row{}}
	if err := e.readDecisions(); err != nil {
		return nil, err
	}
	for _, row := range e.Rows {
		key := api.Shape(row.Operation)
		e.byKey[key] = append(e.byKey[key], row)
	}
	return e, nil
}

// Names returns the name of each operation's tool.
func (e *Earlier) Names() map[string]string {
	names := make(map[string]string, len(e.Rows))
	for _, row := range e.Rows {
		names[row.Operation] = row.Name
	}
	return names
}

// reviewed is a policy.History. Of documents that share a route, it takes the rows together.
func (e *Earlier) reviewed(op *api.Operation) *policy.Reviewed {
	rows := slices.DeleteFunc(slices.Clone(e.byKey[api.Shape(op.Key())]), func(row Row) bool {
		return row.Status != policy.Exposed && row.Facts.ReviewedArguments == nil
	})
	if len(rows) == 0 {
		return nil
	}
	files := storedFiles{e.folder, map[string]value.Object{}}
	took := func(argument string) bool {
		return slices.ContainsFunc(rows, func(row Row) bool {
			return slices.Contains(row.Facts.ReviewedArguments, argument) || row.Status == policy.Exposed && files.toolTakes(row.Name, argument)
		})
	}
	return &policy.Reviewed{Overruled: rows[0].Facts.Overruled, Took: took}
}

// recall tells each pending operation the safety that it last had as a tool: under its route or, if that is new, under its name.
func (e *Earlier) recall(entries []*Entry) {
	byName := make(map[string]Row, len(e.Rows))
	for _, row := range e.Rows {
		byName[row.Name] = row
	}
	for _, entry := range entries {
		if entry.Status != policy.Pending {
			continue
		}
		row := byName[entry.Name]
		if same := e.byKey[api.Shape(entry.Operation.Key())]; len(same) == 1 && !entry.Ambiguous {
			row = same[0]
		}
		entry.LastSafety = e.safety(row)
	}
}

func (e *Earlier) safety(row Row) *catalog.Safety {
	if row.Status != policy.Exposed {
		return row.Facts.LastSafety
	}
	var file snapshot.Tool
	if snapshot.Read(e.folder, path.Join(snapshot.ToolsDir, row.Name+".json"), &file) != nil {
		return &catalog.Safety{Effect: row.Effect, Risks: row.Risks, Consequential: row.Consequential, Idempotency: row.Idempotency}
	}
	return &file.Plan.Safety
}

// storedFiles reads each file of a surface once. One that is lost or damaged is empty, and so vouches for no argument.
type storedFiles struct {
	folder fs.FS
	read   map[string]value.Object
}

func (f storedFiles) get(dir, name string) value.Object {
	name = path.Join(dir, name+".json")
	if _, known := f.read[name]; !known {
		text, _ := fs.ReadFile(f.folder, name)
		content, _ := value.Decode(text)
		f.read[name], _ = content.(value.Object)
	}
	return f.read[name]
}

// toolTakes reports whether a tool has an argument or a field at a path, which is in the API's own names.
func (f storedFiles) toolTakes(tool, field string) bool {
	file := f.get(snapshot.ToolsDir, tool)
	arguments, _ := member(file, "plan", "arguments").([]any)
	return slices.ContainsFunc(arguments, func(argument any) bool {
		name, _ := member(argument, "name").(string)
		schema := member(argument, "strict")
		if schema == nil {
			schema = member(file, "listed", "inputSchema", "properties", name)
		}
		if member(argument, "in") == string(catalog.InBody) {
			return f.holds(schema, field, nil)
		}
		if wire, renamed := member(argument, "wire").(string); renamed {
			name = wire
		}
		inner, isInside := strings.CutPrefix(field, name+".")
		// A caller can put nothing into an argument that is fixed or hidden, which has no schema.
		return field == name || isInside && (schema == nil || f.holds(schema, inner, nil))
	})
}

// holds looks for a field through references, lists and unions. Entered has the references on the way here, which ends a cycle.
func (f storedFiles) holds(schema any, field string, entered []string) bool {
	if schema == nil {
		return false
	}
	if ref, ok := member(schema, "$ref").(string); ok && !slices.Contains(entered, ref) && f.holds(f.get(snapshot.SchemasDir, ref), field, append(entered, ref)) {
		return true
	}
	properties, _ := member(schema, "properties").(value.Object)
	for name, property := range properties {
		if inner, isInside := strings.CutPrefix(field, name+"."); field == name || isInside && f.holds(property, inner, nil) {
			return true
		}
	}
	parts := []any{member(schema, "items")}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		more, _ := member(schema, keyword).([]any)
		parts = append(parts, more...)
	}
	return slices.ContainsFunc(parts, func(part any) bool { return f.holds(part, field, entered) })
}

func member(v any, names ...string) any {
	for _, name := range names {
		object, _ := v.(value.Object)
		v = object[name]
	}
	return v
}
