package builtins

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/search"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/guides"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// maxTitle keeps the list of tools small, whatever the API calls itself.
const maxTitle = 60

// operation is a tool as search and describe show it.
type operation struct {
	Name        string       `json:"name"`
	Summary     string       `json:"summary"`
	Method      string       `json:"method,omitzero"`
	Path        string       `json:"path,omitzero"`
	ReadOnly    bool         `json:"read_only"`
	Destructive bool         `json:"destructive"`
	CallWith    string       `json:"call_with"`
	Description string       `json:"description,omitzero"`
	InputSchema catalog.JSON `json:"input_schema,omitzero"`
	// Declaration takes the schema's place in the code toolset.
	Declaration string `json:"declaration,omitzero"`
	// IDsFrom names, by argument, the read that lists the ids which it takes.
	IDsFrom map[string]string `json:"ids_from,omitempty"`
	// Summarised names the arguments of which describe_operation can say more.
	Summarised []string `json:"summarised_arguments,omitempty"`
}

// scripts reports whether the caller has the code toolset, rather than a project's own of that name.
func (f finder) scripts(caller *call.Caller) bool {
	return caller.Toolset == catalog.CodeToolset && f.Tools.Defines(caller.Toolset)
}

func (f finder) outline(t *catalog.Tool, caller *call.Caller) operation {
	o := operation{
		Name: t.Name, Summary: cmp.Or(t.Title, spell.Clip(t.Description, 100)),
		ReadOnly: t.Safety.ReadOnly(), Destructive: t.Safety.Implied().Consequential, CallWith: forwarderOf(t),
		IDsFrom: f.idsFrom(caller, t),
	}
	if f.scripts(caller) {
		o.CallWith = scriptNames(t)
	}
	if t.Request != nil {
		o.Method, o.Path = t.Request.Method, t.Request.Path
	}
	return o
}

func (f finder) detail(t *catalog.Tool, caller *call.Caller) operation {
	o, view, bare := f.outline(t, caller), toolset.View(caller), *t
	if f.scripts(caller) {
		o.Description = t.Description
		o.Declaration, o.Summarised = declare(t, view)
		return o
	}
	bare.Intent = t.Intent && caller.Toolset != catalog.DynamicToolset // the tool that calls it takes those
	o.Description, o.InputSchema = view.Describe(t), catalog.JSON(view.AppendInputSchema(nil, &bare))
	for _, arg := range t.Args {
		if arg.Detail != "" {
			o.Summarised = append(o.Summarised, arg.Name)
		}
	}
	return o
}

var nameArg = catalog.Arg{Name: "name", In: catalog.InField, Required: true, Schema: `{"type":"string","description":"The operation's name."}`}

// finders are the two tools through which the dynamic toolset learns of the others.
func (s Server) finders() []*toolset.Tool {
	library := sync.OnceValue(func() *guides.Library { return guides.New(s.Catalog, s.Tools) })
	f := finder{s, sync.OnceValue(func() *search.Index { return newIndex(s.Catalog, library().All) }), library}
	find := newTool(catalog.Tool{
		Name: catalog.SearchTool, Title: "Search operations", Safety: reads,
		Description: "Finds the operations of " + spell.Clip(cmp.Or(s.Catalog.Title, s.Catalog.Name), maxTitle) + " that fit a task, best first. Start here.",
		Args: []catalog.Arg{
			{Name: "query", In: catalog.InField, Required: true, Schema: `{"type":"string","maxLength":500,"description":"What you want to do, in plain words."}`},
			{Name: "limit", In: catalog.InField, Schema: `{"type":"integer","minimum":1,"maximum":25,"default":10}`},
		},
	}, f.search)
	find.Toolset = catalog.DynamicToolset
	describe := newTool(catalog.Tool{
		Name: catalog.DescribeTool, Title: "Describe an operation", Safety: reads,
		Description: "Gives an operation's description and arguments, or all the nested fields of one argument whose schema was summarised.",
		Args:        []catalog.Arg{nameArg, {Name: "argument", In: catalog.InField, Schema: `{"type":"string","description":"Describe only this argument, in depth."}`}},
	}, f.describe)
	describe.Listed = func(caller *call.Caller, operations []*catalog.Tool) *catalog.Tool {
		if caller.Toolset == catalog.DynamicToolset || s.Tools.Defines(caller.Toolset) {
			return describe.Tool
		}
		if listed := f.withGuideNames(caller, *describe.Tool); listed != nil {
			return listed
		}
		if slices.ContainsFunc(operations, summarised) {
			return describe.Tool
		}
		return nil
	}
	return []*toolset.Tool{find, describe}
}

func summarised(t *catalog.Tool) bool {
	return slices.ContainsFunc(t.Args, func(arg catalog.Arg) bool { return arg.Detail != "" })
}

type finder struct {
	Server
	index  func() *search.Index
	guides func() *guides.Library
}

type describeArgs struct {
	Name     string `json:"name"`
	Argument string `json:"argument"`
}

// describe returns an operation or a guideText.
func (f finder) describe(ctx context.Context, args describeArgs) (any, error) {
	if strings.HasPrefix(args.Name, guides.Scheme) {
		return f.readGuide(call.CallerOf(ctx), args.Name)
	}
	return f.describeOperation(call.CallerOf(ctx), args)
}

func (f finder) describeOperation(caller *call.Caller, args describeArgs) (operation, error) {
	found, err := f.Tools.Find(caller, args.Name)
	if err != nil {
		return operation{}, err
	}
	t := found.Tool
	if args.Argument == "" {
		return f.detail(t, caller), nil
	}
	arg := t.Arg(args.Argument)
	if arg == nil {
		return operation{}, fault.Invalid("$.argument: %s has no such argument", t.Name)
	}
	o := f.outline(t, caller)
	if f.scripts(caller) {
		o.Declaration = declareArgument(arg)
		return o, nil
	}
	one := catalog.Tool{Args: []catalog.Arg{{Name: arg.Name, Required: arg.Required, Schema: cmp.Or(arg.Detail, arg.Schema)}}}
	o.InputSchema = catalog.JSON(catalog.View{}.AppendInputSchema(nil, &one))
	return o, nil
}
