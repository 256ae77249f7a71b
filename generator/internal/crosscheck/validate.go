package crosscheck

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/source"
	"github.com/mcpgen/mcpgen/internal/validate"
)

// Validate lists where the document departs from OpenAPI.
func (d *Document) Validate(ctx context.Context) problem.List {
	err := guard(func() error {
		// An example that does not fit its schema does no harm: mcpgen does not use it.
		return d.model.Validate(ctx, openapi3.EnableMultiError(), openapi3.DisableExamplesValidation(), openapi3.SetRegexCompiler(compilePattern))
	})
	problems := slices.Clone(d.unread)
	for _, one := range split(err) {
		at, cause := d.locate(one)
		problems.Add(at.Pos(), "kin-openapi: %s", brief(cause.Error()))
	}
	return problems.Sorted()
}

// split returns the errors that err is a list of.
func split(err error) []error {
	if list, ok := err.(openapi3.MultiError); ok { //nolint:errorlint // a list further down belongs to one error
		return list
	}
	if err == nil {
		return nil
	}
	return []error{err}
}

// locate follows an error's causes to the innermost that has a place. So a fault in a shared schema is one problem, however it was reached.
func (d *Document) locate(err error) (at *source.Node, cause error) {
	at, cause = d.bundle.root, err
	for ; err != nil; err = errors.Unwrap(err) {
		if part, inner := d.partNamedBy(err, at); part != nil {
			at, cause = part, inner
		} else if origin := originOf(err); origin != nil && origin.Key != nil {
			at, cause = cmp.Or(d.bundle.at(origin.Key.Line), at), err
		}
	}
	return at, cause
}

// partNamedBy returns the part of the document that an error's context names, and the error without that context.
func (d *Document) partNamedBy(err error, within *source.Node) (part *source.Node, inner error) {
	switch named := err.(type) { //nolint:errorlint // locate does the unwrapping
	case *openapi3.SectionValidationError:
		return within.Get(named.Section), named.Cause
	case *openapi3.PathValidationError:
		return within.Get(named.Path), named.Cause
	case *openapi3.OperationValidationError:
		return within.Get(strings.ToLower(named.Method)), named.Cause
	case *openapi3.ComponentValidationError:
		if named.Section == "schema" {
			return d.bundle.schema(named.Name), named.Cause
		}
	}
	return nil, err
}

// originOf reads the Origin field that some thirty of kin-openapi's errors have, with no method in common.
func originOf(err error) *openapi3.Origin {
	fields := reflect.Indirect(reflect.ValueOf(err))
	if fields.Kind() != reflect.Struct || !fields.FieldByName("Origin").IsValid() {
		return nil
	}
	origin, _ := reflect.TypeAssert[*openapi3.Origin](fields.FieldByName("Origin"))
	return origin
}

// pattern matches as ECMAScript does, which OpenAPI prescribes. Go's own engine refuses lookarounds.
type pattern func(string) (bool, error)

func (p pattern) MatchString(text string) bool {
	matched, _ := p(text) // a timeout is no match
	return matched
}

func compilePattern(expression string) (openapi3.RegexMatcher, error) {
	if compiled, err := regexp.Compile(expression); err == nil {
		return compiled, nil
	}
	compiled, err := validate.CompilePattern(expression)
	if err != nil {
		return nil, err
	}
	return pattern(compiled.MatchString), nil
}
