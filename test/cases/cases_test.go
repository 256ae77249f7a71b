// Package cases runs the acceptance cases that README.md describes.
package cases

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	// The test cache sees only imports, not what the binary is built from.
	_ "github.com/mcpgen/mcpgen/generator"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	_ "github.com/mcpgen/mcpgen/runtime/cli"
)

type object = value.Object

// get reads a member, or gives the zero T.
func get[T any](o any, name string) T {
	members, _ := o.(object)
	v, _ := members[name].(T)
	return v
}

func show(v any) string { return string(value.Append(nil, v)) }

func TestCases(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "mcpgen.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../cmd/mcpgen").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	specs, _ := filepath.Glob("testdata/*/openapi.*")
	if len(specs) == 0 {
		t.Fatal("there are no cases")
	}
	for _, spec := range specs {
		t.Run(filepath.Base(filepath.Dir(spec)), func(t *testing.T) {
			t.Parallel()
			runCase(t, binary, spec)
		})
	}
}

func runCase(t *testing.T, binary, spec string) {
	text, err := os.ReadFile(filepath.Join(filepath.Dir(spec), "case.json"))
	c, decodeErr := value.Decode(text)
	if err = cmp.Or(err, decodeErr); err != nil {
		t.Fatal(err)
	}
	env := object{"API_MCP_BACKEND_API_KEY": get[string](c, "api_key")}
	for name, v := range get[object](c, "env") {
		env[name] = v
	}
	api := startMock(t)
	secrets := maps.Clone(env)
	env["API_MCP_SERVER_APPROVAL"] = "token"
	server := startServer(t, env, binary, "serve", "--spec", spec, "--name", "api",
		"--backend-url", api.url+get[string](c, "base_path"), "--state-dir", t.TempDir())

	tools := get[[]any](server.request("tools/list", object{}), "tools")
	if want := get[json.Number](c, "tools"); want != "" && string(want) != strconv.Itoa(len(tools)) {
		t.Fatalf("got %d tools, want %s", len(tools), want)
	}
	for name, secret := range secrets {
		if secret != "" && strings.Contains(show(tools), secret.(string)) {
			t.Errorf("tools/list shows %s", name)
		}
	}
	checkTools(t, tools)
	for i, call := range get[[]any](c, "calls") {
		if err := runCall(call.(object), tools, server, api); err != nil {
			t.Errorf("call %d: %v", i+1, err)
		}
	}
}

var (
	toolName    = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	argumentKey = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
	token       = regexp.MustCompile(`"` + catalog.TokenArg + `":"([^"]+)"`)
)

func checkTools(t *testing.T, tools []any) {
	seen := map[string]bool{}
	for _, tool := range tools {
		name, input := get[string](tool, "name"), get[object](tool, "inputSchema")
		if !toolName.MatchString(name) || seen[name] {
			t.Errorf("the name %q is repeated or not portable", name)
		}
		seen[name] = true
		if input["type"] != "object" || input["oneOf"] != nil || input["anyOf"] != nil || input["allOf"] != nil {
			t.Errorf("the input of %s is not a plain object", name)
		}
		for key := range get[object](input, "properties") {
			if !argumentKey.MatchString(key) {
				t.Errorf("the key %q of %s is not portable", key, name)
			}
		}
		checkSchema(t, input)
		checkSchema(t, get[object](tool, "outputSchema"))
	}
}

func checkSchema(t *testing.T, s any) {
	schema, _ := s.(object)
	if schema == nil {
		return
	}
	bareList := strings.Contains(show(schema["type"]), "array") && schema["items"] == nil
	_, oldMinimum := schema["exclusiveMinimum"].(bool)
	_, oldMaximum := schema["exclusiveMaximum"].(bool)
	if bareList || oldMinimum || oldMaximum || schema["nullable"] != nil || schema["$ref"] != nil {
		t.Errorf("some clients refuse %s", show(schema))
	}
	for _, property := range get[object](schema, "properties") {
		checkSchema(t, property)
	}
	for _, inner := range slices.Concat(get[[]any](schema, "anyOf"), []any{schema["items"], schema["additionalProperties"]}) {
		checkSchema(t, inner)
	}
}

func fits(schema object, v any) error {
	compiled, err := jsonschema.CompileString("urn:listed", show(schema))
	if err != nil {
		return err
	}
	return compiled.Validate(v)
}

// advertised returns the tool's key for an argument, or "".
func advertised(tool any, name string) string {
	keys := value.Names(get[object](get[object](tool, "inputSchema"), "properties"))
	if slices.Contains(keys, name) {
		return name
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return spell.Fold(key) == spell.Fold(name) }); i >= 0 {
		return keys[i]
	}
	return ""
}

func pickTool(call object, tools []any) (object, error) {
	id, argument := get[string](call, "tool"), get[string](call, "tool_with")
	found := slices.DeleteFunc(slices.Clone(tools), func(tool any) bool {
		return id != "" && spell.Fold(get[string](tool, "name")) != spell.Fold(id) || argument != "" && advertised(tool, argument) == ""
	})
	if len(found) != 1 {
		return nil, fmt.Errorf("%d tools match, want one", len(found))
	}
	tool := found[0].(object)
	for _, name := range get[[]any](call["listing"], "lacks") {
		if advertised(tool, name.(string)) != "" {
			return nil, fmt.Errorf("the argument %s is advertised", name)
		}
	}
	return tool, checkText(call["listing"], show(tool["inputSchema"]))
}

func pickArguments(call, tool object) (object, error) {
	arguments := object{}
	for name, v := range get[object](call, "arguments") {
		key := advertised(tool, name)
		if otherwise := get[object](call, "otherwise"); key == "" && otherwise != nil {
			return otherwise, nil
		} else if key == "" {
			return nil, fmt.Errorf("the argument %s is not advertised", name)
		}
		arguments[key] = v
	}
	return arguments, nil
}

func runCall(call object, tools []any, server *server, api *mock) error {
	tool, err := pickTool(call, tools)
	if err != nil {
		return err
	}
	arguments, err := pickArguments(call, tool)
	if err != nil {
		return err
	}
	outcomes := alternatives(call["expect"])
	if !get[bool](call, "loose") && !slices.ContainsFunc(outcomes, func(o any) bool { return get[bool](o, "no_request") }) {
		if err := fits(get[object](tool, "inputSchema"), arguments); err != nil {
			return fmt.Errorf("the advertised schema refuses valid arguments: %w", err)
		}
	}
	api.reset(get[object](call, "reply"))
	result := server.request("tools/call", object{"name": tool["name"], "arguments": arguments})
	if match := token.FindStringSubmatch(resultText(result)); match != nil {
		if len(api.received()) > 0 {
			return fmt.Errorf("%s sent a request before it was confirmed", tool["name"])
		}
		if err := checkOutput(tool, result); err != nil {
			return err
		}
		arguments[catalog.TokenArg], arguments[catalog.KeyArg] = match[1], "key-"+strconv.Itoa(server.id)
		result = server.request("tools/call", object{"name": tool["name"], "arguments": arguments})
	}
	for _, outcome := range outcomes {
		if err = checkOutcome(outcome.(object), api.received(), result); err == nil {
			return checkOutput(tool, result)
		}
	}
	return err
}

func checkOutput(tool, result object) error {
	if schema := get[object](tool, "outputSchema"); schema != nil && !get[bool](result, "isError") {
		return fits(schema, result["structuredContent"])
	}
	return nil
}

// alternatives lists every value that the $any choices in v allow.
func alternatives(v any) (all []any) {
	switch v := v.(type) {
	case object:
		if choices, ok := v["$any"].([]any); ok {
			for _, choice := range choices {
				all = append(all, alternatives(choice)...)
			}
			return all
		}
		names := value.Names(v)
		members := []any{}
		for _, name := range names {
			members = append(members, v[name])
		}
		for _, chosen := range alternatives(members) {
			o := object{}
			for i, name := range names {
				o[name] = chosen.([]any)[i]
			}
			all = append(all, o)
		}
		return all
	case []any:
		if len(v) == 0 {
			break
		}
		for _, head := range alternatives(v[0]) {
			for _, tail := range alternatives(v[1:]) {
				all = append(all, append([]any{head}, tail.([]any)...))
			}
		}
		return all
	}
	return []any{v}
}
