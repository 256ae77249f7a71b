package surface

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/handwritten"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Dir is the folder of the surface files within the output.
const Dir = "surface"

// Row is one operation in the index, and in the output of "mcpgen tools".
type Row struct {
	Operation     string              `json:"operation"`
	Name          string              `json:"name"`
	Status        policy.Status       `json:"status"`
	Effect        catalog.Effect      `json:"effect"`
	Risks         []catalog.Risk      `json:"risks"`
	Consequential bool                `json:"consequential"`
	Idempotency   catalog.Idempotency `json:"idempotency"`
	Reason        string              `json:"reason"`
	// Facts are not in the index, but in a file beside it.
	Facts Facts `json:"-"`
}

// Rows lists every operation.
func (s *Surface) Rows() []Row {
	rows := make([]Row, len(s.Entries))
	for i, e := range s.Entries {
		rows[i] = Row{e.Operation.Key(), e.Name, e.Status, e.Safety.Effect, e.Safety.Risks, e.Safety.Consequential, e.Safety.Idempotency, e.Reason, e.facts()}
	}
	return rows
}

// IndexHeader names the cells of a row.
var IndexHeader = []string{"operation", "tool", "status", "effect", "risks", "gate", "key", "reason"}

// Cells returns the row as text, each cell on one line.
func (r Row) Cells() []string {
	var risks []string
	for _, risk := range r.Risks {
		risks = append(risks, string(risk))
	}
	gate := "-"
	if r.Consequential {
		gate = "confirm"
	}
	cells := []string{r.Operation, r.Name, string(r.Status), string(r.Effect), strings.Join(risks, ","), gate, string(r.Idempotency), r.Reason}
	for i, cell := range cells {
		cells[i] = cmp.Or(spell.Visible(strings.Join(strings.Fields(cell), " ")), "-")
	}
	return cells
}

func readIndex(surface fs.FS) (rows []Row, err error) {
	text, err := fs.ReadFile(surface, snapshot.IndexFile)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(cells) != len(IndexHeader) || cells[0] == IndexHeader[0] {
			continue
		}
		row := Row{cells[0], cells[1], policy.Status(cells[2]), catalog.Effect(cells[3]), nil, cells[5] == "confirm", catalog.Idempotency(cells[6]), cells[7], Facts{}}
		for risk := range strings.SplitSeq(cells[4], ",") {
			if risk != "-" {
				row.Risks = append(row.Risks, catalog.Risk(risk))
			}
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// Files returns the content of the surface folder, by path within it.
func (s *Surface) Files() (map[string][]byte, error) {
	index := strings.Join(IndexHeader, "\t") + "\n"
	var lines []string
	rows := s.Rows()
	for _, row := range rows {
		lines = append(lines, strings.Join(row.Cells(), "\t")+"\n")
	}
	files := map[string][]byte{snapshot.IndexFile: []byte(index + strings.Join(lines, ""))}
	var failure error
	put := func(name string, content any) {
		var err error
		files[name], err = snapshot.Marshal(content)
		failure = cmp.Or(failure, err)
	}
	put(snapshot.ServerFile, snapshot.Server{Format: snapshot.Version, Server: s.Catalog})
	put(snapshot.DecisionsFile, s.decisions(rows))
	var reached []*schema.Schema
	var names []string
	for _, e := range s.Tools() {
		file := snapshot.Of(e.Tool)
		file.Example, file.Notes = e.Example, e.Operation.Notes
		if result := e.Result(); result != nil {
			file.Result = schema.Strict(result)
		}
		put(path.Join(snapshot.ToolsDir, e.Name+".json"), file)
		reached = append(append(reached, e.checked...), e.Result())
		names = append(names, e.Name)
	}
	for _, definition := range schema.Definitions(reached...) {
		put(path.Join(snapshot.SchemasDir, definition.Name+".json"), definition.Schema)
	}
	for _, g := range s.Catalog.Guides {
		files[snapshot.GuideFile(g.Name)] = []byte(g.Text)
	}
	code, err := handwritten.Scan(s.config, names)
	if len(code) > 0 {
		files[snapshot.CodeFile] = handwritten.Format(code)
	}
	return files, cmp.Or(failure, err)
}
