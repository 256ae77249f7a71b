// Command mcpgen generates MCP servers from OpenAPI documents and JSON Schema contracts.
package main

import "github.com/mcpgen/mcpgen/generator"

func main() { generator.Main() }
