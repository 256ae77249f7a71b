package contract

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mcpgen/mcpgen/generator/internal/api"
	"github.com/mcpgen/mcpgen/generator/internal/config"
	"github.com/mcpgen/mcpgen/generator/internal/input"
	"github.com/mcpgen/mcpgen/generator/internal/naming"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/generator/internal/source"
)

// statedRoute finds a line of a description that starts like GET /books/{id}.
var statedRoute = regexp.MustCompile(`(?m)^(?:GET|POST|PUT|PATCH|DELETE) /(?:[^\s?]*[\w}/])?`)

// Survey is what a folder seems to hold. Its paths are absolute.
type Survey struct {
	Documents []string
	Manifest  string
	Envelope  string
	// Tools name their files relative to the folder.
	Tools []config.Tool
	// Unused lists the schemas that no tool names.
	Unused []string
}

// model is a schema file, and the part that its name suggests it plays.
type model struct {
	name string
	modelName
	schema *schema.Schema
	used   bool
}

// Inspect proposes tools for a folder. It binds a document's operations to the
// files that they refer to, and makes a tool of each other input: an HTTP call if its description
// states a route, or else a Go function.
func Inspect(folder string, inputs input.Log) (*Survey, error) {
	files, err := schemaFiles(folder, inputs)
	if err != nil {
		return nil, err
	}
	loader, survey := source.NewLoader(folder), new(Survey)
	loader.Inputs = inputs
	schemas := schema.NewReader(loader)
	var models []*model
	var operations []*api.Operation
	var problems problem.List
	for _, path := range files {
		file, err := loader.Open(path)
		switch {
		case problems.Absorb(problem.Pos{}, err):
		case file.Root.Get("openapi") != nil || file.Root.Get("swagger") != nil:
			if d, err := api.Read(loader, schemas, file, config.Source{}); !problems.Absorb(problem.Pos{}, err) {
				survey.Documents, operations = append(survey.Documents, path), append(operations, d.Operations...)
			}
		case isSchema(file.Root):
			name, _ := filepath.Rel(folder, path)
			models = append(models, newModel(filepath.ToSlash(name), schemas.ReadDefinition(file.Root)))
		case strings.Contains(strings.ToLower(filepath.Base(path)), "manifest") && entries(file.Root) != nil:
			survey.Manifest = path
		}
	}
	for _, op := range operations {
		survey.bindOperation(op, models)
	}
	survey.pairModels(models)
	if len(survey.Tools)+len(survey.Documents) == 0 && problems == nil {
		return nil, fmt.Errorf("%s holds no OpenAPI document, and no schema with a name like get-order-request.json", source.Display(folder))
	}
	return survey, problems.Err()
}

func isSchema(n *source.Node) bool {
	return slices.ContainsFunc([]string{"$schema", "$defs", "$ref", "properties", "type", "anyOf", "oneOf"}, func(key string) bool { return n.Get(key) != nil })
}

func newModel(name string, s *schema.Schema) *model {
	return &model{name: name, modelName: parseName(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))), schema: s}
}

// use marks a model as used, and returns its name. A nil model has none.
func (m *model) use() string {
	if m == nil {
		return ""
	}
	m.used = true
	return m.name
}

func find(models []*model, matches func(*model) bool) *model {
	if i := slices.IndexFunc(models, matches); i >= 0 {
		return models[i]
	}
	return nil
}

func (s *Survey) bindOperation(op *api.Operation, models []*model) {
	fileOf := func(target *schema.Schema) *model {
		return find(models, func(m *model) bool { return target != nil && m.schema.Ref == target.Target() })
	}
	var query []string
	for _, p := range op.Params {
		if p.Wire.In == "query" {
			query = append(query, p.Wire.Name)
		}
	}
	// A query's model is not referred to, but has the operation's parameters.
	fits := func(m *model) bool {
		properties := m.schema.Flat().Properties
		return m.role == Input && len(query) > 0 && len(properties) == len(query) &&
			!slices.ContainsFunc(properties, func(p schema.Property) bool { return !slices.Contains(query, p.Name) })
	}
	input, output := find(models, fits), fileOf(op.Reply.Schema)
	if op.Bodies != nil {
		input = fileOf(op.Bodies[0].Schema)
	}
	if input != nil || output != nil {
		s.add(config.Tool{Name: naming.Snake(cmp.Or(op.ID, op.Key())), HTTP: op.Key()}, input, output)
	}
}

func (s *Survey) pairModels(models []*model) {
	for _, input := range models {
		if input.role == Input && !input.used && cmp.Or(input.schema.Record(), input.schema.Flat()).Is("object") {
			route := statedRoute.FindString(input.schema.Flat().Description)
			s.add(config.Tool{Name: input.tool(), HTTP: route, Function: route == ""}, input, outputOf(input, models))
		}
	}
	for _, m := range models {
		if !m.used {
			s.Unused = append(s.Unused, m.name)
		}
	}
}

// outputOf finds GetBookResponse for GetBookRequest. For BookCreate it also takes BookOut, or else Book.
func outputOf(input *model, models []*model) *model {
	named := func(role Role, subject string) *model {
		return find(models, func(m *model) bool { return m.role == role && m.subject == subject })
	}
	if input.action == "" {
		return named(Output, input.subject)
	}
	return cmp.Or(named(Output, input.tool()), named(Output, input.subject+"_"+input.action), named(Output, input.subject), named(Other, input.subject))
}

func (s *Survey) add(tool config.Tool, input, output *model) {
	tool.Name, tool.Input, tool.Output = naming.Shorten(tool.Name, naming.MaxTool), input.use(), output.use()
	if slices.ContainsFunc(s.Tools, func(t config.Tool) bool { return t.Name == tool.Name }) {
		tool.Name = naming.Tagged(tool.Name, tool.HTTP+tool.Input, naming.MaxTool)
	}
	s.Tools = append(s.Tools, tool)
	if output != nil {
		if flat := output.schema.Flat(); flat.Requires("data") && flat.Property("meta") != nil && len(flat.Properties) == 2 {
			s.Envelope = "data"
		}
	}
}
