//go:build interop

package whop_test

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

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

// inTypeScript forgets the difference between integers and numbers, as the SDK does.
func (f facts) inTypeScript() facts {
	out := facts{}
	for fact := range f {
		out[strings.Replace(fact, ": type integer", ": type number", 1)] = true
	}
	return out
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
	project := filepath.Join(build, "whop-contract-npm")
	if err := os.RemoveAll(project); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(project, os.DirFS("../../test/interop/testdata/whop")); err != nil {
		t.Fatal(err)
	}
	run(t, "npm", "ci", "--prefix", project, "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
	dir := filepath.Join(project, "node_modules", "@whop", "sdk")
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
