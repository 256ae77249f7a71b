package surface

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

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
}

func (e *Entry) facts() Facts {
	facts := Facts{Broken: e.Broken}
	if e.Overruled {
		facts.Overruled = policy.Finding{Effect: e.Proposal.Effect, Risks: e.Proposal.Risks}
	}
	return facts
}

// decisionsFile holds the facts of those rows that have any.
type decisionsFile struct {
	Operations []storedFacts `json:"operations"`
}

type storedFacts struct {
	Operation string `json:"operation"`
	Tool      string `json:"tool"`
	Facts
}

func decisionsOf(rows []Row) (file decisionsFile) {
	for _, row := range rows {
		if !reflect.ValueOf(row.Facts).IsZero() {
			cells := row.Cells() // as the index spells them
			file.Operations = append(file.Operations, storedFacts{cells[0], cells[1], row.Facts})
		}
	}
	return file
}

// readFacts adds to the rows of an index what is stored beside it.
func readFacts(surface fs.FS, rows []Row) error {
	var file decisionsFile
	err := snapshot.Read(surface, snapshot.DecisionsFile, &file)
	if errors.Is(err, fs.ErrNotExist) {
		migrateReasons(rows)
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; restore it from version control", err)
	}
	stored := map[[2]string]Facts{}
	for _, s := range file.Operations {
		stored[[2]string{s.Operation, s.Tool}] = s.Facts
	}
	for i, row := range rows {
		rows[i].Facts = stored[[2]string{row.Operation, row.Name}]
	}
	return nil
}

// migrateReasons recovers the facts of a surface from the first release, which stored them only in these words.
func migrateReasons(rows []Row) {
	const overrules = "; overrules the inferred "
	for i, row := range rows {
		facts := &rows[i].Facts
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
