package surface

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// sampleKeys span the characters of the keys that the server sends.
var sampleKeys = []catalog.JSON{catalog.KeyPlaceholder, `"ffffffff-ffff-4fff-bfff-ffffffffffff"`}

// keyMisfit says why a schema refuses the server's keys, if it does.
func keyMisfit(name string, s *schema.Schema) string {
	unbounded := func(v *schema.Schema) bool {
		return v.Is("string") && v.Pattern == "" && v.Limits == nil && v.Enum == nil
	}
	if slices.ContainsFunc(s.Variants(), unbounded) {
		return ""
	}
	for _, key := range sampleKeys {
		if wrong := misfit(s, &catalog.Arg{Name: name, Fixed: key}); wrong != "" {
			return wrong
		}
	}
	return ""
}

func (e *Entry) isKeyHeader(p api.Param) bool {
	return e.Safety.Keyed() && p.Wire.In == catalog.InHeader && strings.EqualFold(p.Wire.Name, cmp.Or(e.Safety.KeyHeader, "Idempotency-Key"))
}

func (s *builder) checkKeyHeader(e *Entry) {
	i := slices.IndexFunc(e.Operation.Params, e.isKeyHeader)
	if i < 0 {
		return
	}
	header := e.Operation.Params[i]
	if wrong := keyMisfit(header.Wire.Name, header.Schema); wrong != "" {
		s.Findings.Add(e.Operation.Pos, "the key header of %s cannot hold the 36-character UUID that the server sends (%s); "+
			"name another key_header in its rule, or correct the schema, in an overlay if the document is not yours", e.Operation.Key(), wrong)
	}
}

// supplyKey takes the field that carries the key away from callers, who then give the control argument.
func (s *builder) supplyKey(e *Entry) {
	field, found := policy.KeyField(e.Rule, e.Operation, e.Safety.Effect)
	i := slices.IndexFunc(e.Tool.Args, func(arg catalog.Arg) bool { return arg.In == field.In && arg.WireName() == field.Name })
	if !found || i < 0 || e.Tool.Args[i].Fixed != "" || !e.Safety.Keyed() {
		return
	}
	if wrong := keyMisfit(field.Name, field.Schema); wrong != "" {
		s.Findings.Add(e.Operation.Pos, "the key field of %s cannot hold the 36-character UUID that the server sends (%s); "+
			"leave it to callers with key_field: %s in its rule, or correct the schema in an overlay", e.Operation.Key(), wrong, config.NoKeyField)
		return
	}
	e.Tool.Args[i].Key, e.Tool.Args[i].Fixed = true, catalog.KeyPlaceholder
}

// linkKeyField reports a key_field that carries nothing, as a retry would then run again.
func (l linker) linkKeyField(rule *config.Rule, tools []*Entry) {
	if rule.KeyField == "" || rule.KeyField == config.NoKeyField {
		return
	}
	for _, e := range tools {
		if _, found := policy.KeyField(rule, e.Operation, e.Safety.Effect); !found {
			l.problems.Add(rule.At("key_field"), "%s is not a write with the body field or query parameter %q; correct the name, or give the operation a rule of its own",
				e.Operation.Key(), rule.KeyField)
		}
	}
}
