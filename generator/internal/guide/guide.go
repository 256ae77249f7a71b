// Package guide reads a project's guides: Markdown files that tell a model how to do a task.
package guide

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// ToolPrefix starts a code span that names a tool, as in `tool:refund_payment`.
const ToolPrefix = "tool:"

// Every list of guides shows these, so they are kept short.
const (
	maxTitle       = 100
	maxDescription = 300
)

var (
	// codeSpan matches one word between backticks.
	codeSpan = regexp.MustCompile("`[^`\\s]+`")
	// opening matches the title and the paragraph after it.
	opening = regexp.MustCompile(`^\s*#[ \t]+(\S.*?)(?:[ \t]+#+)?[ \t]*\n\s*((?:[ \t]*[^#\s].*\n)*)`)
)

// File is a guide as it was written.
type File struct {
	// Name comes from the file's name, and Path is for messages.
	Name, Path string
	text       string
}

// Mention is a word in a code span.
type Mention struct {
	Pos  problem.Pos
	Name string
	// Marked is set if the word follows ToolPrefix.
	Marked bool
}

// Parse checks that a file's content is a guide.
func Parse(name, path string, content []byte) (*File, error) {
	if !utf8.Valid(content) || bytes.IndexByte(content, 0) >= 0 {
		return nil, problem.At(problem.Pos{File: path}, "this guide is not UTF-8; save it in that encoding")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(string(content), "\ufeff"))
	text = strings.TrimRight(text, " \t\n") + "\n"
	start := problem.Pos{File: path, Line: 1, Column: 1}
	switch match := opening.FindStringSubmatch(text); {
	case match == nil:
		return nil, problem.At(start, `a guide starts with its title; write a line such as "# Refund a payment"`)
	case match[2] == "":
		return nil, problem.At(start, "a guide needs a description; under the title, write a paragraph that says when to use it")
	}
	return &File{Name: name, Path: path, text: text}, nil
}

// Mentions lists the words in the file's code spans.
func (f *File) Mentions() (mentions []Mention) {
	for i, line := range strings.Split(f.text, "\n") {
		column, counted := 1, 0
		for _, span := range codeSpan.FindAllStringIndex(line, -1) {
			column, counted = column+utf8.RuneCountInString(line[counted:span[0]]), span[0]
			name, marked := strings.CutPrefix(line[span[0]+1:span[1]-1], ToolPrefix)
			mentions = append(mentions, Mention{problem.Pos{File: f.Path, Line: i + 1, Column: column}, name, marked})
		}
	}
	return mentions
}

// Guide returns the guide as it is served. Tools has the present name for each name that the file marks.
func (f *File) Guide(tools map[string]string) catalog.Guide {
	named := map[string]bool{}
	text := codeSpan.ReplaceAllStringFunc(f.text, func(span string) string {
		name, marked := strings.CutPrefix(strings.Trim(span, "`"), ToolPrefix)
		if !marked {
			return span
		}
		name = cmp.Or(tools[name], name)
		named[name] = true
		return "`" + name + "`"
	})
	match := opening.FindStringSubmatch(text)
	return catalog.Guide{
		Name: f.Name, Title: spell.Clip(match[1], maxTitle), Description: spell.Clip(strings.Join(strings.Fields(match[2]), " "), maxDescription),
		Tools: slices.Sorted(maps.Keys(named)), Text: strings.TrimSpace(text) + "\n",
	}
}
