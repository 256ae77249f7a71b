// Package transport speaks MCP over stdio and Streamable HTTP.
//
// Well-formed tools/call and tools/list requests, which are nearly all of the
// traffic, are answered by a thin handler. The SDK answers everything else. Both
// use the same pipeline, and a test holds them to the same answers.
package transport

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// listTTL is how long a client may cache tools/list, in milliseconds.
const listTTL = 300_000

// Options are the operator's settings for the transports.
type Options struct {
	// MaxBytes is the longest message that is accepted.
	MaxBytes int
	// NeverAsk keeps to confirmation tokens, even with a client that could ask a person.
	NeverAsk bool
}

// Server is the MCP side of a pipeline.
type Server struct {
	pipeline *call.Pipeline
	options  Options
	sdk      func() *mcp.Server
	// identity is the member of _meta that each result has from revision 2026-07-28 on.
	identity catalog.JSON
}

// New returns the server of a pipeline.
func New(pipeline *call.Pipeline, options Options) *Server {
	c := pipeline.Catalog()
	info := &mcp.Implementation{Name: c.Name, Title: c.Title, Version: c.Version}
	encoded, _ := json.Marshal(info) // three strings
	s := &Server{pipeline: pipeline, options: options}
	s.identity = catalog.JSON(fmt.Sprintf("%q:%s", mcp.MetaKeyServerInfo, encoded))
	s.sdk = sync.OnceValue(func() *mcp.Server { return s.newSDK(info) })
	return s
}

// relay is the one tool that the SDK knows. Registering each would slow the start.
const relay = "relay"

type toolKey struct{}

func (s *Server) newSDK(info *mcp.Implementation) *mcp.Server {
	sdk := mcp.NewServer(info, &mcp.ServerOptions{
		Instructions: s.pipeline.Catalog().Instructions,
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { *c = s.cacheable() },
	})
	sdk.AddTool(&mcp.Tool{Name: relay, InputSchema: json.RawMessage(`{"type":"object"}`)}, s.callTool)
	sdk.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, req mcp.Request) (result mcp.Result, err error) {
			defer func() {
				if cause := recover(); cause != nil {
					s.pipeline.Log().Error("a request panicked", "method", method, "cause", cause)
					result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error"}
				}
			}()
			switch req := req.(type) {
			case *mcp.ListToolsRequest:
				return s.listTools(ctx, req)
			case *mcp.CallToolRequest:
				ctx, req.Params.Name = context.WithValue(ctx, toolKey{}, req.Params.Name), relay
			case *mcp.ListPromptsRequest, *mcp.ListResourcesRequest, *mcp.ListResourceTemplatesRequest:
				// The SDK would answer these although the server does not declare them.
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server has tools only"}
			}
			return next(ctx, method, req)
		}
	})
	return sdk
}

func (s *Server) cacheable() mcp.Cacheable {
	if s.pipeline.Catalog().PublicList {
		return mcp.Cacheable{TTLMs: listTTL, CacheScope: "public"}
	}
	return mcp.Cacheable{TTLMs: listTTL, CacheScope: "private"}
}

// sdkRequest is what the SDK knows of a request's client.
type sdkRequest interface {
	ProtocolVersion() string
	ClientInfo() *mcp.Implementation
	ClientCapabilities() *mcp.ClientCapabilities
}

func (s *Server) caller(ctx context.Context, req sdkRequest) *call.Caller {
	var about client
	if info := req.ClientInfo(); info != nil {
		about.Name = info.Name
	}
	forms := false
	if c := req.ClientCapabilities(); c != nil && c.Elicitation != nil {
		forms = c.Elicitation.Form != nil || c.Elicitation.URL == nil
	}
	return s.describe(callerOf(ctx), about, forms && (req.ProtocolVersion() >= modernRevision || callerOf(ctx).Transport == "stdio"))
}

// describe adds to a caller what its client has said about itself.
func (s *Server) describe(caller *call.Caller, about client, canAsk bool) *call.Caller {
	described := *caller
	described.ClientName, described.CanAsk = cmp.Or(caller.ClientName, about.Name), canAsk && !s.options.NeverAsk
	return &described
}

func (s *Server) listTools(ctx context.Context, req *mcp.ListToolsRequest) (mcp.Result, error) {
	if req.Params != nil && req.Params.Cursor != "" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "invalid cursor: the list has one page"}
	}
	// Schemas stay raw, so that their numbers and order do.
	var listed []struct {
		mcp.Tool
		Input  json.RawMessage `json:"inputSchema"`
		Output json.RawMessage `json:"outputSchema"`
	}
	if err := json.Unmarshal(s.pipeline.List(s.caller(ctx, req)), &listed); err != nil {
		return nil, err
	}
	result := &mcp.ListToolsResult{Cacheable: s.cacheable(), Tools: make([]*mcp.Tool, len(listed))}
	if meta := s.pipeline.Catalog().ListMeta; meta != "" {
		if err := json.Unmarshal([]byte(meta), &result.Meta); err != nil {
			return nil, err
		}
	}
	for i := range listed {
		t := &listed[i]
		result.Tools[i], t.InputSchema = &t.Tool, t.Input
		if t.Output != nil {
			t.OutputSchema = t.Output
		}
	}
	return result, nil
}

// approval names the one question that the server asks.
const approval = "approval"

func (s *Server) callTool(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	params := req.Params
	r := call.Request{Name: ctx.Value(toolKey{}).(string), Arguments: params.Arguments, State: params.RequestState}
	r.TraceParent, _ = params.Meta["traceparent"].(string)
	if answer, ok := params.InputResponses[approval].(*mcp.ElicitResult); ok {
		r.Accepted = answer.Action == "accept"
	}
	if token := params.GetProgressToken(); token != nil {
		r.Progress = func(done, total int, message string) {
			_ = req.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Total: float64(total), Message: message})
		}
	}
	got := s.pipeline.Call(ctx, s.caller(ctx, req), r)
	if q := got.Question; q != nil {
		// For older clients on stdio, the SDK turns this into elicitation/create, and calls again with the answer.
		form := &mcp.ElicitParams{Message: q.Message, RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
		return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{approval: form}, RequestState: q.State}, nil
	}
	encoded := append(got.AppendMembers([]byte("{")), '}')
	var result mcp.CallToolResult
	var exact struct{ StructuredContent json.RawMessage }
	if err := errors.Join(json.Unmarshal(encoded, &result), json.Unmarshal(encoded, &exact)); err != nil {
		return nil, err
	}
	if exact.StructuredContent != nil {
		result.StructuredContent = exact.StructuredContent
	}
	return &result, nil
}

type callerKey struct{}

func withCaller(ctx context.Context, caller *call.Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

func callerOf(ctx context.Context) *call.Caller { return ctx.Value(callerKey{}).(*call.Caller) }
