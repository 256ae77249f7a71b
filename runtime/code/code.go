// Package code lets a server offer the toolset "code", in which a model writes
// JavaScript that reads across pages, and plans writes that one approval covers.
//
// Pass [Enable] to cli.Main, and run the server with --toolset code. Scripts run
// in a child process of the same program, with no network, files, environment
// or credentials. The settings under [code] bound them.
package code

import (
	"github.com/mcpgen/mcpgen/runtime/internal/code"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

// Enable links the JavaScript engine into a server. It is a cli.Extension.
func Enable(app *program.App) { code.Enable(app) }
