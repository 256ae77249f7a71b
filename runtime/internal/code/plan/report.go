package plan

import (
	"errors"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// resultsRoom is how many bytes of the steps' results a report carries. Past that, it has only their ids.
const resultsRoom = 4000

// State is what became of a step.
type State string

// The states.
const (
	Done       State = "done"
	Refused    State = "refused"
	Unknown    State = "unknown"
	NotStarted State = "not_started"
	LeftOut    State = "left_out"
)

// Report is what became of every step of a plan.
type Report struct {
	// Complete is set once every step is done or left out.
	Complete bool          `json:"complete"`
	Counts   map[State]int `json:"counts"`
	Steps    []Outcome     `json:"steps"`
	NextStep string        `json:"next_step,omitzero"`

	// started is set once this call has run a step itself.
	started bool
}

// Outcome is what became of one step.
type Outcome struct {
	Step   int          `json:"step"`
	State  State        `json:"state"`
	ID     string       `json:"id,omitzero"`
	Result catalog.JSON `json:"result,omitzero"`
	Error  *fault.Error `json:"error,omitzero"`

	// reveals is set if the result has a secret that is shown only now.
	reveals bool
}

func newReport(steps int) *Report {
	return &Report{Counts: map[State]int{}, Steps: make([]Outcome, 0, steps)}
}

// add reports whether the plan stops at the step.
func (r *Report) add(tool *toolset.Tool, step Step, got result.Result, err error) (stops bool) {
	o := Outcome{Step: len(r.Steps) + 1}
	switch {
	case err == nil:
		args, _ := toolset.DecodeArguments([]byte(step.Arguments)) // it has run with them
		o.State, o.Result, o.reveals = Done, catalog.JSON(got.AsJSON()), tool.Safety.Reveal != nil && !got.Replayed
		o.ID, r.started = got.ID(tool.Tool, args, ""), r.started || !got.Replayed
	case errors.Is(err, errLeftOut):
		o.State = LeftOut
	case errors.Is(err, errNotStarted):
		o.State = NotStarted
	case fault.From(err).Code == fault.OutcomeUnknown:
		o.State, o.Error = Unknown, fault.From(err).Then("")
	default:
		o.State, o.Error = Refused, fault.From(err).Then("")
	}
	r.Steps = append(r.Steps, o)
	r.Counts[o.State]++
	return o.State != Done && o.State != LeftOut
}

func (r *Report) finish() *Report {
	size := 0
	for _, o := range r.Steps {
		size += len(o.Result)
	}
	for i := range r.Steps {
		if size > resultsRoom && !r.Steps[i].reveals {
			r.Steps[i].Result = ""
		}
	}
	const noNewPlan = " Never put a step that is done or unknown in a new plan."
	switch {
	case r.Counts[Unknown] > 0:
		r.NextStep = "Tell the user that a step's outcome is unknown, and check it with a read. Repeating this call is safe: it goes on once that outcome is known." + noNewPlan
	case r.Counts[Refused] > 0:
		r.NextStep = "The plan stopped at a refused step, which changed nothing. Tell the user. Repeat this call to try it again, or make a new plan of what remains." + noNewPlan
	case r.Counts[NotStarted] > 0:
		r.NextStep = "The plan is not finished. Repeat this call unchanged to go on."
	default:
		r.Complete = true
	}
	return r
}
