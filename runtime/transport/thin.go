package transport

import (
	"context"
	"strconv"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/call"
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
			Revision     string        `json:"io.modelcontextprotocol/protocolVersion"`
			Client       client        `json:"io.modelcontextprotocol/clientInfo"`
			Capabilities *capabilities `json:"io.modelcontextprotocol/clientCapabilities"`
		} `json:"_meta"`

		// Any of these is the SDK's business.
		Cursor         jsontext.Value `json:"cursor"`
		RequestState   jsontext.Value `json:"requestState"`
		InputResponses jsontext.Value `json:"inputResponses"`

		// Of initialize and notifications/cancelled, which the stdio loop overhears.
		Client    client         `json:"clientInfo"`
		RequestID jsontext.Value `json:"requestId"`
	} `json:"params"`
}

type client struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

type capabilities struct {
	Elicitation *struct{} `json:"elicitation"`
	Roots       *struct{} `json:"roots"`
	Sampling    *struct{} `json:"sampling"`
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

const maxRecycled = 256 << 10

func recycle(buffer *[]byte, used []byte) {
	if cap(used) <= maxRecycled {
		*buffer = used[:0]
		buffers.Put(buffer)
	}
}

// answer passes the response to write in pieces, so that the list is never copied.
func (s *Server) answer(ctx context.Context, caller *call.Caller, r *request, write func(head, middle, tail []byte)) {
	if name := r.Params.Meta.Client.Name; name != "" && caller.ClientName == "" {
		named := *caller
		named.ClientName, caller = name, &named
	}
	buffer := buffers.Get().(*[]byte)
	b := append(append(append(*buffer, `{"jsonrpc":"2.0","id":`...), r.ID...), `,"result":{`...)
	var list []byte
	split := 0
	if r.Method == methodList {
		hint := s.cacheable()
		b = strconv.AppendInt(append(b, `"ttlMs":`...), int64(hint.TTLMs), 10)
		b = append(append(append(b, `,"cacheScope":"`...), hint.CacheScope...), `","tools":`...)
		list, split = s.pipeline.List(caller), len(b)
	} else {
		b = s.pipeline.Call(ctx, caller, r.Params.Name, r.Params.Arguments).AppendMembers(b)
	}
	if r.modern() {
		b = append(b, s.modernMembers...)
	}
	b = append(b, "}}\n"...)
	write(b[:split], list, b[split:])
	recycle(buffer, b)
}
