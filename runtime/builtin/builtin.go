// Package builtin holds the tools that the runtime adds to a server.
package builtin

import (
	"context"
	"slices"
	"strconv"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

var reads = catalog.Safety{Effect: catalog.EffectRead, Idempotency: catalog.IdempotencyNone}

// Add adds the dynamic toolset and the tools that the catalog asks for. Without a sink, there are no feedback tools.
func Add(s *call.Server, sink Sink) {
	addDynamic(s)
	wanted := s.Catalog.Builtins
	if wanted.Records != nil {
		addRecords(s, wanted.Records)
	}
	if wanted.Feedback && sink != nil {
		addFeedback(s, sink)
	}
	if wanted.Status != nil {
		call.AddBuiltin(s, catalog.Tool{
			Name: catalog.StatusTool, Title: "Connection status", Safety: reads,
			Description: "Says who this connection acts for and what it may do. It does not contact the API.",
		}, status)
	}
}

type statusResult struct {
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

func status(ctx context.Context, _ struct{}) (statusResult, error) {
	caller, pipeline := call.CallerOf(ctx), call.PipelineOf(ctx)
	c, visible := pipeline.Catalog(), pipeline.Visible(caller)
	built := c.Builtins.Status
	result := statusResult{
		UserID: orNull(caller.User), UserName: orNull(caller.UserName), AccountID: orNull(caller.Account), Principal: orNull(caller.Principal),
		Profile: caller.Profile, Scopes: slices.Clone(caller.Scopes), ToolCount: len(visible), Categories: map[string]int{},
		Pending: built.Pending, ServerVersion: c.Version, APIVersion: orNull(built.APIVersion), DocumentSHA256: orNull(built.DocumentSHA256),
		Generator: "mcpgen-" + strconv.Itoa(catalog.MaxVersion),
	}
	if len(result.Scopes) == 0 {
		result.Scopes = []string{"*"}
	}
	for _, t := range visible {
		result.Categories[t.Group]++
	}
	return result, nil
}
