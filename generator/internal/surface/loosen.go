package surface

import (
	"cmp"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// trialArguments are those that an operation's tool would have.
func trialArguments(op *api.Operation) []catalog.Arg {
	trial := Entry{Decision: &policy.Decision{Operation: op.Clone()}, Tool: &catalog.Tool{}}
	trial.addArguments()
	return trial.Tool.Args
}

// addCorrectedArguments first applies the overrides that say where the document is wrong.
func (s *builder) addCorrectedArguments(e *Entry) {
	var loose, segments []config.Text
	for _, o := range e.overrides {
		loose, segments = append(loose, o.Loose...), append(segments, o.Segments...)
	}
	if loose == nil && segments == nil {
		e.addArguments()
		return
	}
	for _, arg := range trialArguments(e.Operation) {
		if mention(loose, &arg) != nil {
			loosen(e.Operation, &arg)
		}
	}
	e.addArguments()
	for i := range e.Tool.Args {
		arg := &e.Tool.Args[i]
		if mention(loose, arg) != nil {
			arg.Loose, arg.Required = true, arg.In == catalog.InPath
			if arg.Segments != "" {
				arg.Segments = api.AnySegments
			}
		}
		if name := mention(segments, arg); name != nil && arg.In == catalog.InPath {
			arg.Segments = cmp.Or(arg.Segments, api.AnySegments)
		} else if name != nil && !slices.ContainsFunc(e.Tool.Args, func(a catalog.Arg) bool { return a.In == catalog.InPath && a.WireName() == name.Value }) {
			s.problems.Add(name.Pos, "%s is not in the path of %s; remove it from segments", name.Value, e.Operation.Key())
		}
	}
}

// mention finds the name that means an argument, as the tool or the API spells it.
func mention(names []config.Text, arg *catalog.Arg) *config.Text {
	for i, name := range names {
		if name.Value == arg.Name || name.Value == arg.Wire {
			return &names[i]
		}
	}
	return nil
}

// loosen changes the schema behind an argument. The operation is the entry's own, but its bodies are shared.
func loosen(op *api.Operation, arg *catalog.Arg) {
	switch arg.In {
	case catalog.InField:
		op.Bodies[0] = new(*op.Bodies[0])
		op.Bodies[0].Schema = op.Bodies[0].Schema.WithLoose(arg.WireName())
	case catalog.InBody:
		op.Bodies[0] = new(*op.Bodies[0])
		op.Bodies[0].Schema = op.Bodies[0].Schema.Loosened()
	default:
		for i, p := range op.Params {
			if p.Wire.In == arg.In && p.Wire.Name == arg.WireName() {
				op.Params[i].Schema = p.Schema.Loosened()
			}
		}
	}
}
