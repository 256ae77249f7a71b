// Package transport speaks MCP over stdio and Streamable HTTP.
//
// Well-formed tools/call and tools/list requests, which are nearly all of the
// traffic, are answered by a thin handler. The SDK answers everything else. Both
// use the same pipeline, and a test holds them to the same answers.
package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/call"
)

// listTTL is how long a client may cache tools/list, in milliseconds.
const listTTL = 300_000

// Server is the MCP side of a pipeline.
type Server struct {
	pipeline *call.Pipeline
	maxBytes int
	sdk      func() *mcp.Server
	// modernMembers ends each result from revision 2026-07-28 on.
	modernMembers []byte
}

// New returns a server that refuses messages longer than maxBytes.
func New(pipeline *call.Pipeline, maxBytes int) *Server {
	c := pipeline.Catalog()
	info := &mcp.Implementation{Name: c.Name, Title: c.Title, Version: c.Version}
	encoded, _ := json.Marshal(info) // three strings
	s := &Server{pipeline: pipeline, maxBytes: maxBytes}
	s.modernMembers = fmt.Appendf(nil, `,"resultType":"complete","_meta":{%q:%s}`, mcp.MetaKeyServerInfo, encoded)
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
	return mcp.Cacheable{TTLMs: listTTL, CacheScope: "private"}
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
	if err := json.Unmarshal(s.pipeline.List(callerOf(ctx)), &listed); err != nil {
		return nil, err
	}
	result := &mcp.ListToolsResult{Cacheable: s.cacheable(), Tools: make([]*mcp.Tool, len(listed))}
	for i := range listed {
		t := &listed[i]
		result.Tools[i], t.InputSchema = &t.Tool, t.Input
		if t.Output != nil {
			t.OutputSchema = t.Output
		}
	}
	return result, nil
}

func (s *Server) callTool(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	caller := *callerOf(ctx)
	if client := req.ClientInfo(); client != nil && caller.ClientName == "" {
		caller.ClientName = client.Name
	}
	got := s.pipeline.Call(ctx, &caller, ctx.Value(toolKey{}).(string), req.Params.Arguments)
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
