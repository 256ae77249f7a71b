package mcp

import (
	"context"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/internal/guides"
)

const markdown = "text/markdown"

// addGuides serves each guide as a prompt, which a person picks, and as a resource.
func addGuides(server *sdk.Server, library *guides.Library) {
	for _, g := range library.All {
		server.AddPrompt(&sdk.Prompt{Name: g.Name, Title: g.Title, Description: g.Description},
			func(ctx context.Context, _ *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
				if !library.Offers(callerOf(ctx), g) {
					// These are the SDK's words for a prompt that does not exist.
					return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf("unknown prompt %q", g.Name)}
				}
				message := &sdk.PromptMessage{Role: "user", Content: &sdk.TextContent{Text: g.Text}}
				return &sdk.GetPromptResult{Description: g.Description, Messages: []*sdk.PromptMessage{message}}, nil
			})
		uri := guides.URI(g)
		server.AddResource(&sdk.Resource{URI: uri, Name: g.Name, Title: g.Title, Description: g.Description, MIMEType: markdown, Size: int64(len(g.Text))},
			func(ctx context.Context, _ *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
				if !library.Offers(callerOf(ctx), g) {
					return nil, sdk.ResourceNotFoundError(uri)
				}
				return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{URI: uri, MIMEType: markdown, Text: g.Text}}}, nil
			})
	}
	server.AddReceivingMiddleware(listOnlyOffered(library))
}

// listOnlyOffered takes out of the SDK's lists the guides that the caller is not offered.
func listOnlyOffered(library *guides.Library) sdk.Middleware {
	offered := func(ctx context.Context) map[string]bool {
		names := map[string]bool{}
		for _, g := range library.For(callerOf(ctx)) {
			names[g.Name] = true
		}
		return names
	}
	return func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			result, err := next(ctx, method, req)
			if err != nil {
				return result, err
			}
			switch list := result.(type) {
			case *sdk.ListPromptsResult:
				names := offered(ctx)
				list.Prompts = slices.DeleteFunc(list.Prompts, func(p *sdk.Prompt) bool { return !names[p.Name] })
			case *sdk.ListResourcesResult:
				names := offered(ctx)
				list.Resources = slices.DeleteFunc(list.Resources, func(r *sdk.Resource) bool { return !names[r.Name] })
			}
			return result, nil
		}
	}
}
