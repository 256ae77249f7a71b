// Package mcp speaks MCP over stdio and Streamable HTTP.
//
// Well-formed tools/call and tools/list requests, which are nearly all of the
// traffic, are answered by a thin handler. The SDK answers everything else. Both
// use the same pipeline, and a test holds them to the same answers.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/files"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
	"github.com/mcpgen/mcpgen/runtime/internal/guides"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

// listTTL is how long a client may cache tools/list, in milliseconds.
const listTTL = 300_000

// Options are the operator's settings for the transports.
type Options struct {
	// MaxBytes is the longest message that is accepted.
	MaxBytes int
	// MaxBytesInFlight is the budget that all requests and replies share, or 0 for none.
	MaxBytesInFlight int
}

// Server is the MCP side of a pipeline.
type Server struct {
	pipeline *pipeline.Pipeline
	options  Options
	sdk      func() *sdk.Server
	// identity is the member of _meta that each result has from revision 2026-07-28 on.
	identity catalog.JSON

	budget memory.Budget
	// holds has the share of the budget of each stdio request that is with the SDK.
	holds sync.Map
	shelf files.Shelf
}

// New returns the server of a pipeline.
func New(p *pipeline.Pipeline, options Options) *Server {
	c := p.Catalog()
	info := &sdk.Implementation{Name: c.Name, Title: c.Title, Version: c.Version}
	encoded, _ := json.Marshal(info) // three strings
	s := &Server{pipeline: p, options: options, budget: memory.Budget{Limit: int64(options.MaxBytesInFlight)}}
	s.identity = catalog.JSON(fmt.Sprintf("%q:%s", sdk.MetaKeyServerInfo, encoded))
	s.sdk = sync.OnceValue(func() *sdk.Server { return s.newSDK(info) })
	return s
}

// relay is the one tool that the SDK knows. Registering each would slow the start.
const relay = "relay"

type toolKey struct{}

func (s *Server) newSDK(info *sdk.Implementation) *sdk.Server {
	offered := &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{}}
	library := guides.New(s.pipeline.Catalog(), s.pipeline.Tools())
	if library.All != nil {
		offered.Prompts = &sdk.PromptCapabilities{}
	}
	if library.All != nil || s.hasLinks() {
		offered.Resources = &sdk.ResourceCapabilities{}
	}
	server := sdk.NewServer(info, &sdk.ServerOptions{
		Instructions: s.instructions(),
		Capabilities: offered,
		SetCacheable: func(_ context.Context, req sdk.Request, c *sdk.Cacheable) {
			*c = s.cacheable()
			if _, isFile := req.(*sdk.ReadResourceRequest); isFile {
				*c = sdk.Cacheable{CacheScope: "private"}
			}
		},
	})
	server.AddTool(&sdk.Tool{Name: relay, InputSchema: json.RawMessage(`{"type":"object"}`)}, s.callTool)
	if s.hasLinks() {
		s.addResources(server)
	}
	addGuides(server, library)
	server.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (result sdk.Result, err error) {
			defer func() {
				if cause := recover(); cause != nil {
					s.pipeline.Log().Error("a request panicked", "method", method, "cause", cause)
					result, err = nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: "internal error"}
				}
			}()
			if hold, ok := s.holds.Load(req.GetExtra()); ok {
				ctx = hold.(*memory.Hold).Attach(ctx)
			}
			switch req := req.(type) {
			case *sdk.ListToolsRequest:
				return s.listTools(ctx, req)
			case *sdk.CallToolRequest:
				ctx, req.Params.Name = context.WithValue(ctx, toolKey{}, req.Params.Name), relay
			case *sdk.ListPromptsRequest:
				if offered.Prompts == nil {
					return nil, notOffered(method)
				}
			case *sdk.ListResourcesRequest, *sdk.ListResourceTemplatesRequest:
				if offered.Resources == nil {
					return nil, notOffered(method)
				}
			}
			return next(ctx, method, req)
		}
	})
	return server
}

// notOffered refuses a method that the SDK would answer although the server does not declare it.
func notOffered(method string) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "this server does not offer " + method}
}

func (s *Server) cacheable() sdk.Cacheable {
	if s.pipeline.Catalog().PublicList {
		return sdk.Cacheable{TTLMs: listTTL, CacheScope: "public"}
	}
	return sdk.Cacheable{TTLMs: listTTL, CacheScope: "private"}
}

// sdkRequest is what the SDK knows of a request's client.
type sdkRequest interface {
	ProtocolVersion() string
	ClientInfo() *sdk.Implementation
	ClientCapabilities() *sdk.ClientCapabilities
}

func (s *Server) caller(ctx context.Context, req sdkRequest) *call.Caller {
	var about client
	if info := req.ClientInfo(); info != nil {
		about.Name = info.Name
	}
	var can abilities
	// Stateless HTTP cannot put a question to an older client.
	if c := req.ClientCapabilities(); c != nil && c.Elicitation != nil && (req.ProtocolVersion() >= modernRevision || callerOf(ctx).Transport == "stdio") {
		can = abilitiesOf(c.Elicitation.Form != nil, c.Elicitation.URL != nil)
	}
	return s.describe(callerOf(ctx), about, can)
}

// abilities are the ways in which a client can put a question to a person.
type abilities struct{ forms, links bool }

// abilitiesOf reads the modes of elicitation that a client declares. Naming none means forms.
func abilitiesOf(form, url bool) abilities { return abilities{forms: form || !url, links: url} }

// describe adds to a caller what its client has said about itself.
func (s *Server) describe(caller *call.Caller, about client, can abilities) *call.Caller {
	described := *caller
	described.ClientName = cmp.Or(caller.ClientName, about.Name)
	described.CanAsk, described.CanOpenLink = can.forms && s.pipeline.ApprovalMode() == approval.Ask, can.links
	return &described
}

func (s *Server) listTools(ctx context.Context, req *sdk.ListToolsRequest) (sdk.Result, error) {
	if req.Params != nil && req.Params.Cursor != "" {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "invalid cursor: the list has one page"}
	}
	// Schemas stay raw, so that their numbers and order do.
	var listed []struct {
		sdk.Tool
		Input  json.RawMessage `json:"inputSchema"`
		Output json.RawMessage `json:"outputSchema"`
	}
	if err := json.Unmarshal(s.pipeline.Tools().List(s.caller(ctx, req)), &listed); err != nil {
		return nil, err
	}
	result := &sdk.ListToolsResult{Cacheable: s.cacheable(), Tools: make([]*sdk.Tool, len(listed))}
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

func (s *Server) callTool(ctx context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	params := req.Params
	r := pipeline.Request{Name: ctx.Value(toolKey{}).(string), Arguments: params.Arguments, Reply: replyOf(params)}
	r.TraceParent, _ = params.Meta["traceparent"].(string)
	if token := params.GetProgressToken(); token != nil {
		r.Progress = func(done, total int, message string) {
			_ = req.Session.NotifyProgress(ctx, &sdk.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Total: float64(total), Message: message})
		}
	}
	got := s.deliver(callerOf(ctx), req.ProtocolVersion(), s.pipeline.Call(ctx, s.caller(ctx, req), r))
	if got.Question != nil {
		return ask(got.Question), nil
	}
	encoded := append(appendResult([]byte("{"), got), '}')
	var result sdk.CallToolResult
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
