package surface

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const maxArgument = 64

func (e *Entry) add(arg catalog.Arg, s *schema.Schema) {
	e.Tool.Args, e.Args = append(e.Tool.Args, arg), append(e.Args, s)
}

// addArguments makes the parameters and the body's properties one flat list.
func (e *Entry) addArguments() {
	op := e.Operation
	op.DropParams("it carries "+catalog.KeyArg, e.isKeyHeader)
	for _, p := range op.Params {
		arg := p.Wire
		arg.Fixed = p.Fixed
		if p.Hidden {
			arg.Fixed = cmp.Or(p.Fixed, catalog.Omitted)
		}
		if style := op.Document.Source.QueryArrays; style != "" && arg.In == catalog.InQuery && arg.Style != catalog.StyleJSON {
			if p.Schema.MayBe("array") || style == catalog.StyleBrackets && p.Schema.MayBe("object") {
				arg.Style = style
			}
		}
		e.add(simplified(arg, p.Schema), p.Schema)
	}
	if len(op.Bodies) > 0 {
		e.addBody(op.Bodies[0])
	}
	e.nameArguments()
}

// simplified drops a style that makes no difference to a single value.
func simplified(arg catalog.Arg, s *schema.Schema) catalog.Arg {
	if !s.MayBe("array") && !s.MayBe("object") {
		arg.Explode = false
		if !slices.Contains([]catalog.Style{catalog.StyleJSON, catalog.StyleLabel, catalog.StyleMatrix}, arg.Style) {
			arg.Style = ""
		}
	}
	return arg
}

func (e *Entry) addBody(body *api.Body) {
	op, flat, record := e.Operation, body.Schema.Flat(), body.Schema.Record()
	plan := body.Plan()
	safeMethod := op.Method == http.MethodGet || op.Method == http.MethodHead
	// "properties: {}" is how documents say that there is nothing to send.
	empty := record == nil && flat.Is("object") && flat.AnyOf == nil && !flat.Open() && (flat.Properties != nil || flat.Additional != nil)
	if empty && flat.Additional == nil && (body.Encoding == catalog.EncodingJSON || body.Encoding == catalog.EncodingYAML) && !safeMethod && op.Contract == nil {
		empty = false // unless it is JSON or YAML that anything may go in
	}
	switch {
	case empty && body.Encoding != catalog.EncodingJSON, empty && safeMethod:
		return
	case empty:
		plan.Always = true
	case record == nil:
		e.add(catalog.Arg{Name: "body", In: catalog.InBody, Required: body.Required && (!flat.Is("object") || flat.Properties == nil)}, body.Schema)
		plan.Always = body.Required && flat.Is("object")
	default:
		needed := e.addFields(body, record)
		whole := flat.AnyOf != nil || flat.Conditions != nil || flat.Limits != nil
		if whole || needed && !body.Required {
			checked := body.Schema
			if body.Omit != nil {
				checked = checked.Without(body.Omit)
			}
			e.Tool.Constraint, e.checked = schema.Strict(checked), append(e.checked, checked)
		}
		// Many APIs that call a JSON body optional still fail without one.
		plan.Always = body.Required || !needed && !whole && body.Encoding == catalog.EncodingJSON && !safeMethod && op.Method != http.MethodDelete
	}
	if e.Tool.Request != nil {
		e.Tool.Request.Body = plan
	}
}

// addFields reports whether the body requires any of its fields.
func (e *Entry) addFields(body *api.Body, record *schema.Schema) (needed bool) {
	properties := slices.Clone(record.Properties)
	for _, name := range record.Required {
		if record.Property(name) == nil {
			properties = append(properties, schema.Property{Name: name, Schema: new(schema.Schema)})
		}
	}
	for _, p := range properties {
		flat := p.Schema.Flat()
		if slices.Contains(body.Omit, p.Name) {
			e.Operation.Notes = append(e.Operation.Notes, "the field "+p.Name+" is not an argument: it is a credential")
			continue
		}
		if flat.ReadOnly || flat.Never && !flat.Nullable {
			continue
		}
		arg := catalog.Arg{Name: p.Name, In: catalog.InField, Required: body.Required && record.Requires(p.Name), Fixed: flat.Fixed}
		needed = needed || record.Requires(p.Name)
		if body.Encoding == catalog.EncodingForm || body.Encoding == catalog.EncodingMultipart {
			arg.Style = body.Parts[p.Name].Style
		}
		if body.Encoding == catalog.EncodingMultipart {
			arg.MediaType, arg.File = body.Parts[p.Name].MediaType, p.Schema.IsFile()
		}
		e.add(simplified(arg, p.Schema), p.Schema)
	}
	if record.Open() {
		rest := &schema.Schema{Types: []string{"object"}, Description: "Further fields of the body, beside those that have an argument."}
		if record.Conditions == nil {
			rest.Additional = record.Additional
		}
		e.add(catalog.Arg{Name: "additional_properties", In: catalog.InRest}, rest)
	}
	return needed
}

var signs = strings.NewReplacer("<=", "_lte", ">=", "_gte", "<", "_lt", ">", "_gt", "!", "_not")

func portableKey(name string) string {
	return naming.Shorten(cmp.Or(naming.Portable(signs.Replace(name), "_.-", "_"), "value"), maxArgument)
}

var precedence = []catalog.In{catalog.InField, catalog.InBody, catalog.InPath, catalog.InQuery, catalog.InHeader, catalog.InCookie, catalog.InRest}

// nameArguments gives each argument a key that clients accept. Where two want
// one, the body keeps it, else the path, and the other gains its place.
func (e *Entry) nameArguments() {
	var order []*catalog.Arg
	for i := range e.Tool.Args {
		order = append(order, &e.Tool.Args[i])
	}
	rank := func(a *catalog.Arg) int {
		if portableKey(a.Name) != a.Name {
			return len(precedence) + slices.Index(precedence, a.In)
		}
		return slices.Index(precedence, a.In)
	}
	slices.SortStableFunc(order, func(a, b *catalog.Arg) int { return rank(a) - rank(b) })
	taken := naming.Set{catalog.TokenArg: true}
	for _, arg := range order {
		name := portableKey(arg.Name)
		if taken[name] {
			name = naming.Shorten(name+"__"+string(arg.In), maxArgument-2)
		}
		name = taken.Take(name)
		if name != arg.Name {
			arg.Name, arg.Wire = name, arg.Name
		}
	}
}
