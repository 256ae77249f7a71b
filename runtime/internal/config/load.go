package config

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// Flag is a key that the command line has set.
type Flag struct{ Name, Key, Value string }

// Load reads the file, if there is one, then the variables, then the flags.
// No error holds a value, since any may be a secret. The tables, by name, are
// pointers to structs for a program's own settings.
func Load(c *catalog.Catalog, file string, flags []Flag, tables map[string]any) (*Config, error) {
	s := Defaults(c)
	s.tables = tables
	keys := maps.Collect(s.Keys())
	var problems []error
	if file != "" {
		problems = s.readFile(file, keys)
	}
	for name, key := range s.Keys() {
		if text := strings.TrimSpace(os.Getenv(key.Variable)); text != "" {
			s.Origins[name] = key.Variable
			problems = append(problems, s.Refuse(name, key.parse(text)))
		}
	}
	for _, flag := range flags {
		s.Origins[flag.Key] = "--" + flag.Name
		problems = append(problems, s.Refuse(flag.Key, keys[flag.Key].parse(flag.Value)))
	}
	for name, key := range keys {
		// token_env names a further variable for token, which yields only to token's own.
		if secret, isName := keys[strings.TrimSuffix(name, "_env")]; isName && strings.HasSuffix(name, "_env") && key.value.Kind() == reflect.String && os.Getenv(secret.Variable) == "" {
			secret.value.SetString(cmp.Or(strings.TrimSpace(os.Getenv(key.value.String())), secret.value.String()))
		}
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	return s, s.check()
}

// Key is one setting.
type Key struct {
	Variable, Doc string

	value reflect.Value
	// store is called after value is set, for a key that lives in a map.
	store func()
}

// Value is the key's current value.
func (k Key) Value() any { return k.value.Interface() }

// Keys yields every setting under its dotted name, in the order of the file.
func (s *Config) Keys() iter.Seq2[string, Key] {
	return func(yield func(string, Key) bool) {
		going := true
		emit := func(name string, key Key) { going = going && yield(name, key) }
		s.walk("server", &s.Server, emit)
		for _, spec := range s.catalog.Backends {
			b, table := s.backend(spec.Name)
			s.walk(table, b, emit)
			for _, scheme := range spec.Schemes {
				emit(s.entry(table+".credentials.", scheme.Name, b.Credentials, "The credential for this scheme alone, where the API needs several."))
				emit(s.entry(table+".credential_files.", scheme.Name, b.CredentialFiles, "A file to read that credential from."))
			}
		}
		s.walk("approvals", &s.Approvals, emit)
		s.groupKeys(emit)
		s.walk("code", &s.Code, emit)
		s.walk("state", &s.State, emit)
		s.walk("audit", &s.Audit, emit)
		s.walk("log", &s.Log, emit)
		s.walk("telemetry", &s.Telemetry, emit)
		s.walk("feedback", &s.Feedback, emit)
		for _, table := range slices.Sorted(maps.Keys(s.tables)) {
			s.walk(table, s.tables[table], emit)
		}
	}
}

// entry is the key for one entry of a map.
func (s *Config) entry(table, name string, entries map[string]string, doc string) (string, Key) {
	text := new(string)
	return table + name, Key{Variable: s.catalog.Variable(table + name), Doc: doc, value: reflect.ValueOf(text).Elem(), store: func() { entries[name] = *text }}
}

func (s *Config) walk(table string, section any, emit func(string, Key)) {
	for field, v := range reflect.ValueOf(section).Elem().Fields() {
		switch name := table + "." + field.Tag.Get("toml"); {
		case field.Tag.Get("toml") == "":
		case v.Kind() == reflect.Struct:
			s.walk(name, v.Addr().Interface(), emit)
		default:
			emit(name, Key{Variable: s.catalog.Variable(cmp.Or(field.Tag.Get("env"), name)), Doc: field.Tag.Get("doc"), value: v, store: func() {}})
		}
	}
}

// parse sets the key from a variable or a flag. It returns what is wrong, if anything.
func (k Key) parse(text string) (wrong string) {
	var given any = text
	switch k.value.Kind() {
	case reflect.Int:
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			given = n
		}
	case reflect.Float64:
		if n, err := strconv.ParseFloat(text, 64); err == nil {
			given = n
		}
	case reflect.Bool:
		if b, err := strconv.ParseBool(text); err == nil {
			given = b
		}
	case reflect.Slice:
		var items []any
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, strings.TrimSpace(item))
		}
		given = items
	}
	return k.set(given)
}

// set takes a value as TOML decodes it. It returns what is wrong, if anything.
func (k Key) set(given any) (wrong string) {
	kind := k.value.Kind()
	wrong = "must be " + map[reflect.Kind]string{
		reflect.String: "a string", reflect.Int: "a whole number", reflect.Float64: "a number",
		reflect.Bool: "true or false", reflect.Slice: "a list of strings",
	}[kind]
	if items, isList := given.([]any); isList && kind == reflect.Slice {
		texts := make([]string, len(items))
		for i, item := range items {
			text, isText := item.(string)
			if !isText {
				return wrong
			}
			texts[i] = text
		}
		given = texts
	}
	v := reflect.ValueOf(given)
	if v.Kind() != kind && (v.Kind() != reflect.Int64 || kind != reflect.Int && kind != reflect.Float64) {
		return wrong
	}
	k.value.Set(v.Convert(k.value.Type()))
	k.store()
	return ""
}

func (s *Config) readFile(file string, keys map[string]Key) (problems []error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return []error{err}
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return []error{fmt.Errorf("%s: %w", file, err)}
	}
	var tables map[string]any
	if err := toml.Unmarshal(text, &tables); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := syntax.Position()
			file = fmt.Sprintf("%s:%d:%d", file, line, column)
		}
		return []error{fmt.Errorf("%s: %w", file, err)}
	}
	s.locate(file, text)
	var visit func(name string, given any)
	visit = func(name string, given any) {
		table, isTable := given.(map[string]any)
		if key, known := keys[name]; known {
			problems = append(problems, s.Refuse(name, key.set(given)))
		} else if !isTable {
			problems = append(problems, s.Refuse(name, "is not a setting"+spell.Hint(name, maps.Keys(keys))))
		} else {
			for _, member := range slices.Sorted(maps.Keys(table)) {
				visit(strings.TrimPrefix(name+"."+member, "."), table[member])
			}
		}
	}
	visit("", tables)
	// The ledger must not depend on the folder that a client happens to start the server in.
	for _, name := range s.paths() {
		if path := keys[name].value; s.Origins[name] != "" && path.String() != "" && !filepath.IsAbs(path.String()) {
			path.SetString(filepath.Join(filepath.Dir(file), path.String()))
			keys[name].store()
		}
	}
	return problems
}

// locate notes the line of each key in a file that is known to parse.
func (s *Config) locate(file string, text []byte) {
	var parser unstable.Parser
	parser.Reset(text)
	var table []string
	for parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			table = nil
		}
		path, line := slices.Clone(table), 0
		for key := expression.Key(); key.Next(); {
			path, line = append(path, string(key.Node().Data)), parser.Shape(key.Node().Raw).Start.Line
		}
		if expression.Kind != unstable.KeyValue {
			table = path
		}
		s.Origins[strings.Join(path, ".")] = fmt.Sprintf("%s:%d", file, line)
	}
}
