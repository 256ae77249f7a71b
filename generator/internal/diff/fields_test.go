package diff

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// paths lists the members of a struct's JSON that the table must know: those without members, and those that can be absent.
func paths(f fields, prefix string, t reflect.Type) (found []string) {
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		path, inner := join(prefix, name), field.Type
		if name == "-" {
			found = append(found, "-"+field.Name)
			continue
		}
		if inner.Kind() == reflect.Slice && f[path+"[]"] != nil {
			path += "[]"
		}
		if inner.Kind() != reflect.Struct {
			found = append(found, path)
		}
		if inner.Kind() == reflect.Pointer || strings.HasSuffix(path, "[]") {
			inner = inner.Elem()
		}
		if inner.Kind() == reflect.Struct {
			found = append(found, paths(f, path, inner)...)
		}
	}
	return found
}

func TestEveryCatalogFieldIsClassified(t *testing.T) {
	// Tools, definitions and the text of guides have files of their own, and the others only serve the search for tools.
	notInFiles := []string{"-Tools", "-Definitions", "-Text", "-Suppliers", "-Terms", "-Returns", "-Detail"}
	for of, table := range map[reflect.Type]fields{
		reflect.TypeFor[catalog.Catalog](): serverFields, reflect.TypeFor[catalog.Tool](): toolFields, reflect.TypeFor[catalog.Arg](): argumentFields,
	} {
		want, have := without(paths(table, "", of), notInFiles), keys(table, nil)
		for _, path := range without(want, have) {
			t.Errorf("%s has %s; give it a class in fields.go", of, path)
		}
		for _, path := range without(have, want) {
			t.Errorf("%s has no %s; remove it from fields.go", of, path)
		}
	}
}

func handMade(t *testing.T, server, plan string) *Surface {
	t.Helper()
	s, err := Parse(Files{
		"index.tsv": {}, "server.json": fmt.Appendf(nil, `{"format":1,"server":{%s}}`, server),
		"tools/pay.json": fmt.Appendf(nil, `{"listed":{"name":"pay"},"plan":{"name":"pay"%s}}`, either(plan == "", "", ","+plan)),
	})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSettingsAreJudgedBothWays(t *testing.T) {
	limit := func(members string) string { return `"safety":{"limit":{"name":"a"` + members + `}}` }
	for _, c := range []struct {
		server     bool
		was, is    string
		done, back Class
	}{
		{false, limit(""), `"safety":{}`, Safety, Breaking},
		{false, limit(`,"caps":[{"per_call":"9.5"}]`), limit(`,"caps":[{"per_call":"10"}]`), Safety, Breaking},
		{false, limit(`,"caps":[{"per_call":"5","per_day":"9"}]`), limit(`,"caps":[{"per_call":"5"}]`), Safety, Breaking},
		{false, limit(`,"caps":[{"currency":"usd"}]`), limit(`,"caps":[{"currency":"eur"}]`), Safety, Safety},
		{false, limit(`,"calls_per_day":9`), limit(`,"calls_per_day":10`), Safety, Breaking},
		{false, `"safety":{"person_only":true}`, `"safety":{}`, Safety, Breaking},
		{false, `"safety":{"lookup":{"tool":"get","fields":["a"]}}`, `"safety":{}`, Safety, Addition},
		{false, `"principals":["user"]`, `"principals":["user","app"]`, Safety, Breaking},
		{false, `"principals":["user"]`, ``, Safety, Breaking},
		{false, `"scopes":[["a","b"]]`, `"scopes":[["a"]]`, Safety, Safety},
		{false, `"account_paths":["a"]`, ``, Safety, Breaking},
		{false, `"secrets":["pin"]`, ``, Safety, Addition},
		{false, `"of_the_future":1`, ``, Safety, Safety},
		{false, `"arguments":[{"name":"a","of_the_future":1}]`, `"arguments":[{"name":"a"}]`, Safety, Safety},
		{true, `"redaction":{"fields":["pin"]}`, ``, Safety, Addition},
		{true, ``, `"redaction":{"keep":["token"]}`, Safety, Addition},
		{true, `"defaults":{"profile":"standard"}`, ``, Safety, Breaking},
		{true, `"account":{"fields":["a"]}`, ``, Safety, Breaking},
		{true, `"oauth":{"token_url":"https://a.example"}`, `"oauth":{"token_url":"https://b.example"}`, Safety, Safety},
		{true, ``, `"call_headers":[{"name":"X-Tool","value":"{tool}"}]`, Safety, Safety},
		{true, `"toolsets":[{"name":"a","groups":["x"]}]`, `"toolsets":[{"name":"a","groups":["x","y"]}]`, Addition, Breaking},
		{true, `"instructions":"Ask."`, `"instructions":"Act."`, Wording, Wording},
		{true, `"instructions":"Ask."`, `"instructions":"Ask.\u202e"`, Safety, Wording},
		{true, `"instructions":"Ask."`, `"instructions":"پرداخت\u200cها 👩\u200d💻"`, Wording, Wording},
	} {
		side := func(members string) *Surface {
			return handMade(t, either(c.server, members, ""), either(c.server, "", members))
		}
		var got []Class
		for _, r := range []*Report{Compare(side(c.was), side(c.is)), Compare(side(c.is), side(c.was))} {
			if len(r.Changes) > 0 {
				got = append(got, r.Changes[0].Class)
			}
		}
		if want := []Class{c.done, c.back}; !slices.Equal(got, want) {
			t.Errorf("%s to %s and back: got %s, want %s", c.was, c.is, got, want)
		}
	}
}
