package builtins

import (
	"slices"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

// forwarders are the two tools through which the dynamic toolset calls the others.
func (s Server) forwarders() []*toolset.Tool {
	read := catalog.Tool{
		Name: catalog.ReadTool, Title: "Call a read operation", Safety: reads, Intent: s.Catalog.IntentHeader != "",
		Description: "Calls an operation that only reads.",
		Args:        []catalog.Arg{nameArg, {Name: "arguments", In: catalog.InField, Schema: `{"type":"object","description":"As the operation's input_schema says."}`}},
	}
	write := read
	write.Name, write.Title, write.Description = catalog.WriteTool, "Call a write operation", "Calls an operation that changes something or needs approval."
	write.Safety = catalog.Safety{Effect: catalog.EffectWrite, Idempotency: catalog.IdempotencySupported}
	return []*toolset.Tool{
		{Tool: &read, Toolset: catalog.DynamicToolset, Forward: forwarder{s, read.Name}.forward},
		{Tool: &write, Toolset: catalog.DynamicToolset, Forward: forwarder{s, write.Name}.forward,
			Listed: func(_ *call.Caller, operations []*catalog.Tool) *catalog.Tool {
				return withSafetyOfAll(write, operations)
			}},
	}
}

// withSafetyOfAll gives the tool that makes any write the safety of them all, for its
// annotations and control arguments. It is nil if there is no write to make.
func withSafetyOfAll(tool catalog.Tool, operations []*catalog.Tool) *catalog.Tool {
	writes := slices.DeleteFunc(slices.Clone(operations), func(t *catalog.Tool) bool { return t.Safety.ReadOnly() })
	if len(writes) == 0 {
		return nil
	}
	for _, write := range writes {
		tool.Safety.Consequential = tool.Safety.Consequential || write.Safety.Consequential
		tool.Safety.Risks = slices.Concat(tool.Safety.Risks, write.Safety.Risks)
	}
	return &tool
}

// forwarderOf names the tool through which the dynamic toolset calls t.
func forwarderOf(t *catalog.Tool) string {
	if t.Safety.ReadOnly() {
		return catalog.ReadTool
	}
	return catalog.WriteTool
}

type forwarder struct {
	Server
	name string
}

// forward turns a call into a call of the operation that it names.
func (f forwarder) forward(caller *call.Caller, given value.Object) (target toolset.Target, err error) {
	name, _ := given["name"].(string)
	if name == "" {
		return target, fault.Invalid("$.name: is required: an operation's name, from %s", catalog.SearchTool)
	}
	if t := f.Tools.Get(name); t != nil && t.Builtin {
		return target, fault.Invalid("$.name: %s is a tool of its own; call it directly", name)
	}
	target.Through = f.name
	if target.Tool, err = f.Tools.Find(caller, name); err != nil {
		return target, err
	}
	if right := forwarderOf(target.Tool.Tool); right != f.name {
		return target, fault.Invalid("$.name: call %s with %s", name, right)
	}
	if target.Given, err = innerArguments(given["arguments"]); err != nil {
		return target, err
	}
	// A key is a promise to run once, so a write that takes none is held to it all the same.
	safety := &target.Safety
	if key, _ := given[catalog.KeyArg].(string); key != "" && !safety.Keyed() && !safety.ReadOnly() {
		if !f.KeepsKeys {
			return target, fault.Invalid("$.%s: this server keeps no keys, so each call runs; leave it out", catalog.KeyArg)
		}
		target.ForwardedKey = key
	}
	// Control arguments may stand beside the operation's own, and those that it has no use for are dropped.
	wanted := map[string]bool{catalog.KeyArg: safety.Keyed(), catalog.TokenArg: safety.Consequential, catalog.IntentArg: target.Intent, catalog.IntentIDArg: target.Intent}
	for _, name := range value.Names(given) {
		switch use, isControl := wanted[name]; {
		case use && given[name] != nil:
			target.Given[name] = given[name]
		case !isControl && name != "name" && name != "arguments":
			return target, fault.Invalid("$.%s: unknown argument; the operation's own go inside \"arguments\"", name)
		}
	}
	return target, nil
}

// innerArguments also takes an object as JSON text, which is how some clients send one.
func innerArguments(v any) (value.Object, error) {
	switch v := v.(type) {
	case value.Object:
		return v, nil
	case string:
		return toolset.DecodeArguments([]byte(v))
	}
	return toolset.DecodeArguments(value.Append(nil, v))
}
