package clientfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is that format. The keys that are set must be bare keys, at least two to a path.
type TOML struct{}

// headerKeys is how many keys the header of a new table has, as in [mcp_servers.shop].
const headerKeys = 2

func (TOML) decode(text string) (tree map[string]any, err error) {
	err = toml.Unmarshal([]byte(text), &tree)
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := syntax.Position()
		return nil, fmt.Errorf("line %d, column %d: %w", line, column, err)
	}
	return tree, err
}

func (TOML) set(text string, path []string, value string) (string, error) {
	p := &tomlPlace{text: text, path: path, value: value}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		keys, end := keysOf(node)
		if node.Kind == unstable.KeyValue {
			p.visit(table, node)
			end = endOf(node)
		} else {
			table = keys
		}
		// A table above the entry will do only if the entry is already there, in dotted keys.
		inEntry := len(table) >= headerKeys || node.Kind == unstable.KeyValue && sharedKeys(slices.Concat(table, keys), path) >= headerKeys
		if inEntry {
			at := end + strings.IndexAny(text[end:]+"\n", "\r\n")
			p.offer(table, at, lineEnd(text))
		}
	}
	if p.edit != nil {
		return text[:p.edit.start] + p.edit.text + text[p.edit.end:], parser.Error()
	}
	eol, keys := lineEnd(text), min(headerKeys, len(path)-1)
	if text != "" {
		text = withLineEnd(text) + eol
	}
	return text + "[" + strings.Join(path[:keys], ".") + "]" + eol + p.assignment(keys) + eol, parser.Error()
}

// tomlPlace looks for where a value goes: in place of the old one, or else in the innermost table on its path.
type tomlPlace struct {
	text, value string
	path        []string

	edit *splice
	// depth is how many keys of the path lead to the edit.
	depth int
}

type splice struct {
	start, end int
	text       string
}

func (p *tomlPlace) assignment(depth int) string {
	return strings.Join(p.path[depth:], ".") + " = " + p.value
}

// offer considers adding the value to a table, at an offset.
func (p *tomlPlace) offer(table []string, at int, separator string) {
	if depth := len(table); depth >= p.depth && depth < len(p.path) && sharedKeys(table, p.path) == depth {
		p.edit, p.depth = &splice{at, at, separator + p.assignment(depth)}, depth
	}
}

// visit looks at an assignment, and at those of its inline table.
func (p *tomlPlace) visit(table []string, assignment *unstable.Node) {
	keys, keysEnd := keysOf(assignment)
	path, end := slices.Concat(table, keys), endOf(assignment)
	start := end - len(strings.TrimLeft(p.text[keysEnd:end], " \t="))
	if slices.Equal(path, p.path) {
		p.edit, p.depth = &splice{start, end, p.value}, len(path)
		return
	}
	if assignment.Value().Kind != unstable.InlineTable {
		return
	}
	p.offer(path, start+1, "")
	for members := assignment.Value().Children(); members.Next(); {
		p.offer(path, endOf(members.Node()), ", ")
		p.visit(path, members.Node())
	}
}

func keysOf(node *unstable.Node) (keys []string, end int) {
	for key := node.Key(); key.Next(); {
		keys, end = append(keys, string(key.Node().Data)), endOf(key.Node())
	}
	return keys, end
}

func endOf(node *unstable.Node) int { return int(node.Raw.Offset + node.Raw.Length) }

// sharedKeys counts the keys with which both paths start.
func sharedKeys(a, b []string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
