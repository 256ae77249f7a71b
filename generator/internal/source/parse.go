package source

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
)

// The limits on input. Each is well above the largest real documents.
const (
	MaxFileBytes = 128 << 20
	MaxDepth     = 200
	// MaxAliased is how many values a file's YAML aliases may stand for in all.
	MaxAliased = 2_000_000
	// MaxRefChain is how many references may lead straight to one another.
	MaxRefChain = 64
)

// Parse reads JSON or YAML.
func Parse(location, name string, text []byte) (*File, error) {
	file := &File{Location: location, Name: name}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, problem.At(problem.Pos{File: name}, "%v", err)
	}
	if !utf8.Valid(text) {
		at := 0
		for r, size := utf8.DecodeRune(text); r != utf8.RuneError || size > 1; r, size = utf8.DecodeRune(text[at:]) {
			at += size
		}
		return nil, problem.At(new(cursor).pos(file, text, at), "this is not UTF-8; save the file as UTF-8")
	}
	isJSON := strings.HasSuffix(strings.ToLower(strings.TrimSuffix(location, ".gz")), ".json")
	if isJSON || bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		file.Root, err = parseJSON(file, text)
	} else {
		file.Root, err = parseYAML(file, text)
	}
	return file, err
}

// cursor turns rising offsets into positions.
type cursor struct{ offset, line, column int }

func (c *cursor) pos(file *File, text []byte, offset int) problem.Pos {
	passed := text[c.offset:max(c.offset, min(offset, len(text)))]
	c.offset += len(passed)
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		c.line, c.column, passed = c.line+bytes.Count(passed, []byte("\n")), 0, passed[last+1:]
	}
	c.column += utf8.RuneCount(passed)
	return problem.Pos{File: file.Name, Line: c.line + 1, Column: c.column + 1}
}

func tooDeep(n *Node) error {
	return problem.At(n.Pos(), "values are nested more than %d deep; use $ref for the inner part", MaxDepth)
}

type jsonParser struct {
	*jsontext.Decoder
	cursor
	file *File
	text []byte
}

func parseJSON(file *File, text []byte) (*Node, error) {
	options := []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
	p := &jsonParser{Decoder: jsontext.NewDecoder(bytes.NewBuffer(text), options...), file: file, text: text}
	root, err := p.node(false)
	if err == nil {
		after := p.next()
		if _, err = p.ReadToken(); errors.Is(err, io.EOF) {
			return root, nil
		}
		return nil, problem.At(after, "text follows the JSON value; remove it")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return nil, problem.At(new(cursor).pos(file, text, int(syntax.ByteOffset)), "this is not JSON: %v", syntax.Err)
	}
	if errors.Is(err, io.EOF) {
		return nil, problem.At(problem.Pos{File: file.Name}, "the file is empty")
	}
	return nil, err
}

// next is the position of the token that comes next.
func (p *jsonParser) next() problem.Pos {
	rest := p.text[p.InputOffset():]
	return p.pos(p.file, p.text, len(p.text)-len(bytes.TrimLeft(rest, " \t\r\n,:")))
}

func (p *jsonParser) node(keyed bool) (*Node, error) {
	pos := p.next()
	n := &Node{File: p.file, line: int32(pos.Line), column: int32(pos.Column)}
	token, err := p.ReadToken()
	if keyed && err == nil {
		n.Key = token.String()
		token, err = p.ReadToken()
	}
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		n.Kind = Object
	case '[':
		n.Kind = Array
	case '"':
		n.Kind = String
	case '0':
		n.Kind = Number
	case 't', 'f':
		n.Kind = Bool
	}
	if n.Kind < Array {
		n.Text = token.String()
		return n, nil
	}
	if p.StackDepth() > MaxDepth {
		return nil, tooDeep(n)
	}
	for kind := p.PeekKind(); kind != '}' && kind != ']'; kind = p.PeekKind() {
		child, err := p.node(n.Kind == Object)
		if err != nil {
			return nil, err
		}
		n.add(child)
	}
	_, err = p.ReadToken()
	return n, err
}
