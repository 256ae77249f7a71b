// Package mcpgen carries the files that the generator writes into projects.
// The generator is in package generator, and what servers import is under runtime.
package mcpgen

import "embed"

// Module is the path of this module.
const Module = "github.com/mcpgen/mcpgen"

// Source holds the templates, and the runtime's source for projects that keep a copy of it.
//
//go:embed go.mod LICENSE internal runtime templates
var Source embed.FS
