package builtins

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/typescript"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// declarer writes JSON schemas as TypeScript, within its bounds.
type declarer struct {
	depth, values, prose int
	// cut is set once something has been left out.
	cut bool
}

func inBrief() *declarer { return &declarer{depth: 2, values: 16, prose: 240} }

func inFull() *declarer {
	return &declarer{depth: math.MaxInt, values: math.MaxInt, prose: math.MaxInt}
}

// scriptName is how a script calls a tool.
func scriptName(t *catalog.Tool) string {
	if t.Safety.ReadOnly() {
		return typescript.Access("api", t.Name)
	}
	return typescript.Access("plan", t.Name)
}

// scriptNames has the way through all pages too, if there is one.
func scriptNames(t *catalog.Tool) string {
	if t.Paging != nil && t.Safety.ReadOnly() {
		return scriptName(t) + " or " + scriptName(t) + ".all"
	}
	return scriptName(t)
}

// declare returns a tool's declaration, and the arguments of which there is more to say.
func declare(t *catalog.Tool, view catalog.View) (declaration string, summarised []string) {
	lines := []string{"type Args = {"}
	for _, arg := range t.Args {
		if arg.Fixed != "" {
			continue
		}
		d := inBrief()
		lines = append(lines, "  "+d.member(arg.Name, arg.Required && (!view.Bound || arg.Name != t.Account), decoded(arg.Schema), 0))
		if d.cut || arg.Detail != "" {
			summarised = append(summarised, arg.Name)
		}
	}
	lines = append(lines, "}", "type Result = "+resultType(t))
	if !t.Safety.ReadOnly() {
		lines = append(lines, scriptName(t)+"(args: Args): Result // Sends nothing. Only an id of the result can be used, in a later step.")
		return strings.Join(lines, "\n"), summarised
	}
	lines = append(lines, scriptName(t)+"(args: Args): Promise<Result>")
	if t.Paging != nil {
		lines = append(lines, scriptName(t)+".all(args: Args) // For \"for await\": each item of the result's list, from every page.")
	}
	return strings.Join(lines, "\n"), summarised
}

// declareArgument says all that is known of one argument.
func declareArgument(arg *catalog.Arg) string {
	return inFull().member(arg.Name, arg.Required, decoded(cmp.Or(arg.Detail, arg.Schema)), 0)
}

func resultType(t *catalog.Tool) string {
	switch {
	case t.Returns != nil:
		return t.Returns.String()
	case t.Promises():
		return inBrief().of(decoded(t.Output.Schema), 0)
	}
	return typescript.Unknown
}

func decoded(schema catalog.JSON) any {
	v, _ := value.Decode([]byte(schema)) // one that is not JSON declares nothing
	return v
}

func (d *declarer) member(name string, required bool, schema any, level int) string {
	s, _ := schema.(value.Object)
	description, _ := s["description"].(string)
	room := d.prose / (level + 1)
	d.cut = d.cut || len(description) > room
	notes := []string{spell.Clip(description, room)}
	for _, keyword := range []string{"format", "minimum", "maximum", "default"} {
		if v, stated := s[keyword]; stated {
			notes = append(notes, "@"+keyword, spell.Clip(string(value.Append(nil, v)), room))
		}
	}
	return strings.TrimSpace(typescript.Member(name, required, d.of(s, level)) + " " + typescript.Comment(strings.Join(notes, " ")))
}

func (d *declarer) of(schema any, level int) string {
	s, _ := schema.(value.Object)
	if values, isEnum := s["enum"].([]any); isEnum {
		d.cut = d.cut || len(values) > d.values
		return typescript.Enum(values, d.values)
	}
	if constant, isConstant := s["const"]; isConstant {
		return typescript.Enum([]any{constant}, 1)
	}
	var types []string
	for _, variant := range append(value.At(s, "anyOf"), value.At(s, "oneOf")...) {
		types = append(types, d.of(variant, level))
	}
	if types != nil && s["properties"] == nil {
		return typescript.Union(types)
	}
	types = nil
	for _, kind := range value.At(s, "type") {
		switch name, _ := kind.(string); name {
		case "object":
			types = append(types, d.object(s, level))
		case "array":
			types = append(types, typescript.List(d.of(s["items"], level)))
		default:
			types = append(types, typescript.Primitive(name))
		}
	}
	return typescript.Union(types)
}

func (d *declarer) object(s value.Object, level int) string {
	properties, _ := s["properties"].(value.Object)
	rest, isMap := s["additionalProperties"].(value.Object)
	if len(properties) == 0 && !isMap {
		return "object"
	}
	if level == d.depth {
		d.cut = true
		return "object"
	}
	var members []string
	required := value.At(s, "required")
	for _, name := range value.Names(properties) {
		members = append(members, d.member(name, slices.Contains(required, any(name)), properties[name], level+1))
	}
	if isMap {
		members = append(members, "[key: string]: "+d.of(rest, level+1))
	}
	return typescript.Object(members)
}
