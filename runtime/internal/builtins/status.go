package builtins

import (
	"context"
	"slices"
	"strconv"

	"github.com/mcpgen/mcpgen/internal/snapshot"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
)

func (s Server) statusTool() *toolset.Tool {
	return newTool(catalog.Tool{
		Name: catalog.StatusTool, Title: "Connection status", Safety: reads,
		Description: "Says who this connection acts for and what it may do. It does not contact the API.",
	}, s.describeConnection)
}

type connectionStatus struct {
	UserID         *string         `json:"user_id"`
	UserName       *string         `json:"user_name"`
	AccountID      *string         `json:"account_id"`
	AccountTitle   *string         `json:"account_title"`
	Principal      *string         `json:"principal_type"`
	Profile        catalog.Profile `json:"permission_profile"`
	Scopes         []string        `json:"granted_scopes"`
	ToolCount      int             `json:"tool_count"`
	Categories     map[string]int  `json:"tool_categories"`
	Pending        int             `json:"pending_review_count"`
	ServerVersion  string          `json:"server_version"`
	APIVersion     *string         `json:"api_version_date"`
	DocumentSHA256 *string         `json:"openapi_sha256"`
	Generator      string          `json:"registry_generator_version"`
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (s Server) describeConnection(ctx context.Context, _ struct{}) (connectionStatus, error) {
	caller := call.CallerOf(ctx)
	c, visible := s.Catalog, s.Tools.Operations(caller)
	built := c.Builtins.Status
	status := connectionStatus{
		UserID: orNull(caller.User), UserName: orNull(caller.UserName), AccountID: orNull(caller.Account), Principal: orNull(caller.Principal),
		Profile: caller.Profile, Scopes: slices.Clone(caller.Scopes), ToolCount: len(visible), Categories: map[string]int{},
		Pending: built.Pending, ServerVersion: c.Version, APIVersion: orNull(built.APIVersion), DocumentSHA256: orNull(built.DocumentSHA256),
		Generator: "mcpgen-" + strconv.Itoa(snapshot.Version),
	}
	if len(status.Scopes) == 0 {
		status.Scopes = []string{"*"}
	}
	for _, t := range visible {
		status.Categories[t.Group]++
	}
	return status, nil
}
