package call

import (
	"context"
	"fmt"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

// maxNesting stops a hook that calls its own tool.
const maxNesting = 16

// authorise finds the tool, and reads the arguments.
func (in *invocation) authorise() (err error) {
	depth := 0
	for outer := in.parent; outer != nil; outer = outer.parent {
		if depth++; depth > maxNesting {
			return fmt.Errorf("calls are nested more than %d deep", maxNesting)
		}
	}
	if err := in.find(); err != nil {
		return err
	}
	if in.given == nil {
		if in.given, err = decodeArguments(in.Arguments); err != nil {
			return err
		}
	}
	if in.pipeline.server.builtin[in.Name] && (in.Name == catalog.ReadTool || in.Name == catalog.WriteTool) {
		return in.forward()
	}
	return nil
}

func (in *invocation) find() error {
	_, err := in.pipeline.Tool(in.caller, in.Name)
	if err == nil {
		in.tool = in.pipeline.tools[in.Name]
	}
	return err
}

// forward turns a call of the dynamic toolset into a call of the tool that it names.
func (in *invocation) forward() (err error) {
	in.through = in.Name
	name, _ := in.given["name"].(string)
	if name == "" {
		return fault.Invalid("$.name: is required: an operation's name, from %s", catalog.SearchTool)
	}
	if in.Name = name; in.pipeline.server.builtin[name] {
		return fault.Invalid("$.name: %s is a tool of its own; call it directly", name)
	}
	if err := in.find(); err != nil {
		return err
	}
	if right := Through(in.tool.Tool); right != in.through {
		return fault.Invalid("$.name: call %s with %s", name, right)
	}
	inner, isObject := in.given["arguments"].(value.Object)
	if !isObject {
		text, isText := in.given["arguments"].(string)
		if !isText {
			text = string(value.Append(nil, in.given["arguments"]))
		}
		if inner, err = decodeArguments([]byte(text)); err != nil {
			return err
		}
	}
	// A key is a promise to run once, so a write that takes none is held to it all the same.
	if key, _ := in.given[catalog.KeyArg].(string); key != "" && !in.tool.Safety.Keyed() && !in.tool.Safety.ReadOnly() {
		if in.key = key; in.pipeline.options.Ledger == nil {
			return fault.Invalid("$.%s: this server keeps no keys, so each call runs; leave it out", catalog.KeyArg)
		}
	}
	// Control arguments may stand beside the operation's own, and those that it has no use for are dropped.
	wanted := map[string]bool{catalog.KeyArg: in.tool.Safety.Keyed(), catalog.TokenArg: in.tool.Safety.Consequential, catalog.IntentArg: in.tool.Intent, catalog.IntentIDArg: in.tool.Intent}
	for _, name := range value.Names(in.given) {
		switch use, isControl := wanted[name]; {
		case use && in.given[name] != nil:
			inner[name] = in.given[name]
		case !isControl && name != "name" && name != "arguments":
			return fault.Invalid("$.%s: unknown argument; the operation's own go inside \"arguments\"", name)
		}
	}
	in.given = inner
	return nil
}

// Through names the tool of the dynamic toolset through which t is called.
func Through(t *catalog.Tool) string {
	if t.Safety.ReadOnly() {
		return catalog.ReadTool
	}
	return catalog.WriteTool
}

func decodeArguments(text []byte) (value.Object, error) {
	if len(text) == 0 || string(text) == "null" {
		return value.Object{}, nil
	}
	decoded, err := value.Decode(text)
	if err != nil {
		return nil, fault.Invalid("the arguments cannot be read: %v", err)
	}
	args, ok := decoded.(value.Object)
	if !ok {
		return nil, fault.Invalid("the arguments must be a JSON object")
	}
	return args, nil
}

func (in *invocation) validate() (err error) {
	in.args = in.given
	if err := in.check(); err != nil {
		return err
	}
	in.args, err = in.pipeline.schemas.WithDefaults(in.tool.Tool, in.args)
	return err
}

// compose runs the Before hook and builds the request, for a preview too, so
// that it never promises what its confirmation would refuse.
func (in *invocation) compose(ctx context.Context) (err error) {
	if in.tool.before != nil {
		edited, err := in.tool.before(in.attach(ctx), in.args)
		if err != nil {
			return err
		}
		in.args = edited
		if err := in.check(); err != nil {
			return fmt.Errorf("the Before hook left invalid arguments: %s", fault.From(err).Message)
		}
	}
	if in.tool.run != nil {
		return nil
	}
	if in.tool.Request == nil {
		return fault.New(fault.Internal, "%s is a Go function, so only the compiled server can run it", in.tool.Name)
	}
	in.request, err = wire.Build(in.tool.Tool, in.args)
	return err
}

func (in *invocation) check() error {
	problems, err := in.pipeline.schemas.Arguments(in.tool.Tool, in.args)
	if problems != nil {
		return fault.Invalid("%s", problems)
	}
	if err != nil {
		return err
	}
	return in.checkAccounts()
}
