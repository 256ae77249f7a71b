package whop_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/internal/test/shared"
)

func TestOperationsMatchTheRealDocument(t *testing.T) {
	ours, theirs := loadOurs(t), loadReal(t)
	if got, want := at(ours, "servers", "0", "url"), at(theirs, "servers", "0", "url"); got != want {
		t.Errorf("the server is %v, want %v", got, want)
	}
	published := operations(theirs)
	for key, op := range operations(ours) {
		t.Run(key, func(t *testing.T) {
			want, ok := published[key]
			if op["x-source"] != nil {
				if ok {
					t.Error("marked as newer than the real document, which has it")
				}
				return
			}
			if !ok {
				t.Fatal("not in the real document")
			}
			for _, field := range [][]string{{"operationId"}, {"tags", "0"}, {"security"}} {
				if got, want := fmt.Sprint(at(op, field...)), fmt.Sprint(at(want, field...)); got != want {
					t.Errorf("%s is %s, want %s", strings.Join(field, "."), got, want)
				}
			}
			if got, want := at(op, "requestBody", "required") == true, at(want, "requestBody", "required") == true; got != want {
				t.Errorf("requestBody.required is %t, want %t", got, want)
			}
			equal(t, requestFacts(ours, op), requestFacts(theirs, want))
			for status := range mapAt(want, "responses") {
				covering := "default"
				if status == "200" {
					covering = status
				}
				subset(t, replyFacts(ours, op, covering), replyFacts(theirs, want, status))
			}
		})
	}
}

func TestTheWordsAreOurOwn(t *testing.T) {
	const fewWords = 4 // phrases this short, such as "List payout methods", cannot help recurring
	theirs := strings.Join(sentences(loadReal(t)), "\n")
	for _, sentence := range sentences(loadOurs(t)) {
		if len(strings.Fields(sentence)) > fewWords && strings.Contains(theirs, sentence) {
			t.Errorf("the real document also says %q", sentence)
		}
	}
}

var sentenceEnd = regexp.MustCompile(`\.(\s|$)`)

// sentences returns the prose under node, with case and spacing evened out.
func sentences(node any) []string {
	var all []string
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			all = append(all, sentences(item)...)
		}
	case object:
		for key, value := range node {
			if text, ok := value.(string); ok && (key == "description" || key == "summary") {
				all = append(all, sentenceEnd.Split(strings.Join(strings.Fields(strings.ToLower(text)), " "), -1)...)
			}
			all = append(all, sentences(value)...)
		}
	}
	return all
}

// facts is a schema without its prose or its layout: a set of statements such
// as "body.plan.currency: required". Sets compare however the source was factored.
type facts map[string]bool

func requestFacts(doc, op object) facts {
	f := facts{}
	for _, item := range listAt(op, "parameters") {
		parameter := resolve(doc, item)
		where := fmt.Sprintf("%v.%v", parameter["in"], parameter["name"])
		if parameter["required"] == true {
			f[where+": required"] = true
		}
		// The exploded form style is the default, which one side spells out.
		if style, ok := parameter["style"]; ok && style != "form" || parameter["explode"] == false {
			f[fmt.Sprintf("%s: style %v, explode %v", where, style, parameter["explode"])] = true
		}
		f.add(doc, where, parameter["schema"])
	}
	for mediaType, content := range mapAt(op, "requestBody", "content") {
		f["body: "+mediaType] = true
		f.add(doc, "body", at(content, "schema"))
	}
	return f
}

func replyFacts(doc, op object, status string) facts {
	f := facts{}
	f.add(doc, "reply", at(resolve(doc, at(op, "responses", status)), "content", "application/json", "schema"))
	return f
}

func (f facts) add(doc object, where string, node any) {
	schema := resolve(doc, node)
	for keyword, value := range schema {
		switch keyword {
		case "description", "title", "example", "discriminator": // these constrain nothing
		case "type":
			for _, name := range words(value) {
				f[where+": type "+name] = true
			}
		case "enum":
			f[fmt.Sprint(where, ": enum ", words(value))] = true
		case "required":
			for _, name := range words(value) {
				f[where+"."+name+": required"] = true
			}
		case "properties":
			for name, property := range mapAt(value) {
				f.add(doc, where+"."+name, property)
			}
		case "items":
			f.add(doc, where+"[]", value)
		case "oneOf":
			f.addVariants(doc, where, listAt(value))
		default:
			f[fmt.Sprint(where, ": ", keyword, " ", value)] = true
		}
	}
}

// addVariants merges "a thing or null" into one place, but keeps rival objects
// apart, so that a property cannot move from one to another unnoticed.
func (f facts) addVariants(doc object, where string, variants []any) {
	objects := 0
	for _, variant := range variants {
		place := where
		if resolve(doc, variant)["properties"] != nil {
			if objects++; objects > 1 {
				place = fmt.Sprintf("%s(%d)", where, objects)
			}
		}
		f.add(doc, place, variant)
	}
}

func equal(t *testing.T, ours, theirs facts) {
	t.Helper()
	compare(t, ours, theirs, func(string) bool { return true })
}

// subset lets ours leave out a field, but nothing about a field that it keeps.
func subset(t *testing.T, ours, theirs facts) {
	t.Helper()
	kept := map[string]bool{"reply": true}
	for fact := range ours {
		where, _, _ := strings.Cut(fact, ": ")
		kept[where] = true
	}
	compare(t, ours, theirs, func(where string) bool { return kept[where] })
}

func compare(t *testing.T, ours, theirs facts, needed func(where string) bool) {
	t.Helper()
	for _, fact := range slices.Sorted(maps.Keys(ours)) {
		if !theirs[fact] {
			t.Errorf("invented: %s", fact)
		}
	}
	for _, fact := range slices.Sorted(maps.Keys(theirs)) {
		if where, _, _ := strings.Cut(fact, ": "); !ours[fact] && needed(where) {
			t.Errorf("missing: %s", fact)
		}
	}
}

type object = map[string]any

func loadOurs(t *testing.T) object {
	t.Helper()
	var doc object
	if err := yaml.Unmarshal([]byte(read(t, "openapi.yaml")), &doc); err != nil {
		t.Fatal(err)
	}
	if len(operations(doc)) == 0 {
		t.Fatal("openapi.yaml has no operations")
	}
	return doc
}

// realDocument is parsed once, for it is large.
var realDocument struct {
	sync.Once
	root object
	err  error
}

func loadReal(t *testing.T) object {
	t.Helper()
	packed := read(t, shared.Path(t, "whop/openapi-2026-05.yaml.gz"))
	realDocument.Do(func() { realDocument.root, realDocument.err = parsePacked(packed) })
	if realDocument.err != nil {
		t.Fatal(realDocument.err)
	}
	return realDocument.root
}

func parsePacked(packed string) (doc object, err error) {
	unpacked, err := gzip.NewReader(strings.NewReader(packed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(unpacked)
	if err != nil {
		return nil, err
	}
	err = yaml.Unmarshal(data, &doc)
	return doc, err
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Clean(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// operations returns the operations of doc by keys such as "get /plans/{id}".
func operations(doc object) map[string]object {
	all := map[string]object{}
	for route, item := range mapAt(doc, "paths") {
		for method, op := range mapAt(item) {
			all[method+" "+route] = mapAt(op)
		}
	}
	return all
}

func resolve(doc object, node any) object {
	if ref, ok := at(node, "$ref").(string); ok {
		return resolve(doc, at(doc, strings.Split(ref, "/")[1:]...))
	}
	return mapAt(node)
}

// at follows keys and list indexes; it returns nil where they lead nowhere.
func at(node any, keys ...string) any {
	for _, key := range keys {
		list, _ := node.([]any)
		if i, err := strconv.Atoi(key); err == nil && i < len(list) {
			node = list[i]
		} else {
			node = mapAt(node)[key]
		}
	}
	return node
}

func mapAt(node any, keys ...string) object {
	m, _ := at(node, keys...).(object)
	return m
}

func listAt(node any, keys ...string) []any {
	list, _ := at(node, keys...).([]any)
	return list
}

// words returns a scalar, or the items of a list, as sorted strings.
func words(value any) []string {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	var all []string
	for _, item := range list {
		all = append(all, fmt.Sprint(item))
	}
	slices.Sort(all)
	return all
}
