package surface

import (
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// bodyNeeds names the arguments of a body that may be left out, and those that it needs once it is sent.
// Clients refuse conditions at the root of a schema, so the listing says this in words.
type bodyNeeds struct{ fields, required []string }

// settleOptionalBody handles a body that is not marked required and yet cannot be empty. Where
// money is at stake, or the server itself fills in a field, the body becomes required.
func (e *Entry) settleOptionalBody() (needs bodyNeeds) {
	t := e.Tool
	if t.Request == nil || t.Request.Body == nil || t.Request.Body.Always || t.Constraint == "" {
		return needs
	}
	body := e.Operation.Bodies[0].Schema
	record := body.Record()
	always := e.Safety.Has(catalog.RiskMoneyMovement, catalog.RiskFinancial) || e.Safety.Limit != nil
	for _, arg := range t.Args {
		required := arg.In == catalog.InField && record.Requires(arg.WireName())
		switch {
		case arg.In != catalog.InField && arg.In != catalog.InRest:
		case arg.Fixed == catalog.Omitted && required: // the project has chosen to send no body
			return bodyNeeds{}
		case arg.Fixed != "":
			always = always || arg.Fixed != catalog.Omitted
		case required:
			needs.fields, needs.required = append(needs.fields, arg.Name), append(needs.required, arg.Name)
		default:
			needs.fields = append(needs.fields, arg.Name)
		}
	}
	mayBeEmpty := slices.ContainsFunc(body.Variants(), func(v *schema.Schema) bool { return len(v.Required) == 0 })
	if !always || mayBeEmpty {
		return needs
	}
	t.Request.Body.Always = true
	for _, name := range needs.required {
		t.Arg(name).Required = true
	}
	return bodyNeeds{}
}

// conditional is false where nothing can be given without what is required.
func (n bodyNeeds) conditional() bool { return len(n.required) > 0 && len(n.fields) > 1 }

// annotate returns an argument's schema, with a note if the body needs the argument.
func (n bodyNeeds) annotate(name string, s *schema.Schema) *schema.Schema {
	if !n.conditional() || !slices.Contains(n.required, name) {
		return s
	}
	others := slices.DeleteFunc(slices.Clone(n.fields), func(field string) bool { return field == name })
	if len(others) > maxNamed {
		return s.Prefaced("Required once any body field is given.")
	}
	return s.Prefaced("Required if " + strings.Join(others, " or ") + " is given.")
}

// maxNamed is how many other fields a note lists.
const maxNamed = 4

// summary is the same for the tool's description.
func (n bodyNeeds) summary() string {
	if !n.conditional() {
		return ""
	}
	return "Required once any body field is given: " + spell.Clip(strings.Join(n.required, ", "), 200) + "."
}
