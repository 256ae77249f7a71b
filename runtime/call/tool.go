package call

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// AddTool adds a hand-written tool, which passes the same checks and gates as any other.
//
// If tool.Args is nil, the arguments are the fields of Args. A field tagged
// omitzero is optional, and its jsonschema tag is its description.
func AddTool[Args, Result any](s *Server, tool catalog.Tool, run func(context.Context, Args) (Result, error)) {
	if err := s.add(tool, reflect.TypeFor[Args]()); err != nil {
		s.problems = append(s.problems, fmt.Errorf("tool %q: %w", tool.Name, err))
		return
	}
	s.hooksOf(tool.Name).Run = hook.EraseRun(reflect.ValueOf(run))
}

// AddBefore gives a hand-written tool a Before hook, as [Hooks] does for a generated one.
// A tool that makes consequential calls needs one, to preview them for the person who approves.
func AddBefore[Args any](s *Server, tool string, before func(context.Context, *Args) error) {
	if s.exists(tool) {
		s.hooksOf(tool).Before = hook.EraseBefore(reflect.ValueOf(before))
	}
}

// add registers a hand-written tool, with the gates that its safety implies.
func (s *Server) add(tool catalog.Tool, args reflect.Type) (err error) {
	if tool.Safety.Waiver == "" {
		tool.Safety = tool.Safety.Implied()
	}
	safety := &tool.Safety
	switch {
	case !validName(tool.Name):
		return errors.New("a name has 1 to 64 letters, digits, _ or -")
	case !slices.Contains(catalog.Effects, safety.Effect):
		return fmt.Errorf("set Safety.Effect to one of %q", catalog.Effects)
	case safety.LowestProfile != "" && !slices.Contains(catalog.Profiles, safety.LowestProfile):
		return fmt.Errorf("set Safety.LowestProfile to one of %q", catalog.Profiles)
	case (safety.PersonOnly || safety.Tiers != nil) && !safety.Consequential, safety.Limit != nil && !safety.Keyed():
		return errors.New("with a Waiver, PersonOnly and Tiers need Consequential, and a Limit needs Idempotency")
	case slices.ContainsFunc(s.Catalog.Tools, func(t *catalog.Tool) bool { return t.Name == tool.Name || slices.Contains(t.Aliases, tool.Name) }):
		return errors.New("it exists; to change it, use its Replace hook")
	}
	if tool.Args == nil {
		if tool.Args, err = argsOf(args); err != nil {
			return err
		}
	}
	tool.Narrowable = safety.ReadOnly() && !s.Catalog.Defaults.WholeResults
	tool.Resumable = !safety.ReadOnly() && !s.Catalog.Defaults.WholeResults
	s.Catalog.Tools = append(s.Catalog.Tools, &tool)
	return nil
}

func validName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return name != "" && len(name) <= 64 && strings.Trim(name, allowed) == ""
}

func argsOf(t reflect.Type) (args []catalog.Arg, err error) {
	exact := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[json.Number](): {Type: "number"}}
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: exact})
	if err != nil {
		return nil, err
	}
	for _, name := range schema.PropertyOrder {
		text, err := json.Marshal(schema.Properties[name])
		if err != nil {
			return nil, err
		}
		args = append(args, catalog.Arg{Name: name, In: catalog.InField, Required: slices.Contains(schema.Required, name), Schema: catalog.JSON(text)})
	}
	return args, nil
}
