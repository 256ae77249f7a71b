// Package generator turns a configuration and its documents into a Go package.
//
// Generate returns the files in memory. Package output writes them.
package generator

import (
	"github.com/mcpgen/mcpgen/generator/internal/command"
	"github.com/mcpgen/mcpgen/generator/internal/project"
)

// Files is the content of an output folder, by slash-separated path.
type Files = project.Files

// Project is a configuration applied to its documents.
type Project = project.Project

// Generate reads a configuration file and returns the files of its package. It writes nothing.
// Its error lists every problem with its position.
func Generate(configFile string) (Files, *Project, error) { return project.Generate(configFile) }

// Main runs the mcpgen command and exits.
func Main() { command.Main() }
