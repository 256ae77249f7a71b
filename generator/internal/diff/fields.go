package diff

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// A judge classifies a change from one JSON value to another. A zero value is
// nil, as the files leave it out. No class means that other code reports it.
type judge func(was, is any) Class

// fields has a judge for each member of a file, by path. That of an object
// decides only when the whole of it comes or goes. The items of a list whose
// path ends in [] are matched by name.
type fields map[string]judge

var (
	safety     = always(Safety)
	breaking   = always(Breaking)
	compatible = always(Addition)
	wording    = always(Wording)
	elsewhere  = always("")
	// A guard protects, a restriction also refuses calls, and a permit lifts a guard.
	guard       = presence(Addition, Safety, Safety)
	restriction = presence(Breaking, Safety, Safety)
	permit      = presence(Safety, Safety, Addition)
	feature     = presence(Addition, Breaking, Breaking)
)

var serverFields = fields{
	"name": breaking, "version": wording, "title": elsewhere, "instructions": elsewhere,

	"defaults.transport": breaking, "defaults.port": breaking, "defaults.toolset": breaking,
	"defaults.profile":         ordered(append(slices.Clone(catalog.Profiles), ""), Safety, Breaking),
	"defaults.timeout_seconds": compatible, "defaults.no_retries": compatible, "defaults.whole_results": compatible,
	"defaults.api_key_env": safety, "defaults.passthrough_pattern": safety,

	"backends[]": safety, "backends[].name": safety, "backends[].url": safety,
	"backends[].schemes[]": safety, "backends[].schemes[].name": safety, "backends[].schemes[].auth": safety,
	"backends[].schemes[].in": safety, "backends[].schemes[].wire": safety, "backends[].schemes[].token_url": safety,
	"backends[].schemes[].prefix": safety, "backends[].schemes[].password_url": safety, "backends[].schemes[].refresh_url": safety,
	"backends[].headers[]": safety, "backends[].headers[].name": safety, "backends[].headers[].value": safety,
	"call_headers[]": safety, "call_headers[].name": safety, "call_headers[].value": safety, "intent_header": safety,
	"intent_payload": safety,

	"redaction.fields": set(Addition, Safety), "redaction.prefixes": set(Addition, Safety), "redaction.keep": set(Safety, Addition),
	"account": restriction, "account.fields": set(Breaking, Safety), "account.pattern": safety, "account.shared": set(Safety, Breaking),
	"other_routes": elsewhere,
	"principals":   safety, "public_list": permit, "list_meta": compatible, "check_tool": compatible, "synonyms": wording,
	"toolsets[]": feature, "toolsets[].name": breaking, "toolsets[].groups": set(Addition, Breaking),

	"guides[]": feature, "guides[].name": breaking, "guides[].title": elsewhere, "guides[].description": elsewhere, "guides[].tools": wording,

	"builtins.status": feature, "builtins.status.pending": elsewhere, "builtins.status.api_version": wording,
	"builtins.status.document_sha256": wording, "builtins.status.result": breaking, "builtins.feedback": feature,
	"builtins.records[]": feature, "builtins.records[].type": breaking, "builtins.records[].list": feature,
	"builtins.records[].get": feature, "builtins.records[].prefixes": set(Addition, Breaking), "builtins.records[].url": safety,
	"builtins.records[].items": compatible, "builtins.records[].cursor": compatible, "builtins.records[].after": compatible,
	"builtins.records[].titles": wording,

	"oauth": safety, "oauth.authorize_url": safety, "oauth.token_url": safety, "oauth.userinfo_url": safety,
	"oauth.scopes": set(Safety, Breaking), "oauth.tool_scopes": presence(Safety, Safety, Breaking),
	"oauth.ungrantable": set(Breaking, Safety), "oauth.principal": safety, "oauth.profile": safety,
}

var toolFields = fields{
	"name": elsewhere, "title": elsewhere, "description": elsewhere, "constraint": elsewhere, "arguments": elsewhere,
	"aliases": set(Addition, Breaking), "group": compatible, "complete": breaking,

	"safety.effect": effect, "safety.risks": risks, "safety.consequential": restriction, "safety.idempotency": idempotency,
	"safety.key_header": safety, "safety.replays": permit, "safety.reveal": set(Safety, Breaking),
	"safety.person_only": restriction, "safety.waiver": permit,
	"safety.model_may_confirm": permit, "safety.summary": safety, "safety.replay_minutes": safety, "safety.same_action": safety,
	"safety.tiers": elsewhere, "safety.money": elsewhere, "safety.profile": elsewhere,
	"safety.lookup": guard, "safety.lookup.tool": safety, "safety.lookup.arguments": safety, "safety.lookup.fields": set(Addition, Safety),
	"safety.limit": restriction, "safety.limit.name": safety, "safety.limit.amount": safety, "safety.limit.currency": safety,
	"safety.limit.caps": caps, "safety.limit.calls_per_day": ceiling, "safety.limit.more_amounts": set(Breaking, Safety),

	"request": safety, "request.method": safety, "request.path": route, "request.backend": safety, "request.server": safety,
	"request.security": safety, "request.accept": breaking, "request.file": safety,
	"request.body": compatible, "request.body.media_type": compatible, "request.body.encoding": compatible, "request.body.always": compatible,
	"request.body.xml": compatible,

	"request.reply_headers": set(Addition, Breaking), "request.redirects": set(Safety, Breaking),

	"resumable": feature, "paging": presence(Addition, Addition, Breaking), "paging.style": compatible, "paging.argument": compatible,
	"paging.before": compatible, "paging.items": compatible, "paging.next": compatible, "paging.more": compatible,
	"paging.total": compatible, "paging.pages": compatible, "paging.size": compatible, "paging.first": compatible,

	"output": breaking, "output.unwrap": breaking, "output.schema": elsewhere, "output.strict": elsewhere,

	"secrets": set(Addition, Safety), "not_secrets": set(Safety, Addition), "scopes": safety, "principals": audience,
	"account": restriction, "account_paths": set(Breaking, Safety), "owners": set(Addition, Safety), "owner_lookups": guard,
	"intent": feature, "narrowable": feature, "pinned": feature, "meta": guard,
}

var argumentFields = fields{
	"name": elsewhere, "required": elsewhere, "fixed": elsewhere, "schema": elsewhere, "strict": elsewhere,
	"in": compatible, "wire": compatible, "style": compatible, "explode": compatible, "key": guard, "credential": safety, "media_type": compatible,
	// Reserved characters let a value reach into the rest of the URL.
	"allow_reserved": presence(Safety, Safety, Breaking),
	"segments":       presence(Safety, Safety, Breaking),
	"loose":          presence(Safety, Safety, Breaking),
	"file":           breaking,
}

// compare reports the differences at and under a path. The label is the path with the items' names.
func (f fields) compare(path, label string, was, is any, report func(Edit)) {
	decide, known := f[path]
	switch {
	case value.Equal(was, is):
	case f[path+"[]"] != nil:
		before, after := byName(was), byName(is)
		for _, name := range keys(before, after) {
			f.compare(path+"[]", join(label, name), before[name], after[name], report)
		}
	case f.hasMembers(path) && (!known || was != nil && is != nil):
		for _, name := range keys(object(was), object(is)) {
			f.compare(join(path, name), join(label, name), object(was)[name], object(is)[name], report)
		}
	case !known:
		report(Edit{Class: Safety, Path: label, What: describe(was, is) + " (unknown to this mcpgen)"})
	case decide(was, is) != "":
		report(Edit{Class: decide(was, is), Path: label, What: describe(was, is)})
	}
}

func (f fields) hasMembers(path string) bool {
	for other := range f {
		if path == "" || strings.HasPrefix(other, path+".") {
			return true
		}
	}
	return false
}

func byName(items any) value.Object {
	named := value.Object{}
	for _, item := range list(items) {
		name := cmp.Or(text(object(item)["name"]), text(object(item)["type"]), "default")
		for named[name] != nil {
			name += "'"
		}
		named[name] = item
	}
	return named
}

func describe(was, is any) string {
	var parts []string
	if lost := without(showEach(was), showEach(is)); len(lost) > 0 {
		parts = append(parts, "lost "+strings.Join(lost, ", "))
	}
	if gained := without(showEach(is), showEach(was)); len(gained) > 0 {
		parts = append(parts, "gained "+strings.Join(gained, ", "))
	}
	switch {
	case parts != nil:
		return strings.Join(parts, " and ")
	case was == true && (is == nil || is == false):
		return "turned off"
	case is == true && (was == nil || was == false):
		return "turned on"
	}
	return fmt.Sprintf("%s → %s", show(was), show(is))
}

func always(class Class) judge { return func(_, _ any) Class { return class } }

func presence(added, changed, removed Class) judge {
	return func(was, is any) Class {
		switch {
		case was == nil || was == false:
			return added
		case is == nil || is == false:
			return removed
		}
		return changed
	}
}

// set takes the graver class when a list both gains and loses.
func set(gained, lost Class) judge {
	return func(was, is any) Class {
		gains, loses := len(without(showEach(is), showEach(was))) > 0, len(without(showEach(was), showEach(is))) > 0
		for _, class := range Classes {
			if gains && class == gained || loses && class == lost {
				return class
			}
		}
		return Wording
	}
}

func ordered[T ~string](scale []T, up, down Class) judge {
	return func(was, is any) Class {
		return either(slices.Index(scale, T(text(is))) > slices.Index(scale, T(text(was))), up, down)
	}
}

func effect(was, is any) Class {
	return either(text(was) == string(catalog.EffectRead) && text(is) == string(catalog.EffectWrite), Breaking, Safety)
}

func risks(was, is any) Class {
	differing := append(without(showEach(was), showEach(is)), without(showEach(is), append(showEach(was), string(catalog.RiskPublication)))...)
	return either(len(differing) > 0, Safety, Addition)
}

func idempotency(was, is any) Class {
	return ordered(catalog.Idempotencies, either(text(is) == string(catalog.IdempotencyRequired), Breaking, Addition), Safety)(was, is)
}

// route knows that a placeholder's name does not change where a request goes.
func route(was, is any) Class {
	return either(api.Shape(text(was)) == api.Shape(text(is)), Wording, Safety)
}

// audience judges a list in which nothing means everyone.
func audience(was, is any) Class {
	if was == nil || is == nil {
		return restriction(was, is)
	}
	return set(Safety, Breaking)(was, is)
}

// ceiling judges an upper bound in which nothing means no bound.
func ceiling(was, is any) Class {
	if was == nil || is == nil {
		return restriction(was, is)
	}
	return either(order(was, is) > 0, Breaking, Safety)
}

// caps calls a change a tightening only if each cap keeps its conditions and none rises. Their order matters.
func caps(was, is any) Class {
	sharers := func(c any) string { return show(object(c)["group"]) + show(object(c)["server"]) }
	compared := list(is)
	// Once every caller meets a cap, those for further sharers only add ceilings. Until then, they let more callers in.
	if slices.ContainsFunc(list(was), func(c any) bool { return object(c)["group"] == nil }) {
		compared = slices.DeleteFunc(slices.Clone(compared), func(c any) bool {
			return !slices.ContainsFunc(list(was), func(old any) bool { return sharers(old) == sharers(c) })
		})
	}
	noLooser := was == nil || slices.EqualFunc(list(was), compared, func(a, b any) bool {
		return !slices.ContainsFunc(keys(object(a), object(b)), func(name string) bool {
			x, y := object(a)[name], object(b)[name]
			return !value.Equal(x, y) && (!strings.HasPrefix(name, "per_") || ceiling(x, y) == Safety)
		})
	})
	return either(noLooser, Breaking, Safety)
}

// order compares two decimals exactly. It is 0 if either is not one.
func order(a, b any) int {
	x, okX := new(big.Rat).SetString(show(a))
	y, okY := new(big.Rat).SetString(show(b))
	if !okX || !okY {
		return 0
	}
	return x.Cmp(y)
}
