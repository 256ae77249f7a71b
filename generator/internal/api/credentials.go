package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// findCredentialFields finds the body fields that repeat a key of the operation's security.
// The name alone proves nothing: a client_id may be a customer's, and a secret a webhook's.
func (r *reader) findCredentialFields() {
	withBody, withPair, managed := 0, 0, false
	for _, op := range r.doc.Operations {
		managed = managed || slices.ContainsFunc(op.Params, func(p Param) bool { return p.Wire.In == catalog.InPath && r.keyNamed(op, p.Wire.Name) != nil })
		if len(op.Bodies) == 0 {
			continue
		}
		withBody++
		if len(r.fieldsNamedAsKeys(op, op.Bodies[0])) > 1 {
			withPair++
		}
	}
	signsInWithPair := withPair >= 3 && 2*withPair > withBody && !managed
	for _, op := range r.doc.Operations {
		for _, body := range op.Bodies {
			fields := r.fieldsNamedAsKeys(op, body)
			body.Credentials = map[string]string{}
			for _, p := range fields {
				key := r.keyNamed(op, p.Name)
				if signsInWithPair && len(fields) > 1 || standsInFor(p.Schema, key) {
					body.Credentials[p.Name] = key.Name
				}
			}
		}
	}
}

func (r *reader) fieldsNamedAsKeys(op *Operation, body *Body) (fields []schema.Property) {
	for _, p := range cmp.Or(body.Schema.Record(), new(schema.Schema)).Properties {
		if r.keyNamed(op, p.Name) != nil && p.Schema.MayBe("string") && !p.Schema.Flat().ReadOnly {
			fields = append(fields, p)
		}
	}
	return fields
}

// keyNamed returns the operation's key that has this name: as a scheme, on the wire, or there after a vendor's word.
func (r *reader) keyNamed(op *Operation, name string) *catalog.Scheme {
	for i, s := range r.doc.Schemes {
		if s.Auth != catalog.AuthKey {
			continue
		}
		_, bare, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(s.Wire), "x-"), "-")
		names := []string{s.Name, s.Wire, strings.TrimPrefix(strings.ToLower(s.Wire), "x-")}
		if bare != "" && bare != "id" {
			names = append(names, bare)
		}
		same := func(other string) bool { return spell.Fold(other) == spell.Fold(name) }
		if slices.ContainsFunc(names, same) && slices.Contains(slices.Concat(op.Security...), s.Name) {
			return &r.doc.Schemes[i]
		}
	}
	return nil
}

// standsInFor reports whether a field's description offers the key's header as another place for the same value.
func standsInFor(field *schema.Schema, key *catalog.Scheme) bool {
	text := strings.NewReplacer("`", "", `"`, "", "'", "").Replace(strings.ToLower(field.Flat().Description))
	header := strings.ToLower(key.Wire)
	names := strings.Contains(text, header+" header") || strings.Contains(text, "header "+header)
	return names && !negation().MatchString(field.Flat().Description)
}
