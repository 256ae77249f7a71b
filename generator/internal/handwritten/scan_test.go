package handwritten

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/config"
)

const head = "package main\nimport \"example.com/m/generated/shop\"\n"

func scan(t *testing.T, files map[string]string) ([]Use, error) {
	t.Helper()
	dir := t.TempDir()
	files["go.mod"] = "module example.com/m\n"
	for name, text := range files {
		file := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return Scan(&config.Config{Dir: dir, Output: "generated/shop", Runtime: "copy"}, []string{"refund_payment"})
}

func TestEveryWayOfJoiningIsRecorded(t *testing.T) {
	for code, want := range map[string]string{
		`var h shop.Hooks; h.RefundPayment.Before = func() { a() }; h.RefundPayment.After = trim`:  "after refund_payment trim|before refund_payment ",
		`var h shop.Hooks; r := &h.RefundPayment; r.Replace = fake`:                                "replace refund_payment fake",
		`shop.New(shop.Hooks{RefundPayment: call.Hooks[A, R]{Before: check}})`:                     "before refund_payment check",
		`one := call.Hooks[A, R]{After: trim}; h := shop.Hooks{}; h.RefundPayment = one`:           "after refund_payment trim",
		`shop.New(shop.Hooks{RefundPayment: guards()})`:                                            "hooks refund_payment guards()",
		`use(call.Hooks[A, R]{Before: check})`:                                                     "before call.Hooks[A, R] check",
		`pick().Before = check`:                                                                    "before pick() check",
		`var args shop.ListArgs; args.After = cursor`:                                              "",
		`call.AddTool(s, catalog.Tool{Name: "a", Title: "A", Safety: S{Effect: Read}}, run)`:       "tool a S{Effect: Read}",
		`const n = "a"; e := Write; t := T{Name: n, Safety: S{Effect: e}}; AddTool[A, R](s, t, f)`: "tool a S{Effect: e}; e = Write",
		`call.AddTool(s, T{Name: prefix + "a", Safety: shared}, run)`:                              `tool prefix + "a" S{PersonOnly: true}`,
		`all := []T{{Name: "a"}}; for _, t := range all { call.AddTool(s, t, run) }`:               `tool t all[i]; all = []T{{Name: "a"}}`,
		`add := call.AddTool[A, R]`:                                                                "tool  AddTool",
		`t.Safety.Consequential = false`:                                                           "safety  t.Safety.Consequential = false",
		`s.Keep(func(t *T) bool { return t.Name != "a" }); s.Implement("b", b)`:                    `keep  func(t *T) bool { return t.Name != "a" }|implement b b`,
	} {
		uses, err := scan(t, map[string]string{"main.go": head + "func main() {" + code + "}", "other.go": "package main\nvar shared = S{PersonOnly: true}"})
		var got []string
		for _, u := range uses {
			got = append(got, string(u.Kind)+" "+u.Tool+" "+u.Written)
		}
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%s\n got %q, %v\nwant %q", code, got, err, want)
		}
		if read, err := Parse(Format(uses)); err != nil || !slices.Equal(read, uses) {
			t.Errorf("%v was read back as %v, %v", uses, read, err)
		}
	}
}

func TestLayoutAndCommentsDoNotCount(t *testing.T) {
	tight, _ := scan(t, map[string]string{"a.go": head + `func f() { call.AddTool(s, T{Name: "a", Safety: S{Effect: Write, PersonOnly: true}}, run) }`})
	loose, _ := scan(t, map[string]string{"b.go": head + "\n\nfunc g() {\nlog()\ncall.AddTool(s, T{\nName: \"a\",\nSafety: S{\nEffect: Write, // why\n\nPersonOnly: true,\n},\n}, run)\n}"})
	if len(tight) != 1 || !slices.Equal(tight, loose) {
		t.Error(tight, loose)
	}
}

func TestOnlyTheModulesImportersAreRead(t *testing.T) {
	const keep = "func f() { s.Keep(all) }"
	files := map[string]string{"cmd/a/main.go": head, "cmd/a/more.go": "package main\n" + keep, "nested/go.mod": "module n", "unrelated/a.go": "package a\n" + keep, "unrelated/b.go": "not Go"}
	for _, name := range []string{"cmd/a/a_test.go", "vendor/a/a.go", "nested/a.go", "copy/a.go", "generated/shop/a.go", "testdata/a.go", ".cache/a.go"} {
		files[name] = head + keep
	}
	if uses, err := scan(t, files); err != nil || !slices.Equal(uses, []Use{{Keep, "", "cmd/a", "all"}}) {
		t.Error(uses, err)
	}
}

func TestCodeThatDoesNotParseIsAnError(t *testing.T) {
	if _, err := scan(t, map[string]string{"main.go": head + "func main() {\n s.Keep(]\n}"}); err == nil || !strings.Contains(err.Error(), "main.go:4:9") {
		t.Error(err)
	}
}
