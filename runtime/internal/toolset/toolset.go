// Package toolset is the stage that authorises a call: it knows a server's tools, and which of them each caller may use.
package toolset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// Tool is a catalog tool with its code.
type Tool struct {
	*catalog.Tool
	hook.Set

	// Builtin marks a tool of the runtime. It is no operation: no profile hides it, no search finds it, and its result is never cut.
	Builtin bool
	// Toolset, if set, is the only toolset that has the tool.
	Toolset string
	// Listed, if set, says how the tool is listed beside a caller's operations. It returns nil to leave it out.
	Listed func(caller *call.Caller, operations []*catalog.Tool) *catalog.Tool
	// Forward, if set, turns a call of this tool into a call of another.
	Forward func(*call.Caller, value.Object) (Target, error)
	// Structured sends the result as structured content too, as an output schema does.
	Structured bool
}

// Target is the tool that a call is for.
type Target struct {
	*Tool
	// Given are the caller's arguments.
	Given value.Object
	// Through is the tool that forwarded the call, if one did.
	Through string
	// ForwardedKey is an idempotency key that was forwarded to a tool that takes none.
	ForwardedKey string
}

// Directory is a server's tools. Once they are all added, it is safe for concurrent use.
type Directory struct {
	toolsets []catalog.Toolset
	tools    []*Tool
	byName   map[string]*Tool
	// defined has the toolsets that list exactly some built-in tools.
	defined map[string][]string
	lists   sync.Map
}

// New returns the directory of a server's own tools.
func New(s *call.Server) *Directory {
	d := &Directory{toolsets: s.Catalog.Toolsets, defined: map[string][]string{}, byName: make(map[string]*Tool, len(s.Catalog.Tools))}
	for _, t := range s.Catalog.Tools {
		d.put(&Tool{Tool: t, Set: s.Code(t.Name)})
	}
	return d
}

// Add adds a built-in tool.
func (d *Directory) Add(t *Tool) error {
	if d.byName[t.Name] != nil {
		return fmt.Errorf("the name %q belongs to a built-in tool; give yours another", t.Name)
	}
	t.Builtin = true
	d.put(t)
	return nil
}

// Define adds a toolset that lists these built-in tools and no others. Its callers may still use every operation.
func (d *Directory) Define(toolset string, tools ...string) { d.defined[toolset] = tools }

// Defines reports whether Define has added the toolset.
func (d *Directory) Defines(toolset string) bool { return d.defined[toolset] != nil }

func (d *Directory) put(t *Tool) {
	d.tools = append(d.tools, t)
	d.byName[t.Name] = t
	for _, alias := range t.Aliases {
		d.byName[alias] = t
	}
}

// Get returns the tool of that name or alias, whoever may use it, or nil.
func (d *Directory) Get(name string) *Tool { return d.byName[name] }

// May reports whether the caller can call the tool.
func (d *Directory) May(c *call.Caller, t *Tool) bool {
	if t.Builtin {
		return t.Toolset == "" || t.Toolset == c.Toolset || slices.Contains(d.defined[c.Toolset], t.Name)
	}
	for _, set := range d.toolsets {
		if set.Name == c.Toolset && !slices.Contains(set.Groups, t.Group) {
			return false
		}
	}
	return c.Profile.Includes(t.Safety.Profile()) &&
		(len(t.Principals) == 0 || slices.Contains(t.Principals, c.Principal)) &&
		(len(t.Scopes) == 0 || slices.ContainsFunc(t.Scopes, func(needed []string) bool { return holds(c.Scopes, needed) }))
}

func holds(granted, needed []string) bool {
	return len(granted) == 0 || slices.Contains(granted, "*") ||
		!slices.ContainsFunc(needed, func(scope string) bool { return !slices.Contains(granted, scope) })
}

// Operations lists, by name, the tools that the caller may use, apart from the built-in ones.
func (d *Directory) Operations(caller *call.Caller) (operations []*catalog.Tool) {
	for _, t := range d.tools {
		if !t.Builtin && d.May(caller, t) {
			operations = append(operations, t.Tool)
		}
	}
	slices.SortFunc(operations, func(a, b *catalog.Tool) int { return strings.Compare(a.Name, b.Name) })
	return operations
}

// Find returns the tool of that name or alias, or an error for a caller who may not use it.
func (d *Directory) Find(caller *call.Caller, name string) (*Tool, error) {
	t := d.byName[name]
	if t != nil && d.May(caller, t) {
		return t, nil
	}
	if t != nil && !t.Builtin {
		wider := *caller
		wider.Profile = t.Safety.Profile()
		if d.May(&wider, t) {
			return nil, fault.New(fault.ToolNotFound, "%s needs the %s profile, and this connection has %s", name, wider.Profile, caller.Profile).
				Then("Do not look for another way. Tell the user that this needs a connection with that profile.")
		}
	}
	var names []string
	for _, t := range d.Operations(caller) {
		names = append(names, t.Name)
	}
	return nil, fault.New(fault.ToolNotFound, "there is no tool %q for this connection%s", spell.Clip(name, 100), spell.Hint(name, slices.Values(names)))
}

// Authorise returns the tool that a call is for, with its arguments read.
// If the tool was found, the target has it even with an error.
func (d *Directory) Authorise(caller *call.Caller, name string, arguments []byte) (target Target, err error) {
	if target.Tool, err = d.Find(caller, name); err != nil {
		return target, err
	}
	if target.Given, err = DecodeArguments(arguments); err != nil {
		return target, err
	}
	if target.Forward == nil {
		return target, nil
	}
	forwarded, err := target.Forward(caller, target.Given)
	forwarded.Tool = cmp.Or(forwarded.Tool, target.Tool)
	return forwarded, err
}

// DecodeArguments reads a call's arguments.
func DecodeArguments(text []byte) (value.Object, error) {
	if len(text) == 0 || string(text) == "null" {
		return value.Object{}, nil
	}
	if value.TooMany(text) {
		return nil, fault.Invalid("the arguments hold more than %d values; send fewer in each call", value.MaxValues)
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
