package validate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/spell"
)

const (
	maxShown = 5
	// maxProblems is where a check stops looking for more.
	maxProblems = 100
	maxMessage  = 400
)

// Schema is a compiled schema.
type Schema struct {
	root *jsonschema.Schema
	// The outline is made when Conform first needs it.
	outlined sync.Once
	outline  *outline
}

// Problem is one way in which a value is wrong.
type Problem struct {
	// Path is where, in the form $.items[0].name.
	Path    string
	Message string
}

// Problems is a list of problems that reads as one message.
type Problems []Problem

func (ps Problems) String() string {
	var lines []string
	for _, p := range ps[:min(len(ps), maxShown)] {
		lines = append(lines, spell.Clip(p.Path+": "+p.Message, maxMessage))
	}
	if len(ps) >= maxProblems {
		lines = append(lines, "and many more")
	} else if len(ps) > maxShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(ps)-maxShown))
	}
	return strings.Join(lines, "\n")
}

// Under keeps the problems at or below a path.
func (ps Problems) Under(path string) Problems {
	return slices.DeleteFunc(ps, func(p Problem) bool {
		return p.Path != path && !strings.HasPrefix(p.Path, path+".") && !strings.HasPrefix(p.Path, path+"[")
	})
}

// Check lists the ways in which v, found at path, breaks the schema.
func (s *Schema) Check(path string, v any) Problems {
	c := checker{ctx: context.Background()}
	return c.unlessHalted(path, c.check(s, path, v))
}

func (c *checker) unlessHalted(path string, problems Problems) Problems {
	if c.halted != "" {
		return Problems{{path, c.halted}}
	}
	return problems
}

func (c *checker) check(s *Schema, path string, v any) Problems {
	if !c.affordable(s.root, v) {
		c.halted = cmp.Or(c.halted, tooCostly)
		return nil
	}
	err := c.validate(s.root, v)
	if err == nil {
		return nil
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return Problems{{path, err.Error()}}
	}
	var problems Problems
	for _, leaf := range causes(invalid) {
		problems = append(problems, Problem{path + dotted(leaf.InstanceLocation), leaf.Message})
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}

// Admit is Check for what a model sends. It first decodes objects and lists
// that arrived as JSON strings, and it also refuses fields that no schema names.
func (s *Schema) Admit(path string, v any) (any, Problems) {
	c := checker{ctx: context.Background()}
	return c.admit(s, path, v)
}

func (c *checker) admit(s *Schema, path string, v any) (any, Problems) {
	roots := []*jsonschema.Schema{s.root}
	v = c.decodeStrings(roots, v, 0)
	problems := c.check(s, path, v)
	// A mistyped name explains a missing one, so it comes first.
	problems = append(c.unknownFields(nil, roots, path, v), problems...)
	return v, c.unlessHalted(path, problems)
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

func dotted(pointer string) string {
	var path strings.Builder
	for _, step := range strings.Split(pointer, "/")[1:] {
		if _, err := strconv.Atoi(step); err == nil {
			path.WriteString("[" + step + "]")
		} else if name, err := url.PathUnescape(step); err == nil {
			path.WriteString("." + unescapePointer.Replace(name))
		}
	}
	return path.String()
}
