package surface

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/validate"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// triedVariants is how many members of a union are tried in search of a valid sample.
const triedVariants = 4

// samplers is how many are tried: for each variant, with and without optional fields and the document's examples.
const samplers = 4 * triedVariants

func sampler(n int) schema.Sampler {
	return schema.Sampler{Variant: n / 4, Depth: 1 - n%2, Invent: n%4 > 1, Sparse: n/4 == triedVariants-1}
}

// Prove compiles every schema, and returns the surface with a valid example for each
// tool. The catalog stays the same, so serving does not need this, and does not wait for it.
func (s *Surface) Prove() (*Surface, error) {
	proven := *s
	proven.Entries, proven.Warnings = make([]*Entry, len(s.Entries)), slices.Clone(s.Warnings)
	for i, e := range s.Entries {
		proven.Entries[i] = new(*e)
	}
	compiler := validate.NewCompiler(s.Catalog.Definitions)
	var problems problem.List
	for _, e := range proven.Tools() {
		if err := compileAll(compiler, e.Tool); err != nil {
			problems.Add(e.Operation.Pos, "the schemas of %s cannot be enforced (%v); exclude it, or correct them, in an overlay if the document is not yours", e.Operation.Key(), err)
			continue
		}
		if problems.Absorb(e.Operation.Pos, e.useExample(compiler)) || e.Example != nil {
			continue
		}
		if wrong, _, _ := strings.Cut(e.findExample(compiler), "\n"); wrong != "" {
			proven.Warnings.Add(e.Operation.Pos, "no valid arguments were found for %s (%s), so its golden test is skipped; give it an example in an override", e.Name, wrong)
		}
	}
	return &proven, problems.Err()
}

func compileAll(compiler *validate.Compiler, t *catalog.Tool) error {
	schemas := []catalog.JSON{t.Constraint, cmp.Or(t.Output, new(catalog.Output)).Strict}
	for _, arg := range t.Args {
		schemas = append(schemas, cmp.Or(arg.Strict, arg.Schema))
	}
	for _, text := range schemas {
		if text != "" {
			if _, err := compiler.Compile(text); err != nil {
				return err
			}
		}
	}
	return nil
}

func (e *Entry) useExample(compiler *validate.Compiler) error {
	for _, o := range e.overrides {
		if o.Example == nil {
			continue
		}
		args := o.Example.Value().(value.Object)
		for _, arg := range e.Tool.Args {
			if arg.Key { // the document requires it, so a person may well write it
				delete(args, arg.Name)
			}
		}
		if wrong := e.try(compiler, args); wrong != "" {
			return problem.At(o.Example.Pos(), "this example is not valid for %s: %s", e.Name, wrong)
		}
	}
	return nil
}

// findExample makes up valid arguments, or else says what was wrong with the simplest.
func (e *Entry) findExample(compiler *validate.Compiler) (wrong string) {
	// Every argument is given if possible, so that the test records how each is sent.
	all, required := value.Object{}, value.Object{}
	for i, arg := range e.Tool.Args {
		if arg.Fixed != "" || arg.In == catalog.InRest {
			continue
		}
		sample, ok := sampleArgument(compiler, &arg, e.Args[i])
		if ok {
			all[arg.Name] = sample
		}
		if arg.Required {
			required[arg.Name] = sample
		}
	}
	if e.try(compiler, all) == "" {
		return ""
	}
	// The body has rules of its own, so it is sampled as a whole.
	for n := 0; e.Tool.Constraint != "" && n < samplers; n++ {
		body, _ := sampler(n).Sample(e.Operation.Bodies[0].Schema).(value.Object)
		args := maps.Clone(required)
		for _, arg := range e.Tool.Args {
			if sample, ok := body[arg.WireName()]; ok && arg.In == catalog.InField && arg.Fixed == "" {
				args[arg.Name] = sample
			}
		}
		if e.try(compiler, args) == "" {
			return ""
		}
	}
	return e.try(compiler, required)
}

func sampleArgument(compiler *validate.Compiler, arg *catalog.Arg, s *schema.Schema) (sample any, ok bool) {
	// Alone in a tool, the argument meets both its schema and the rules of the wire.
	alone := &catalog.Tool{Args: []catalog.Arg{*arg}, Request: &catalog.Request{Path: "/{" + arg.WireName() + "}"}}
	for n := range samplers {
		sample = sampler(n).Sample(s)
		if _, wrong := attempt(compiler, alone, value.Object{arg.Name: sample}); wrong == "" {
			return sample, true
		}
	}
	return sample, false
}

func attempt(compiler *validate.Compiler, t *catalog.Tool, args value.Object) (request *wire.Request, wrong string) {
	problems, err := compiler.Arguments(t, args)
	if err == nil && problems == nil {
		args, err = compiler.WithDefaults(t, args)
	}
	if err == nil && problems == nil && t.Request != nil {
		request, err = wire.Build(t, args)
	}
	if err != nil {
		return nil, err.Error()
	}
	return request, problems.String()
}

// try makes args the example if they are valid, and otherwise says what is wrong.
func (e *Entry) try(compiler *validate.Compiler, args value.Object) (wrong string) {
	request, wrong := attempt(compiler, e.Tool, args)
	if wrong != "" {
		return wrong
	}
	e.Example = &snapshot.Example{Arguments: catalog.JSON(value.Append(nil, args))}
	if request != nil {
		plan, base := e.Tool.Request, ""
		if strings.HasPrefix(plan.Server, "/") {
			base = strings.TrimRight(plan.Server, "/")
		}
		e.Example.Request = snapshot.Record(plan.Method, base+request.Target, request.Header, request.Body)
	}
	return ""
}

// misfit says what is wrong with an argument's fixed value, if anything.
func misfit(s *schema.Schema, arg *catalog.Arg) string {
	compiled, err := validate.NewCompiler(schema.Definitions(s)).Compile(schema.Strict(s))
	fixed, decodeErr := value.Decode([]byte(arg.Fixed))
	if err := cmp.Or(err, decodeErr); err != nil {
		return fmt.Sprint(err)
	}
	return compiled.Check(arg.Name, fixed).String()
}
