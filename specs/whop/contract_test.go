package whop_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.yaml.in/yaml/v4"
)

const (
	realDocument = "../../../shared/whop/openapi-2026-05.yaml.gz"
	sdkVersion   = "0.0.42"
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
			if op["x-source"] == "sdk" {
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

func TestNewerOperationsMatchTheSDK(t *testing.T) {
	ours, sdk := loadOurs(t), loadSDK(t)
	for key, op := range operations(ours) {
		if op["x-source"] != "sdk" {
			continue
		}
		t.Run(key, func(t *testing.T) {
			want := sdk.operation(t, key)
			equal(t, requestFacts(ours, op).inTypeScript(), requestFacts(nil, want))
			subset(t, replyFacts(ours, op, "200").inTypeScript(), replyFacts(nil, want, "200"))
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

// inTypeScript forgets the difference between integers and numbers, as the SDK does.
func (f facts) inTypeScript() facts {
	out := facts{}
	for fact := range f {
		out[strings.Replace(fact, ": type integer", ": type number", 1)] = true
	}
	return out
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

var parseReal = sync.OnceValues(func() (doc object, err error) {
	packed, err := os.ReadFile(realDocument)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(unpacked)
	if err != nil {
		return nil, err
	}
	err = yaml.Unmarshal(data, &doc)
	return doc, err
})

func loadReal(t *testing.T) object {
	t.Helper()
	doc, err := parseReal()
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is absent: it is Whop's file and is not in the repository", realDocument)
	}
	if err != nil {
		t.Fatal(err)
	}
	return doc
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

// sdkPackage reads Whop's TypeScript SDK. Its code is generated and so regular
// that a few patterns can turn a method back into an OpenAPI operation.
type sdkPackage struct {
	dir     string
	methods map[string]sdkMethod
}

type sdkMethod struct {
	module                  string // such as "payouts/methods"
	arguments, result, code string
}

var (
	comment       = regexp.MustCompile(`(?s)/\*\*.*?\*/`)
	methodSource  = regexp.MustCompile(`(?s)\n  \w+\((.*?)\): (?:API|Page)Promise<(.*?)> \{\n(.*?)\n  \}\n`)
	clientCall    = regexp.MustCompile("_client\\.(get|post|put|patch|delete)(?:APIList)?\\(\\s*(?:path)?['`](.*?)['`]")
	pathArgument  = regexp.MustCompile(`\$\{\w+\}`)
	pathParameter = regexp.MustCompile(`\{(\w+)\}`)
	paramsType    = regexp.MustCompile(`: (\w+Params)\b`)
	sentIn        = regexp.MustCompile(`(?s)_client\..*\b(query|body),`)
	indexType     = regexp.MustCompile(`\{\s*\[key: string\]: (\w+);\s*\}`)
	blockStart    = regexp.MustCompile(`(?:interface|namespace|class) (\w+).*\{$`)
	fieldSource   = regexp.MustCompile(`^'?([\w-]+)'?(\??): (.*);$`)
)

func loadSDK(t *testing.T) sdkPackage {
	t.Helper()
	dir := os.Getenv("WHOP_SDK")
	if dir == "" {
		t.Skipf("WHOP_SDK is unset: set it to the folder of the npm package @whop/sdk@%s", sdkVersion)
	}
	if !strings.Contains(read(t, filepath.Join(dir, "src", "version.ts")), "'"+sdkVersion+"'") {
		t.Fatalf("%s is not version %s of @whop/sdk", dir, sdkVersion)
	}
	sdk := sdkPackage{dir: dir, methods: map[string]sdkMethod{}}
	sources := filepath.Join(dir, "src", "resources")
	err := fs.WalkDir(os.DirFS(sources), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".ts" {
			return err
		}
		source := comment.ReplaceAllString(read(t, filepath.Join(sources, name)), "")
		for _, m := range methodSource.FindAllStringSubmatch(source, -1) {
			if call := clientCall.FindStringSubmatch(m[3]); call != nil {
				// The SDK's "${cardID}" is the API's "{card_id}".
				route := pathArgument.ReplaceAllStringFunc(call[2], func(argument string) string {
					return strings.Replace(argument[1:], "ID}", "_id}", 1)
				})
				sdk.methods[call[1]+" "+route] = sdkMethod{strings.TrimSuffix(name, ".ts"), m[1], m[2], m[3]}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sdk
}

func (s sdkPackage) operation(t *testing.T, key string) object {
	t.Helper()
	method, ok := s.methods[key]
	if !ok {
		t.Fatal("not in the SDK")
	}
	types := declarations{}
	types.add(read(t, filepath.Join(s.dir, "resources", method.module+".d.ts")))
	types.add(read(t, filepath.Join(s.dir, "resources", "shared.d.ts")), "Shared")

	var parameters []any
	for _, m := range pathParameter.FindAllStringSubmatch(key, -1) {
		parameters = append(parameters, object{"in": "path", "name": m[1], "required": true, "schema": object{"type": "string"}})
	}
	op := object{}
	if m := paramsType.FindStringSubmatch(method.arguments); m != nil {
		params := types.schema("", m[1])
		properties := mapAt(params, "properties")
		if schema, ok := properties["Idempotency-Key"]; ok {
			parameters = append(parameters, object{"in": "header", "name": "Idempotency-Key", "schema": schema})
			delete(properties, "Idempotency-Key")
		}
		switch in := sentIn.FindStringSubmatch(method.code); {
		case in == nil:
		case in[1] == "body":
			op["requestBody"] = asJSON(params)
		default:
			for name, schema := range properties {
				required := slices.Contains(words(params["required"]), name)
				parameters = append(parameters, object{"in": "query", "name": name, "required": required, "schema": schema})
			}
		}
	}
	reply := types.schema("", method.result)
	if _, item, paged := strings.Cut(method.result, ", "); paged {
		// Pages inherit their cursor and their list from the SDK's core.
		parameters = append(parameters, object{"in": "query", "name": "after", "schema": object{"type": "string"}})
		types.add(strings.ReplaceAll(read(t, filepath.Join(s.dir, "core", "pagination.d.ts")), "Array<Item>", "Array<"+item+">"))
		reply = types.schema("", "CursorPageResponse")
	}
	op["parameters"], op["responses"] = parameters, object{"200": asJSON(reply)}
	return op
}

func asJSON(schema object) object {
	return object{"content": object{"application/json": object{"schema": schema}}}
}

// declarations holds the fields of each interface by its dotted name.
type declarations map[string][]field

type field struct {
	name, typ string
	optional  bool
}

func (d declarations) add(source string, scope ...string) {
	source = indexType.ReplaceAllString(comment.ReplaceAllString(source, ""), "Record<$1>")
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if m := blockStart.FindStringSubmatch(line); m != nil {
			scope = append(scope, m[1])
		} else if m := fieldSource.FindStringSubmatch(line); m != nil {
			name := strings.Join(scope, ".")
			d[name] = append(d[name], field{name: m[1], typ: m[3], optional: m[2] == "?"})
		} else if line == "}" {
			scope = scope[:len(scope)-1]
		}
	}
}

// schema translates a type that is written inside the interface named scope.
func (d declarations) schema(scope, typ string) object {
	var variants, literals []any
	literalType := "string"
	for _, member := range unionMembers(typ) {
		_, inner, _ := strings.Cut(strings.TrimSuffix(member, ">"), "<")
		switch {
		case member[0] == '\'':
			literals = append(literals, strings.Trim(member, "'"))
		case member[0] >= '0' && member[0] <= '9':
			literals, literalType = append(literals, member), "number"
		case member == "Record<unknown>":
			variants = append(variants, object{"type": "object", "additionalProperties": true})
		case strings.HasPrefix(member, "Record<"):
			variants = append(variants, object{"type": "object", "additionalProperties": object{"type": inner}})
		case strings.HasPrefix(member, "Array<"):
			variants = append(variants, object{"type": "array", "items": d.schema(scope, inner)})
		default:
			variants = append(variants, d.named(scope, member))
		}
	}
	if literals != nil {
		variants = append(variants, object{"type": literalType, "enum": literals})
	}
	if len(variants) == 1 {
		return mapAt(variants[0])
	}
	return object{"oneOf": variants}
}

func (d declarations) named(scope, name string) object {
	// A nested interface is written as "Parent.Child", from within Parent.
	full := scope[:strings.LastIndex(scope, ".")+1] + name
	fields, ok := d[full]
	if !ok {
		return object{"type": name}
	}
	properties, required := object{}, []any{}
	for _, f := range fields {
		properties[f.name] = d.schema(full, f.typ)
		if !f.optional {
			required = append(required, f.name)
		}
	}
	return object{"type": "object", "properties": properties, "required": required}
}

// unionMembers splits "A | Array<B | C>" in two, not three.
func unionMembers(typ string) []string {
	var members []string
	for part := range strings.SplitSeq(typ, " | ") {
		if last := len(members) - 1; last >= 0 && strings.Count(members[last], "<") > strings.Count(members[last], ">") {
			members[last] += " | " + part
		} else {
			members = append(members, part)
		}
	}
	return members
}
