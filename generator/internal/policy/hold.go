package policy

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/infer"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Reviewed is an operation as it was when it was last a tool.
type Reviewed struct {
	Overruled Finding
	// Took reports whether it had an argument, given as a path such as plan.price.
	Took func(argument string) bool
}

// History finds an operation as it was reviewed, or nil.
type History func(*api.Operation) *Reviewed

// holdNewRisk makes an operation pending if its rule overrules a risk that came with a new argument.
// The rule was written for the operation as it was. Inference runs twice, so that a mere
// upgrade of mcpgen, which may see more in the same arguments, takes no tool away.
func (d *Decision) holdNewRisk(now infer.Operation, last *Reviewed) {
	if last == nil || !exceeds(d.Proposal, d.allowing(last.Overruled)) {
		return
	}
	known, gained := []string{}, []string(nil)
	for _, field := range now.Fields {
		if d.accepts(field) || last.Took(field) {
			known = append(known, field)
		} else {
			gained = append(gained, field)
		}
	}
	inferWith := func(fields ...string) infer.Proposal {
		then := now
		then.Fields = slices.Concat(known, fields)
		return infer.Propose(then)
	}
	before := inferWith()
	allowed := d.allowing(last.Overruled, Finding{before.Effect, before.Risks})
	if !exceeds(d.Proposal, allowed) {
		return
	}
	d.RiskyArguments = slices.DeleteFunc(slices.Clone(gained), func(field string) bool { return !exceeds(inferWith(field), allowed) })
	if len(d.RiskyArguments) == 0 { // they are risky only together
		d.RiskyArguments = gained
	}
	d.ReviewedArguments = slices.DeleteFunc(known, func(field string) bool { return !last.Took(field) })
	d.postpone(d.Safety, "it has gained "+strings.Join(d.RiskyArguments, ", ")+" since it was reviewed")
}

// allowing is the operation's safety, raised by the findings.
func (d *Decision) allowing(findings ...Finding) *catalog.Safety {
	s := d.Safety
	for _, f := range findings {
		s.Risks = slices.Concat(s.Risks, f.Risks)
		if f.Effect.Exceeds(s.Effect) {
			s.Effect = f.Effect
		}
	}
	return &s
}

// accepts reports whether the rule calls an argument harmless, or one that holds it.
func (d *Decision) accepts(argument string) bool {
	return d.Rule != nil && slices.ContainsFunc(d.Rule.AcceptArguments, func(accepted string) bool {
		return argument == accepted || strings.HasPrefix(argument, accepted+".")
	})
}
