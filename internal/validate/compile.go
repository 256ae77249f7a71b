// Package validate checks values against a catalog's schemas and says what is
// wrong in words that a model can act on.
package validate

import (
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// The keywords that catalog schemas add to JSON Schema 2020-12.
const (
	// PatternKeyword holds a pattern that Go's regexp cannot compile.
	PatternKeyword = "x-pattern"
	// ExclusiveKeyword marks an anyOf whose members' fields may not be mixed.
	ExclusiveKeyword = "x-exclusive"
)

// Formats are the values of "format" that are enforced. Documents use the rest too loosely.
var Formats = []string{"date-time", LooseTime, "date", "uuid", "email", "ipv4", "ipv6", "int32", "int64"}

const (
	base           = "catalog:///"
	patternTimeout = 250 * time.Millisecond
)

// Compiler compiles schemas that share a catalog's definitions. It is safe for concurrent use.
type Compiler struct {
	mu          sync.Mutex
	definitions []catalog.Definition
	compiler    *jsonschema.Compiler
	compiled    map[catalog.JSON]*Schema
	// replies compiles the schemas of replies. It is nil in that compiler itself.
	replies *Compiler
}

// NewCompiler returns a Compiler that does no work until it is used.
func NewCompiler(definitions []catalog.Definition) *Compiler {
	replies := &Compiler{definitions: definitions, compiled: map[catalog.JSON]*Schema{}}
	return &Compiler{definitions: definitions, compiled: map[catalog.JSON]*Schema{}, replies: replies}
}

// CompileReply compiles the schema of a reply, in which a date-time is a LooseTime.
// Pydantic calls every datetime a date-time, and writes a naive one without a zone.
func (c *Compiler) CompileReply(schema catalog.JSON) (*Schema, error) {
	return c.replies.Compile(schema)
}

// Compile compiles one schema.
func (c *Compiler) Compile(schema catalog.JSON) (*Schema, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if done := c.compiled[schema]; done != nil {
		return done, nil
	}
	if c.compiler == nil {
		c.compiler = newCompiler(c.definitions)
		if c.replies == nil {
			c.compiler.Formats["date-time"] = isLooseTime
		}
	}
	url := base + "=" + strconv.Itoa(len(c.compiled))
	if err := c.compiler.AddResource(url, strings.NewReader(string(schema))); err != nil {
		return nil, err
	}
	root, err := c.compiler.Compile(url)
	if err != nil {
		c.compiler = nil // it keeps half-compiled schemas
		return nil, err
	}
	c.compiled[schema] = &Schema{root: root}
	return c.compiled[schema], nil
}

func newCompiler(definitions []catalog.Definition) *jsonschema.Compiler {
	byURL := make(map[string]catalog.JSON, len(definitions))
	for _, d := range definitions {
		byURL[base+d.Name] = d.Schema
	}
	c := jsonschema.NewCompiler()
	c.Draft = jsonschema.Draft2020
	c.AssertFormat, c.ExtractAnnotations = true, true
	c.Formats["int32"], c.Formats["int64"] = fitsBits(32), fitsBits(64)
	c.Formats[LooseTime] = isLooseTime
	c.RegisterExtension(PatternKeyword, nil, patternCompiler{})
	c.RegisterExtension(ExclusiveKeyword, nil, exclusive{})
	// The default would read files.
	c.LoadURL = func(url string) (io.ReadCloser, error) {
		schema, ok := byURL[url]
		if !ok {
			return nil, fmt.Errorf("%s is not a definition of the catalog", url)
		}
		return io.NopCloser(strings.NewReader(string(schema))), nil
	}
	return c
}

func fitsBits(bits int) func(any) bool {
	return func(v any) bool {
		number, ok := v.(json.Number)
		if !ok {
			return true
		}
		n, whole := new(big.Int).SetString(value.Plain(number), 10)
		if whole && n.Sign() < 0 {
			n.Not(n)
		}
		return !whole || n.BitLen() < bits
	}
}

// CompilePattern compiles an ECMAScript pattern, with a limit on backtracking.
func CompilePattern(pattern string) (*regexp2.Regexp, error) {
	re, err := regexp2.Compile(pattern, regexp2.ECMAScript|regexp2.Unicode)
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = patternTimeout
	return re, nil
}

type patternCompiler struct{}

func (patternCompiler) Compile(_ jsonschema.CompilerContext, schema map[string]any) (jsonschema.ExtSchema, error) {
	source, ok := schema[PatternKeyword].(string)
	if !ok {
		return nil, nil
	}
	re, err := CompilePattern(source)
	return pattern{re}, err
}

type pattern struct{ *regexp2.Regexp }

func (p pattern) Validate(ctx jsonschema.ValidationContext, v any) error {
	if text, ok := v.(string); ok {
		if matched, _ := p.MatchString(text); !matched { // a timeout is no match
			return p.mismatch(ctx)
		}
	}
	return nil
}

func (p pattern) mismatch(ctx jsonschema.ValidationContext) error {
	return ctx.Error(PatternKeyword, "does not match pattern '%s'", p.String())
}

// exclusive asserts nothing; the search for unknown fields looks for it.
type exclusive struct{}

func (exclusive) Compile(_ jsonschema.CompilerContext, schema map[string]any) (jsonschema.ExtSchema, error) {
	if schema[ExclusiveKeyword] != true {
		return nil, nil
	}
	return exclusive{}, nil
}

func (exclusive) Validate(jsonschema.ValidationContext, any) error { return nil }
