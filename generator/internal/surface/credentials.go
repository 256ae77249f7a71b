package surface

import (
	"maps"
	"regexp"
	"slices"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/scheme"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var credentialName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// supplyCredentials takes the body fields that carry the API's own credentials away from callers.
func (s *builder) supplyCredentials(e *Entry) {
	if e.Tool.Request == nil || len(e.Operation.Bodies) == 0 {
		return
	}
	body := e.Operation.Bodies[0]
	var misfits []string
	for i := range e.Tool.Args {
		arg := &e.Tool.Args[i]
		if arg.In != catalog.InField || arg.Fixed != "" {
			continue
		}
		name := s.credentialOf(e, arg)
		if name == "" {
			continue
		}
		arg.Credential, arg.Fixed = name, catalog.JSON(value.AppendString(nil, "credentials."+name))
		if e.Tool.Constraint != "" && misfit(e.Args[i], arg) != "" {
			misfits = append(misfits, arg.WireName())
		}
	}
	if misfits != nil { // the body is checked while it still holds the placeholders
		checked := withAnyValue(body.Schema.Without(slices.Concat(body.Omit, misfits)), misfits)
		e.Tool.Constraint, e.checked = schema.Strict(checked), append(e.checked, checked)
	}
}

// withAnyValue gives a fresh copy of a body, and each of its variants, fields that take any value.
func withAnyValue(body *schema.Schema, names []string) *schema.Schema {
	for _, part := range append([]*schema.Schema{body}, body.AnyOf...) {
		for _, name := range names {
			part.Properties = append(part.Properties, schema.Property{Name: name, Schema: new(schema.Schema)})
		}
	}
	return body
}

// credentialOf names the scheme whose credential a field carries, if any. An override wins over the document.
func (s *builder) credentialOf(e *Entry, arg *catalog.Arg) string {
	for _, o := range slices.Backward(e.overrides) {
		name, stated := o.Credentials[arg.WireName()]
		if !stated {
			continue
		}
		if name == config.NoCredential {
			return ""
		}
		backend := s.backend(e.Tool.Request.Backend)
		switch at := scheme.Index(backend, name); {
		case at < 0 && !credentialName.MatchString(name):
			s.problems.Add(o.At("credentials"), "%q cannot name a credential; write a security scheme's name, a new name of letters, digits and _, or none", name)
		case at < 0:
			backend.Schemes = append(backend.Schemes, catalog.Scheme{Name: name, Auth: catalog.AuthKey, In: catalog.InField, Wire: arg.WireName()})
		case backend.Schemes[at].Auth == catalog.AuthBasic:
			s.problems.Add(o.At("credentials"), "%s is a user and a password, which one field cannot carry; give the field's credential a new name", name)
		}
		e.Tool.Request.Security = api.Alongside(e.Tool.Request.Security, []string{name})
		return name
	}
	return e.Operation.Bodies[0].Credentials[arg.WireName()]
}

func credentialFields(o *config.Override) (names []config.Text) {
	for _, name := range slices.Sorted(maps.Keys(o.Credentials)) {
		names = append(names, config.Text{Value: name, Pos: o.At("credentials")})
	}
	return names
}
