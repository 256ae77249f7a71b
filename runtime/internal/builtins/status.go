package builtins

import (
	"context"

	"github.com/mcpgen/mcpgen/internal/payload"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func (s Server) statusTool() *toolset.Tool {
	return newTool(catalog.Tool{
		Name: catalog.StatusTool, Title: "Connection status", Safety: reads,
		Description: "Says who this connection acts for and what it may do. It does not contact the API.",
	}, s.describeConnection)
}

func (s Server) describeConnection(ctx context.Context, _ struct{}) (catalog.JSON, error) {
	caller := call.CallerOf(ctx)
	built, visible := s.Catalog.Builtins.Status, s.Tools.Operations(caller)
	scopes, categories := caller.Scopes, map[string]int{}
	if len(caller.GrantedScopes) > 0 {
		scopes = caller.GrantedScopes
	} else if len(scopes) == 0 {
		scopes = []string{"*"}
	}
	for _, t := range visible {
		categories[t.Group]++
	}
	facts := map[string][]byte{}
	for name, fact := range map[string]any{
		"user_id": caller.User, "user_name": caller.UserName, "account_id": caller.Account, "principal_type": caller.Principal,
		"permission_profile": caller.Profile, "granted_scopes": scopes, "tool_count": len(visible), "tool_categories": categories,
		"pending_review_count": built.Pending, "server_version": s.Catalog.Version, "api_version": built.APIVersion, "openapi_sha256": built.DocumentSHA256,
	} {
		text, err := hook.Marshal(fact)
		if err != nil {
			return "", err
		}
		if fact != "" {
			facts[name] = text
		}
	}
	return catalog.JSON(payload.Status.Fill(string(built.Result), facts)), nil
}
