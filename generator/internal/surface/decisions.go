package surface

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Facts are what programs need to know of a decision. A row's reason is for people alone.
type Facts struct {
	// Overruled is what inference sees in a tool whose rule gives it less.
	Overruled policy.Finding `json:"overruled,omitzero"`
	// Broken is set if the operation cannot be read, and no exclusion acknowledges that.
	Broken bool `json:"broken,omitzero"`
	// The rest stands in for the file of a tool that is now pending, until it is reviewed.
	LastSafety *catalog.Safety `json:"last_safety,omitzero"`
	// ReviewedArguments is nil unless new arguments are why it is pending.
	ReviewedArguments []string `json:"reviewed_arguments,omitzero"`
}

func (e *Entry) facts() Facts {
	facts := Facts{Broken: e.Broken, LastSafety: e.LastSafety, ReviewedArguments: e.ReviewedArguments}
	if e.Overruled {
		facts.Overruled = policy.Finding{Effect: e.Proposal.Effect, Risks: e.Proposal.Risks}
	}
	return facts
}

type decisionsFile struct {
	BasePaths []string `json:"base_paths"`
	// Operations has the facts of those rows that have any.
	Operations []storedFacts `json:"operations"`
}

type storedFacts struct {
	Operation string `json:"operation"`
	Tool      string `json:"tool"`
	Facts
}

func (s *Surface) decisions(rows []Row) (file decisionsFile) {
	for _, e := range s.Entries {
		file.BasePaths = append(file.BasePaths, api.BasePath(e.Operation.Document.Server))
	}
	slices.Sort(file.BasePaths)
	file.BasePaths = slices.Compact(file.BasePaths)
	for _, row := range rows {
		if !reflect.ValueOf(row.Facts).IsZero() {
			cells := row.Cells() // as the index spells them
			file.Operations = append(file.Operations, storedFacts{cells[0], cells[1], row.Facts})
		}
	}
	return file
}

// readDecisions adds to the rows of the index what is stored beside it.
func (e *Earlier) readDecisions() error {
	var file decisionsFile
	err := snapshot.Read(e.folder, snapshot.DecisionsFile, &file)
	if errors.Is(err, fs.ErrNotExist) {
		e.migrate()
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; restore it from version control", err)
	}
	stored := map[[2]string]Facts{}
	for _, s := range file.Operations {
		stored[[2]string{s.Operation, s.Tool}] = s.Facts
	}
	for i, row := range e.Rows {
		e.Rows[i].Facts = stored[[2]string{row.Operation, row.Name}]
	}
	e.BasePaths = file.BasePaths
	return nil
}

// migrate recovers the decisions of a surface from the first release, which stored facts only in these words.
func (e *Earlier) migrate() {
	var file snapshot.Server
	_ = snapshot.Read(e.folder, snapshot.ServerFile, &file) // generating mends it, and until then no move is recognised
	for _, backend := range file.Server.Backends {
		e.BasePaths = append(e.BasePaths, api.BasePath(backend.URL))
	}
	const overrules = "; overrules the inferred "
	for i, row := range e.Rows {
		facts := &e.Rows[i].Facts
		facts.Broken = row.Status == policy.Excluded && strings.HasPrefix(row.Reason, "broken: ")
		if at := strings.LastIndex(row.Reason, overrules); at >= 0 && row.Status == policy.Exposed {
			words := strings.Split(row.Reason[at+len(overrules):], "+")
			facts.Overruled.Effect = catalog.Effect(words[0])
			for _, risk := range words[1:] {
				facts.Overruled.Risks = append(facts.Overruled.Risks, catalog.Risk(risk))
			}
		}
	}
}
