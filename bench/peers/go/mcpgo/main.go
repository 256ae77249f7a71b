// Command mcpgo is a plain forwarder on mark3labs/mcp-go.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/mcpgen/mcpgen/bench/peers/go/forward"
)

func main() {
	port := flag.String("port", "", "the loopback port to listen on, in place of stdio")
	upstream := flag.String("upstream", "", "the API's base URL")
	file := flag.String("tools", "", "the file of tools")
	flag.Parse()
	tools, err := forward.ReadTools(*file)
	if err != nil {
		log.Fatal(err)
	}
	s := server.NewMCPServer("mcpgo", "1")
	for _, t := range tools {
		s.AddTool(mcp.NewToolWithRawSchema(t.Name, t.Description, t.InputSchema), func(_ context.Context, r mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text, err := t.Call(*upstream, r.GetArguments())
			return mcp.NewToolResultText(text), err
		})
	}
	if *port == "" {
		err = server.ServeStdio(s)
	} else {
		err = server.NewStreamableHTTPServer(s).Start("127.0.0.1:" + *port)
	}
	if err != nil {
		log.Fatal(err)
	}
}
