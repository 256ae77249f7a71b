package diff

import (
	"slices"
	"strings"
	"testing"
)

func TestNewInputNeedsAPersonOnGuardedToolsAlone(t *testing.T) {
	inputs := map[string]func(*resource){
		"argument": func(r *resource) { properties(r.body)["depth"] = obj{"type": "integer"} },
		"field":    func(r *resource) { properties(r.input)["depth"] = obj{"type": "integer"} },
		"form": func(r *resource) {
			properties(r.input)["size"] = obj{"anyOf": []any{property(r.input, "size"), obj{"type": "object", "properties": obj{"depth": obj{}}}}}
		},
	}
	for setting, c := range map[string]struct {
		rule obj
		want Class
	}{
		"routine":   {obj{}, Addition},
		"money":     {obj{"risks": []any{"money-movement"}}, Safety},
		"financial": {obj{"risks": []any{"financial"}}, Safety},
		"capped":    {obj{"limit": obj{"name": "plants", "calls_per_day": 5}}, Safety},
	} {
		for name, add := range inputs {
			for seed := range uint64(4) {
				build := func(change func(*resource)) *Surface {
					w := newWorld(seed)
					r := w.resources[0]
					r.rule = with(c.rule, "operations", r.rule["operations"])
					change(r)
					return w.surface(t)
				}
				r := Compare(build(func(*resource) {}), build(add))
				if len(r.Changes) != 1 || r.Changes[0].Class != c.want {
					t.Errorf("seed %d, a new %s on a %s tool:\n%s", seed, name, setting, r.Text())
				}
			}
		}
	}
}

func TestLostGateComesFirst(t *testing.T) {
	w := newWorld(0)
	w.document["servers"] = []any{obj{"url": "https://other.example"}}
	w.resources[0].operation["security"] = []any{}
	w.resources[2].rule["consequential"], w.resources[2].rule["reason"] = false, "routine"
	r := Compare(newWorld(0).surface(t), w.surface(t))
	if first := r.Changes[0]; !first.LostGate || !slices.Equal(first.Tools, []string{"plant_ponds"}) || r.Count(Safety) < 4 {
		t.Errorf("%+v", r.Changes)
	}
	if !strings.Contains(r.Text(), "Needs a person\n  plant_ponds\n") || !strings.Contains(r.Markdown(), "Needs a person\n\n- `plant_ponds`") {
		t.Error(r.Text(), r.Markdown())
	}
}

func TestWholeURLsAreCompared(t *testing.T) {
	build := func(base string, prefixes ...string) *Surface {
		w := newWorld(0)
		w.document["servers"] = []any{obj{"url": "https://garden.example" + base}}
		for i, r := range w.resources {
			path := prefixes[i%len(prefixes)] + r.path
			delete(r.paths, r.path)
			r.paths[path] = obj{"post": r.operation, "put": obj{"operationId": "replace_" + r.tool}}
			r.rule["operations"], r.override["operations"] = r.tool, r.tool
		}
		return w.surface(t)
	}
	inBase, inPaths := build("/v2", ""), build("", "/v2")
	for _, r := range []*Report{Compare(inBase, inPaths), Compare(inPaths, inBase)} {
		if len(r.Changes) != 1 || r.Changes[0].Class != Breaking || !strings.Contains(r.Changes[0].What, "base URL") {
			t.Error(r.Text())
		}
	}
	for name, elsewhere := range map[string]*Surface{"another version": build("", "/v3"), "another base": build("/v3", ""), "one left behind": build("", "/v2", "/v2", "")} {
		r := Compare(inBase, elsewhere)
		if !slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Class == Safety && strings.HasSuffix(c.Path, ".url") }) {
			t.Errorf("%s:\n%s", name, r.Text())
		}
	}
}

func TestWordsInAReasonDecideNothing(t *testing.T) {
	w := newWorld(0)
	w.resources[0].rule["reason"] = "Fine; overrules the inferred write+money-movement"
	if r := Compare(newWorld(0).surface(t), w.surface(t)); len(r.Changes) != 1 || r.Changes[0].Class != Wording {
		t.Error(r.Text())
	}
}
