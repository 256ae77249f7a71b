package project_test

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// eachDocument unpacks real documents, which their licences keep out of the repository, and tests each.
func eachDocument(t *testing.T, pattern string, test func(t *testing.T, dir, spec string)) {
	for _, archive := range shared.Glob(t, pattern) {
		name := strings.TrimSuffix(filepath.Base(archive), ".gz")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			content, err := gzip.NewReader(strings.NewReader(readFile(t, archive)))
			check(t, err)
			if filepath.Ext(name) == ".tar" {
				test(t, dir, untar(t, tar.NewReader(content), dir))
				return
			}
			test(t, dir, save(t, filepath.Join(dir, name), content))
		})
	}
}

func save(t *testing.T, path string, content io.Reader) string {
	text, err := io.ReadAll(content)
	check(t, err)
	writeFile(t, path, string(text))
	return path
}

// untar returns the file that is the document's root.
func untar(t *testing.T, archive *tar.Reader, dir string) (root string) {
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return root
		}
		check(t, err)
		if header.Typeflag == tar.TypeReg && filepath.IsLocal(header.Name) {
			if path := save(t, filepath.Join(dir, header.Name), archive); strings.HasPrefix(readFile(t, path), "openapi:") {
				root = path
			}
		}
	}
}

func TestCorpus(t *testing.T) {
	t.Parallel()
	eachDocument(t, "corpus/*.gz", func(t *testing.T, dir, spec string) {
		project := propose(t, dir, spec)
		check(t, project.Prove())
		check(t, project.Findings().Err())
		entries := map[string]*surface.Entry{}
		for _, e := range project.Surface.Tools() {
			entries[e.Operation.Key()] = e
			checkListing(t, e.Tool)
			if e.Example == nil {
				t.Errorf("%s has no example", e.Name)
			}
		}
		operations := (&oracle{t, map[string]*yaml.Node{}}).operations(spec)
		if len(operations) != len(entries) {
			t.Errorf("%d operations gave %d tools", len(operations), len(entries))
		}
		for key, inputs := range operations {
			if entries[key] == nil {
				t.Fatalf("%s is not a tool", key)
			}
			checkInputs(t, entries[key], inputs)
		}
	})
}

// checkInputs wants each input to be an argument, or else a note to say why it is not.
func checkInputs(t *testing.T, e *surface.Entry, inputs []input) {
	for _, in := range inputs {
		offered := slices.ContainsFunc(e.Tool.Args, func(a catalog.Arg) bool {
			return a.In == in.place && a.WireName() == in.name || in.place == catalog.InField && a.In == catalog.InBody
		})
		noted := slices.ContainsFunc(e.Operation.Notes, func(note string) bool {
			return slices.Contains(strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(note)), in.name)
		})
		if !offered && !noted {
			t.Errorf("%s lost the %s %s", e.Name, in.place, in.name)
		}
	}
}

var (
	portableName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,50}$`)
	portableKey  = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
)

// checkListing holds a tool to what every client accepts.
func checkListing(t *testing.T, tool *catalog.Tool) {
	text := tool.AppendListing(nil)
	decoded, err := value.Decode(text)
	check(t, err)
	listed := decoded.(value.Object)
	input := listed["inputSchema"].(value.Object)
	if !portableName.MatchString(tool.Name) || len(listed["description"].(string)) > 1024 || len(text) > 64<<10 || input["anyOf"] != nil {
		t.Errorf("%s has an unportable name, description, size or root", tool.Name)
	}
	for _, arg := range tool.Args {
		if !portableKey.MatchString(arg.Name) {
			t.Errorf("%s has the key %q", tool.Name, arg.Name)
		}
	}
	for queue := []any{input}; len(queue) > 0; queue = queue[1:] {
		s := queue[0].(value.Object)
		kind := string(value.Append(nil, s["type"]))
		description, _ := s["description"].(string)
		if s["type"] == nil || strings.Contains(kind, "array") && s["items"] == nil || len(description) > 1024 ||
			s["$ref"] != nil || s["allOf"] != nil || s["nullable"] != nil || s["format"] != nil && s["format"] != "date-time" {
			t.Errorf("%s advertises %.200s", tool.Name, value.Append(nil, s))
		}
		properties, _ := s["properties"].(value.Object)
		for _, property := range properties {
			queue = append(queue, property)
		}
		members, _ := s["anyOf"].([]any)
		queue = append(queue, members...)
		if items, _ := s["items"].(value.Object); len(items) > 0 {
			queue = append(queue, items)
		}
	}
}

// oracle lists a document's inputs. It shares no code with the generator, not even the parser.
type oracle struct {
	t     *testing.T
	files map[string]*yaml.Node
}

type input struct {
	place catalog.In
	name  string
}

// node is a value and the file that it is in.
type node struct {
	*yaml.Node
	file string
}

func (o *oracle) open(file string) node {
	if o.files[file] == nil {
		text, err := os.ReadFile(file)
		check(o.t, err)
		var document yaml.Node
		// This parser takes JSON as YAML, which has no escaped surrogates.
		check(o.t, yaml.Unmarshal(surrogate.ReplaceAll(text, []byte("?")), &document))
		o.files[file] = document.Content[0]
	}
	return node{o.files[file], file}
}

var surrogate = regexp.MustCompile(`(?i)\\ud[89a-f]..`)

// children yields the members of a mapping, or the items of a list.
func (n node) children(yield func(string, node) bool) {
	for i := 0; n.Node != nil && i < len(n.Content); i++ {
		key := ""
		if n.Kind == yaml.MappingNode {
			key, i = n.Content[i].Value, i+1
		}
		child := n.Content[i]
		if child.Alias != nil {
			child = child.Alias
		}
		if !yield(key, node{child, n.file}) {
			return
		}
	}
}

func (n node) get(key string) node {
	for name, child := range n.children {
		if name == key {
			return child
		}
	}
	return node{}
}

func (n node) text() string {
	if n.Node == nil {
		return ""
	}
	return n.Value
}

func (o *oracle) deref(n node) node {
	ref := n.get("$ref").text()
	if ref == "" {
		return n
	}
	file, pointer, _ := strings.Cut(ref, "#")
	n = o.open(n.file)
	if file != "" {
		n = o.open(filepath.Join(filepath.Dir(n.file), file))
	}
	for step := range strings.FieldsFuncSeq(pointer, func(r rune) bool { return r == '/' }) {
		step, _ = url.PathUnescape(strings.ReplaceAll(step, "~1", "/"))
		n = n.get(step)
	}
	return o.deref(n)
}

func (o *oracle) operations(spec string) map[string][]input {
	found := map[string][]input{}
	for path, item := range o.open(spec).get("paths").children {
		item = o.deref(item)
		for method, op := range item.children {
			if slices.Contains(strings.Fields("get put post delete options head patch trace"), method) {
				found[strings.ToUpper(method)+" "+path] = slices.Concat(o.inputs(item), o.inputs(o.deref(op)))
			}
		}
	}
	return found
}

func (o *oracle) inputs(holder node) (inputs []input) {
	for _, param := range holder.get("parameters").children {
		param = o.deref(param)
		switch param.get("in").text() {
		case "body":
			inputs = append(inputs, o.fields(param.get("schema"))...)
		case "formData":
			inputs = append(inputs, input{catalog.InField, param.get("name").text()})
		default:
			inputs = append(inputs, input{catalog.In(param.get("in").text()), param.get("name").text()})
		}
	}
	for _, media := range o.deref(holder.get("requestBody")).get("content").children {
		inputs = append(inputs, o.fields(media.get("schema"))...)
	}
	return inputs
}

func (o *oracle) fields(schema node) (inputs []input) {
	schema = o.deref(schema)
	for name, property := range o.deref(schema.get("properties")).children {
		if !o.readOnly(property) {
			inputs = append(inputs, input{catalog.InField, name})
		}
	}
	for _, keyword := range []string{"allOf", "anyOf", "oneOf"} {
		for _, part := range schema.get(keyword).children {
			inputs = append(inputs, o.fields(part)...)
		}
	}
	return inputs
}

func (o *oracle) readOnly(schema node) bool {
	is := schema.get("readOnly").text() == "true" || o.deref(schema).get("readOnly").text() == "true"
	for _, part := range o.deref(schema).get("allOf").children {
		is = is || o.readOnly(part)
	}
	return is
}
