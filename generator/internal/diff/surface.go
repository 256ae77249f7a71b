package diff

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/generator/internal/handwritten"
	"github.com/mcpgen/mcpgen/generator/internal/policy"
	"github.com/mcpgen/mcpgen/generator/internal/surface"
	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/internal/value"
)

// Files is the content of a surface folder, by slash-separated path.
type Files = map[string][]byte

// Surface is one side of a comparison. The zero Surface is a server that does not exist yet.
//
// It keeps the files as JSON values too, so that a member that this version does not know is still compared.
type Surface struct {
	server      value.Object
	earlier     surface.Earlier
	rows        []surface.Row
	tools       []*tool
	definitions map[string]*node
	code        []handwritten.Use
	// guides has the text of each guide, by name.
	guides value.Object
	// overruled has what was inferred for each tool whose rule gives it less.
	overruled map[string]policy.Finding
	// conjunctions has one node for each list of nodes that apply together, by their addresses.
	conjunctions map[string]*node
}

type tool struct {
	snapshot.Tool
	text               []byte
	file, listed, plan value.Object
}

// Parse reads the files of a surface folder.
func Parse(files Files) (*Surface, error) {
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(files[snapshot.ServerFile], &head); err != nil || head.Format == 0 {
		return nil, fmt.Errorf("%s is missing or damaged; run mcpgen generate", snapshot.ServerFile)
	}
	if head.Format > snapshot.Version {
		return nil, fmt.Errorf("the surface is in format %d, and this mcpgen reads up to %d; upgrade mcpgen", head.Format, snapshot.Version)
	}
	if files[snapshot.IndexFile] == nil {
		return nil, fmt.Errorf("%s is missing; run mcpgen generate", snapshot.IndexFile)
	}
	s := &Surface{guides: value.Object{}, definitions: map[string]*node{}, conjunctions: map[string]*node{}, overruled: map[string]policy.Finding{}}
	earlier, err := surface.ReadEarlier(asFS(files))
	if err != nil {
		return nil, err
	}
	s.earlier, s.rows = *earlier, earlier.Rows
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := s.read(name, files[name]); err != nil {
			return nil, fmt.Errorf("%s: %w; %s", name, err, s.remedy(name))
		}
	}
	for _, row := range s.rows {
		if row.Status == policy.Exposed {
			s.overruled[row.Name] = row.Facts.Overruled
		}
	}
	return s, nil
}

func asFS(files Files) fs.FS {
	folder := make(fstest.MapFS, len(files))
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	return folder
}

// remedy says what to do about a bad file. Generating mends only the generator's own.
func (s *Surface) remedy(name string) string {
	listed := func(row surface.Row) bool {
		return row.Status == policy.Exposed && name == path.Join(snapshot.ToolsDir, row.Name+".json")
	}
	switch {
	case name == snapshot.CodeFile, name == snapshot.ServerFile, slices.ContainsFunc(s.rows, listed):
		return "run mcpgen generate"
	case path.Dir(name) == snapshot.SchemasDir:
		return "delete it, and run mcpgen generate"
	}
	return "mcpgen did not write this file, so delete it"
}

func (s *Surface) read(name string, text []byte) (err error) {
	if name == snapshot.CodeFile {
		s.code, err = handwritten.Parse(text)
		return err
	}
	if stem := strings.TrimSuffix(path.Base(name), ".md"); name == snapshot.GuideFile(stem) {
		s.guides[stem] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return nil
	}
	stem, isJSON := strings.CutSuffix(path.Base(name), ".json")
	if !isJSON {
		return nil
	}
	compact := jsontext.Value(bytes.Clone(text))
	if err := compact.Compact(); err != nil {
		return err
	}
	content, err := value.Decode(compact)
	switch file := object(content); {
	case err != nil:
	case name == snapshot.ServerFile:
		s.server = object(file["server"])
		if s.server == nil {
			err = errors.New("it describes no server")
		}
	case path.Dir(name) == snapshot.SchemasDir:
		s.definitions[stem] = s.newNode(content, stem, "")
	case path.Dir(name) == snapshot.ToolsDir:
		t := &tool{text: compact, file: file, listed: object(file["listed"]), plan: object(file["plan"])}
		err = json.Unmarshal(compact, &t.Tool)
		if err == nil && t.Plan.Name == "" {
			err = errors.New("it describes no tool")
		} else if err == nil && t.Plan.Name != stem {
			err = fmt.Errorf("it describes the tool %s", t.Plan.Name)
		}
		s.tools = append(s.tools, t)
	}
	return err
}

// Name is the server's name.
func (s *Surface) Name() string { return text(s.server["name"]) }

// AsEarlier is the surface as the history from which a later one is built.
func (s *Surface) AsEarlier() *surface.Earlier { return &s.earlier }

// BearsOn reports whether a later surface might differ, had it been built with this one as its history.
func (s *Surface) BearsOn(later *Surface) bool {
	names := s.earlier.Names()
	return !slices.Equal(s.earlier.BasePaths, later.earlier.BasePaths) || slices.ContainsFunc(later.rows, func(row surface.Row) bool {
		name, known := names[row.Operation]
		return known && (name != row.Name || row.Facts.ReviewedArguments != nil || row.Facts.Overruled.String() != s.overruled[name].String())
	})
}

func (s *Surface) size() Size {
	size := Size{Tools: len(s.tools)}
	for _, t := range s.tools {
		size.Bytes += len(t.Listed)
	}
	return size
}

func (t *tool) backend() string {
	if t.Plan.Request == nil {
		return ""
	}
	return t.Plan.Request.Backend
}

// advertised is the schema of an argument in tools/list.
func (t *tool) advertised(argument string) any {
	return object(object(t.listed["inputSchema"])["properties"])[argument]
}

// checked is the schema that an argument's values are held to.
func (t *tool) checked(argument value.Object) any {
	if strict, ok := argument["strict"]; ok {
		return strict
	}
	return t.advertised(text(argument["name"]))
}

func object(v any) value.Object {
	o, _ := v.(value.Object)
	return o
}

func list(v any) []any {
	l, _ := v.([]any)
	return l
}

func text(v any) string {
	s, _ := v.(string)
	return s
}

// show writes a value for a person.
func show(v any) string {
	if v == nil {
		return "none"
	}
	return cmp.Or(text(v), string(value.AppendCanonical(nil, v)))
}

func showEach(v any) (shown []string) {
	for _, item := range list(v) {
		shown = append(shown, show(item))
	}
	return shown
}
