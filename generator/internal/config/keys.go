package config

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Key is one key of a mapping in the file.
type Key struct {
	Name, Doc string
	Required  bool
	// Enum lists the allowed values, if they are fixed.
	Enum []string
	Type reflect.Type

	index []int
}

// Keys lists the keys of one of the file's mappings. This package's structs
// describe theirs in tags, and catalogKeys describes those of the catalog's.
func Keys(t reflect.Type) (keys []Key) {
	for _, key := range catalogKeys[t] {
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == key.Name {
				key.Type, key.index = field.Type, field.Index
			}
		}
		keys = append(keys, key)
	}
	for field := range t.Fields() {
		if field.Anonymous {
			for _, key := range Keys(field.Type) {
				key.index = slices.Concat(field.Index, key.index)
				keys = append(keys, key)
			}
		} else if name, option, _ := strings.Cut(field.Tag.Get("yaml"), ","); name != "" {
			keys = append(keys, Key{
				Name: name, Doc: field.Tag.Get("doc"), Required: option == "required",
				Enum: strings.Fields(field.Tag.Get("enum")), Type: field.Type, index: field.Index,
			})
		}
	}
	return keys
}

// catalogKeys has the parts of the catalog that the file fills in directly, each field under its JSON name.
var catalogKeys = map[reflect.Type][]Key{
	reflect.TypeFor[catalog.AccountRule](): {
		{Name: "fields", Required: true, Doc: "The names that hold an account's id. The first that an operation takes is filled in."},
		{Name: "pattern", Doc: "What such an id matches."},
		{Name: "shared", Doc: "Further ids, which an unbound connection may use."},
	},
	reflect.TypeFor[catalog.Record](): {
		{Name: "type", Required: true, Doc: "What one is called."},
		{Name: "list", Doc: "The tool that lists them."},
		{Name: "items", Doc: "The path of the items in its result."},
		{Name: "cursor", Doc: "The path of the next page's cursor in its result."},
		{Name: "after", Doc: "The argument that takes that cursor."},
		{Name: "titles", Doc: "The paths to take a title from, best first."},
		{Name: "get", Doc: "The tool that fetches one by its one path argument."},
		{Name: "prefixes", Doc: "How their ids start."},
		{Name: "url", Doc: "Where a person can see one. It may hold {id}."},
	},
	reflect.TypeFor[catalog.OAuth](): {
		{Name: "authorize_url", Required: true, Doc: "The API's authorization endpoint."},
		{Name: "token_url", Required: true, Doc: "The API's token endpoint."},
		{Name: "userinfo_url", Required: true, Doc: "Where a token's user is read, as sub and name."},
		{Name: "scopes", Doc: "The scopes that are always asked for."},
		{Name: "tool_scopes", Doc: "Also asks for the scopes of the granted profile's tools."},
		{Name: "ungrantable", Doc: "Scopes that are never asked for."},
		{Name: "principal", Doc: "What a signed-in user counts as."},
		{Name: "profile", Enum: strings.Fields("read_only standard admin"), Doc: "The most that a user can grant, unless the operator sets server.profile."},
	},
	reflect.TypeFor[catalog.Tier](): {
		{Name: "up_to", Doc: "Fits a call whose amount, as the rule's limit counts it, is at most this. It is in the API's own unit."},
		{Name: "currency", Doc: "Fits only this currency."},
		{Name: "with", Doc: "Fits a call that gives any of these paths."},
		{Name: "only", Doc: "Fits a call that gives no arguments but these, its path's and its account."},
		{Name: "approver", Required: true, Enum: strings.Fields("unattended requester second refused"), Doc: "Who approves the calls that fit."},
		{Name: "group", Doc: "With approver: second, the group that the second person must belong to."},
	},
	reflect.TypeFor[catalog.Cap](): {
		{Name: "group", Doc: "The members of this group share the cap."},
		{Name: "server", Doc: "All callers share the cap. Without this or group, each user has a cap of their own."},
		{Name: "principal", Doc: "Fits only this principal."},
		{Name: "currency", Doc: "Fits only this currency."},
		{Name: "per_call", Doc: "The most for one call."},
		{Name: "per_day", Doc: "The most in any 24 hours."},
	},
	reflect.TypeFor[catalog.Defaults](): {
		{Name: "transport", Enum: strings.Fields("stdio http"), Doc: "Default: stdio."},
		{Name: "port", Doc: "Default: 8080."},
		{Name: "profile", Enum: strings.Fields("read_only standard admin"), Doc: "Default: admin."},
		{Name: "timeout_seconds", Doc: "Default: 30."},
		{Name: "toolset", Doc: "full (the default), dynamic, code (main.go must pass code.Enable), or one of toolsets."},
		{Name: "no_retries", Doc: "Never repeats a request, not even a read."},
		{Name: "api_key_env", Doc: "A further variable that the backend's credential is read from."},
		{Name: "whole_results", Doc: "Results are never cut, and reads take no mcp_fields or mcp_skip."},
		{Name: "passthrough_pattern", Doc: "The shape of the keys that bearer_passthrough forwards."},
	},
	reflect.TypeFor[catalog.Redaction](): {
		{Name: "fields", Doc: "Further field names to redact, in any case or spelling style."},
		{Name: "keep", Doc: "Field names that are not secret in this API."},
		{Name: "prefixes", Doc: "How the API's own keys start, such as sk_. They are redacted wherever they occur."},
	},
}
