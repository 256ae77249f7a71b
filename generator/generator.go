// Package generator is mcpgen as a library. It turns an mcpgen.yaml and its documents into a Go package.
//
// [Generate] returns the package's files in memory, with a [Project] that says what still needs a person's
// attention. Package [github.com/mcpgen/mcpgen/generator/output] writes the files to a folder.
//
// A program that imports this package needs the whole mcpgen module. The copy of the runtime in
// third_party/mcpgen does not hold the generator.
package generator

import (
	"github.com/mcpgen/mcpgen/generator/internal/command"
	"github.com/mcpgen/mcpgen/generator/internal/problem"
	"github.com/mcpgen/mcpgen/generator/internal/project"
)

// Files is the content of an output folder, by slash-separated path, such as "surface/index.tsv".
type Files map[string][]byte

// Project is what [Generate] learned about a configuration and its documents.
type Project struct {
	// Output is the folder that the configuration names for the files.
	Output string

	findings, warnings []Problem
}

// Findings lists what awaits a person, in file order: operations that are pending review, and broken operations
// that no exclusion acknowledges. None of them is a tool. "mcpgen generate --check" fails while there are any.
func (p *Project) Findings() []Problem { return p.findings }

// Warnings lists what was odd but stopped nothing, in file order.
func (p *Project) Warnings() []Problem { return p.warnings }

// Problem is a finding or a warning, with its place in the configuration or a document.
type Problem struct {
	File string
	// Line and Column count from 1. They are 0 if the problem concerns the whole file.
	Line, Column int
	// Message says what is wrong and names the way out.
	Message string
}

// Error returns the problem as the mcpgen command prints it: "file:line:column: message".
func (p Problem) Error() string {
	return problem.Problem{Pos: problem.Pos{File: p.File, Line: p.Line, Column: p.Column}, Message: p.Message}.Error()
}

// Generate reads a configuration file and returns the files of its package. It writes none of them.
// The same input gives the same bytes on every machine.
//
// The error lists every problem that stopped generation, one a line, each with its position.
func Generate(configFile string) (Files, *Project, error) {
	files, p, err := project.Generate(configFile)
	if err != nil {
		return nil, nil, err
	}
	return Files(files), &Project{p.Config.Path(p.Config.Output), published(p.Findings()), published(p.Warnings())}, nil
}

func published(list problem.List) (problems []Problem) {
	for _, p := range list {
		problems = append(problems, Problem{p.Pos.File, p.Pos.Line, p.Pos.Column, p.Message})
	}
	return problems
}

// Main runs the mcpgen command with the program's arguments, and exits.
func Main() { command.Main() }
