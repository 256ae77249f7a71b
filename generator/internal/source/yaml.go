package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

func parseYAML(file *File, text []byte) (root *Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, problem.At(problem.Pos{File: file.Name}, "the file is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, yamlProblem(file, text, err)
		}
		c := converter{file: file, anchors: map[*yaml.Node]anchor{}}
		n, err := c.node(document.Content[0], 0)
		switch {
		case err != nil:
			return nil, err
		case n.Kind == Null:
		case root != nil:
			return nil, problem.At(n.Pos(), "a second YAML document starts here; give each its own file")
		default:
			root = n
		}
	}
}

// bareRoute matches a line of a list in brackets on which a route with a placeholder is not quoted.
var bareRoute = regexp.MustCompile(`(^\s*[A-Z]+ |[\[,]\s*([A-Za-z]+ )?)/[^\s"',]*\{`)

func yamlProblem(file *File, text []byte, err error) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return problem.At(problem.Pos{File: file.Name}, "this is not YAML: %v", err)
	}
	message := e.Message
	if e.ContextMsg != "" && e.ContextMark.Line != e.Mark.Line {
		message += ", " + e.ContextMsg + " from " + e.ContextMark.String()
	}
	return problem.At(problem.Pos{File: file.Name, Line: e.Mark.Line, Column: e.Mark.Column}, "this is not YAML: %s; %s", message, yamlAdvice(text, e.Mark.Line))
}

// pastedSpace matches a no-break space where YAML needs a plain one.
var pastedSpace = regexp.MustCompile(`^[ -]*\x{a0}|^[^:#]*:\x{a0}`)

// yamlAdvice names the likely cause of an error on a line.
func yamlAdvice(text []byte, at int) string {
	const general = "check the quotes, and indent with spaces"
	lines := strings.Split(string(text), "\n")
	if at < 1 || at > len(lines) {
		return general
	}
	switch line := lines[at-1]; {
	case bareRoute.MatchString(line):
		return `quote a route with braces inside [ ], as in ["GET /things/{id}"]`
	case strings.HasPrefix(line, "```"):
		return "remove the Markdown fence around the text"
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return "the line starts with a tab, so indent with spaces"
	}
	// The parser may notice only some lines later.
	if i := slices.IndexFunc(lines[:at], pastedSpace.MatchString); i >= 0 {
		return fmt.Sprintf("line %d has a no-break space, so type a plain one", i+1)
	}
	return general
}

// converter expands aliases by sharing, and counts what they stand for.
type converter struct {
	file           *File
	anchors        map[*yaml.Node]anchor
	count, aliased int
	// deepest is the depth reached within the node at hand.
	deepest int
}

type anchor struct {
	node         *Node
	size, height int
}

func (c *converter) node(y *yaml.Node, depth int) (*Node, error) {
	n := &Node{File: c.file, line: int32(y.Line), column: int32(y.Column)}
	before, outside := c.count, c.deepest
	c.count, c.deepest = c.count+1, depth
	defer func() { c.deepest = max(c.deepest, outside) }()
	switch {
	case depth > MaxDepth:
		return nil, tooDeep(n)
	case y.Kind == yaml.AliasNode:
		return c.alias(n, y, depth)
	case y.Kind == yaml.ScalarNode:
		n.Text, n.Kind = y.Value, String
		if y.Style == 0 || y.Style&yaml.TaggedStyle != 0 && y.ShortTag() != "!!str" {
			n.Kind = plainKind(y.Value)
		}
	case y.Kind == yaml.SequenceNode:
		n.Kind, n.Children = Array, make([]*Node, 0, len(y.Content))
		for _, item := range y.Content {
			child, err := c.node(item, depth+1)
			if err != nil {
				return nil, err
			}
			n.add(child)
		}
	default:
		if err := c.mapping(n, y, depth); err != nil {
			return nil, err
		}
	}
	if y.Anchor != "" {
		c.anchors[y] = anchor{n, c.count - before, c.deepest - depth}
	}
	return n, nil
}

func (c *converter) alias(at *Node, y *yaml.Node, depth int) (*Node, error) {
	target, done := c.anchors[y.Alias]
	if !done {
		return nil, problem.At(at.Pos(), "the alias *%s is inside its own anchor; use $ref for recursion", y.Value)
	}
	c.deepest = depth + target.height
	if c.deepest > MaxDepth {
		return nil, tooDeep(at)
	}
	c.count += target.size
	c.aliased += target.size
	if c.aliased > MaxAliased {
		return nil, problem.At(at.Pos(), "aliases expand to more than %d values; use $ref for what repeats", MaxAliased)
	}
	return new(*target.node), nil
}

func (c *converter) mapping(n *Node, y *yaml.Node, depth int) error {
	n.Kind, n.Children = Object, make([]*Node, 0, len(y.Content)/2)
	var merged []*Node
	for i := 0; i < len(y.Content); i += 2 {
		key := y.Content[i]
		child, err := c.node(y.Content[i+1], depth+1)
		if err != nil {
			return err
		}
		if key.Anchor != "" {
			c.anchors[key] = anchor{node: &Node{File: c.file, Kind: String, Text: key.Value}}
		}
		child.Key, child.line, child.column = cmp.Or(key.Alias, key).Value, int32(key.Line), int32(key.Column)
		switch {
		case cmp.Or(key.Alias, key).Kind != yaml.ScalarNode:
			return problem.At(child.Pos(), "a key must be text; quote a value that starts with { or [")
		case key.Value != "<<" || key.Style != 0:
			n.add(child)
		case child.Kind == Array:
			merged = append(merged, child.Children...)
		default:
			merged = append(merged, child)
		}
	}
	for _, source := range merged {
		if source.Kind != Object {
			return problem.At(source.Pos(), "only mappings can be merged with <<")
		}
		for _, member := range source.Children {
			if n.Get(member.Key) == nil {
				n.put(new(*member))
			}
		}
	}
	return nil
}

var yamlNumber = regexp.MustCompile(`^(?:([-+]?)(\d*)(?:\.(\d*))?([eE][-+]?\d+)?|0x[0-9a-fA-F]+|0o[0-7]+)$`)

// plainKind follows YAML 1.2, where on, no and 2024-01-02 are text.
func plainKind(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return Bool
	}
	if strings.IndexByte("+-.0123456789", text[0]) < 0 {
		return String
	}
	if m := yamlNumber.FindStringSubmatch(text); m != nil && (text[0] == '0' || m[2]+m[3] != "") {
		return Number
	}
	return String
}

// jsonNumber respells a YAML number such as +.5 or 0x1F for JSON.
func jsonNumber(text string) string {
	m := yamlNumber.FindStringSubmatch(text)
	if m[2]+m[3] == "" {
		n, _ := new(big.Int).SetString(text, 0)
		return n.String()
	}
	number := strings.TrimPrefix(m[1], "+") + cmp.Or(strings.TrimLeft(m[2], "0"), "0")
	if m[3] != "" {
		number += "." + m[3]
	}
	return number + m[4]
}
