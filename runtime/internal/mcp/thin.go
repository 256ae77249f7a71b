package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline"
)

const (
	methodCall = "tools/call"
	methodList = "tools/list"
	// modernRevision is the first without a handshake: each request describes its client.
	modernRevision = "2026-07-28"
)

// request is as much of a JSON-RPC request as the thin handler reads.
type request struct {
	JSONRPC string         `json:"jsonrpc"`
	ID      jsontext.Value `json:"id"`
	Method  string         `json:"method"`
	Params  struct {
		Name      string         `json:"name"`
		Arguments jsontext.Value `json:"arguments"`
		Meta      struct {
			Revision      string         `json:"io.modelcontextprotocol/protocolVersion"`
			Client        client         `json:"io.modelcontextprotocol/clientInfo"`
			Capabilities  *capabilities  `json:"io.modelcontextprotocol/clientCapabilities"`
			ProgressToken jsontext.Value `json:"progressToken"`
			TraceParent   string         `json:"traceparent"`
		} `json:"_meta"`

		// Any of these is the SDK's business.
		Cursor         jsontext.Value `json:"cursor"`
		RequestState   jsontext.Value `json:"requestState"`
		InputResponses jsontext.Value `json:"inputResponses"`

		// Of initialize and notifications/cancelled, which the stdio loop overhears.
		Client       client         `json:"clientInfo"`
		Capabilities *capabilities  `json:"capabilities"`
		RequestID    jsontext.Value `json:"requestId"`
		Revision     string         `json:"protocolVersion"`
	} `json:"params"`

	// revision is the one that the transport knows the client to speak.
	revision string
}

type client struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type capabilities struct {
	Elicitation *struct {
		Form *struct{} `json:"form"`
		URL  *struct{} `json:"url"`
	} `json:"elicitation"`
	Roots    *struct{} `json:"roots"`
	Sampling *struct{} `json:"sampling"`
}

func (c *capabilities) abilities() abilities {
	if c == nil || c.Elicitation == nil {
		return abilities{}
	}
	return abilitiesOf(c.Elicitation.Form != nil, c.Elicitation.URL != nil)
}

// parse reads a message and reports whether the thin handler can answer it.
func parse(message []byte) (r *request, thin bool) {
	r = new(request)
	if json.Unmarshal(message, r) != nil || r.JSONRPC != "2.0" || !plainID(r.ID) {
		return r, false
	}
	p := &r.Params
	if p.Cursor != nil || p.RequestState != nil || p.InputResponses != nil {
		return r, false
	}
	if p.Meta.Revision != "" && (!r.modern() || p.Meta.Capabilities == nil) {
		return r, false
	}
	return r, r.Method == methodList || r.Method == methodCall && p.Name != ""
}

func plainID(id jsontext.Value) bool {
	if id.Kind() == '"' {
		return true
	}
	_, err := strconv.ParseInt(string(id), 10, 64)
	return err == nil
}

func (r *request) modern() bool { return r.Params.Meta.Revision == modernRevision }

// buffers recycles the memory of requests and answers.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

const maxRecycled = 1 << 20

func recycle(buffer *[]byte, used []byte) {
	if cap(used) <= maxRecycled {
		*buffer = used[:0]
		buffers.Put(buffer)
	}
}

// thinCaller returns the caller as the request describes it, or nil if the call may
// need a person's answer, which takes the SDK.
func (s *Server) thinCaller(caller *call.Caller, r *request) *call.Caller {
	if meta := &r.Params.Meta; r.modern() {
		caller = s.describe(caller, meta.Client, meta.Capabilities.abilities())
	}
	if (caller.CanAsk || caller.CanOpenLink) && r.Method == methodCall && s.pipeline.MayAsk(r.Params.Name) {
		return nil
	}
	return caller
}

// answer passes the response to write in pieces, so that the list is never
// copied. Before that, it may pass progress notifications to notify.
func (s *Server) answer(ctx context.Context, caller *call.Caller, r *request, notify func([]byte), write func(head, middle, tail []byte)) {
	buffer := buffers.Get().(*[]byte)
	b := append(append(append(*buffer, `{"jsonrpc":"2.0","id":`...), r.ID...), `,"result":{`...)
	var list []byte
	var meta catalog.JSON
	split := 0
	if r.Method == methodList {
		hint := s.cacheable()
		b = strconv.AppendInt(append(b, `"ttlMs":`...), int64(hint.TTLMs), 10)
		b = append(append(append(b, `,"cacheScope":"`...), hint.CacheScope...), `","tools":`...)
		list, split, meta = s.pipeline.Tools().List(caller), len(b), s.pipeline.Catalog().ListMeta
	} else {
		b = appendResult(b, s.deliver(caller, cmp.Or(r.Params.Meta.Revision, r.revision), s.pipeline.Call(ctx, caller, r.call(notify))))
	}
	if r.modern() {
		b, meta = append(b, `,"resultType":"complete"`...), meta.With(s.identity)
	}
	if meta != "" {
		b = append(append(b, `,"_meta":`...), meta...)
	}
	b = append(b, "}}\n"...)
	write(b[:split], list, b[split:])
	recycle(buffer, b)
}

func (r *request) call(notify func([]byte)) pipeline.Request {
	c := pipeline.Request{Name: r.Params.Name, Arguments: r.Params.Arguments, TraceParent: r.Params.Meta.TraceParent}
	if token := r.Params.Meta.ProgressToken; plainID(token) {
		var mu sync.Mutex // a hand-written tool may report from several goroutines
		c.Progress = func(done, total int, message string) {
			b := fmt.Appendf(nil, `{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":%s,"progress":%d`, []byte(token), done)
			if total > 0 {
				b = fmt.Appendf(b, `,"total":%d`, total)
			}
			mu.Lock()
			defer mu.Unlock()
			notify(append(value.AppendString(append(b, `,"message":`...), message), "}}\n"...))
		}
	}
	return c
}
