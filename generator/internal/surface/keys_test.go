package surface_test

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestTheServerSuppliesAKeyField(t *testing.T) {
	const square = "{required: [idempotency_key], properties: {idempotency_key: {type: string, maxLength: 45}}}"
	for name, c := range map[string]struct {
		paths, rule, field string
		idempotency        catalog.Idempotency
	}{
		"required":               {pay("", square), "", "idempotency_key", catalog.IdempotencyRequired},
		"required and confirmed": {pay("", square), "consequential: true", "idempotency_key", catalog.IdempotencySupported},
		"optional":               {pay("", "{properties: {IdempotenceKey: {type: [string, 'null']}}}"), "", "IdempotenceKey", catalog.IdempotencySupported},
		"in the query":           {pay("parameters: [{name: idempotencyKey, in: query, schema: {type: string}}],", "{}"), "", "idempotencyKey", catalog.IdempotencySupported},
		"named":                  {pay("", "{properties: {nonce: {type: string}}}"), "key_field: nonce", "nonce", catalog.IdempotencySupported},
		"declined":               {pay("", square), "key_field: none", "", catalog.IdempotencyNone},
		"a flag":                 {pay("", "{properties: {idempotent: {type: boolean}}}"), "", "", catalog.IdempotencyNone},
		"of an earlier call":     {strings.Replace(pay("", square), "/pay", "/cancelByIdempotencyKey", 1), "", "", catalog.IdempotencyNone},
	} {
		t.Run(name, func(t *testing.T) {
			tool := entry(t, mustLoad(t, c.paths, payRule(c.rule)), "pay").Tool
			field := ""
			for _, arg := range tool.Args {
				if arg.Key && arg.Fixed == catalog.KeyPlaceholder {
					field += arg.WireName()
				}
			}
			if field != c.field || tool.Safety.Idempotency != c.idempotency {
				t.Errorf("got the field %q and %s, want %q and %s", field, tool.Safety.Idempotency, c.field, c.idempotency)
			}
			if listing := string(tool.AppendListing(nil)); field != "" && strings.Count(listing, `"idempotency_key":{`) != 1 {
				t.Errorf("want the control argument once in %s", listing)
			}
		})
	}
}

func TestAKeyFieldMustExist(t *testing.T) {
	_, err := load(t, pay("", "{properties: {nonce: {type: string}}}"), payRule("key_field: once"))
	wantError(t, err, "mcpgen.yaml:5:38", `"once"`)
}

func TestAKeyThatCannotBeSentIsAFinding(t *testing.T) {
	for bounds, fits := range map[string]bool{
		"maxLength: 36": true, "pattern: '^[a-f0-9-]+$'": true, "format: uuid": true,
		"maxLength: 32": false, "minLength: 40": false, "pattern: '^[0-9-]+$'": false, "pattern: '^\\w+$'": false,
	} {
		s := "{type: string, " + bounds + "}"
		for _, paths := range []string{
			pay("parameters: [{name: Idempotency-Key, in: header, schema: "+s+"}],", "{}"),
			pay("", "{properties: {idempotency_key: "+s+"}}"),
		} {
			err := mustLoad(t, paths, payRule("consequential: true")).Findings().Err()
			if !fits {
				wantError(t, err, "api.yaml:6:5", "cannot hold the 36-character UUID")
			} else if err != nil {
				t.Errorf("%s: %v", bounds, err)
			}
		}
	}
}
