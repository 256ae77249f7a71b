package mcp

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
)

// writeTimeout drops a client that does not read its answer.
const writeTimeout = time.Minute

var revisions = sdk.SupportedProtocolVersions()

// Endpoint serves MCP to a caller who has been authenticated.
type Endpoint func(http.ResponseWriter, *http.Request, *call.Caller)

// HTTP returns the stateless Streamable HTTP endpoint. Host, Origin and
// credentials must have been checked before it is called.
func (s *Server) HTTP() Endpoint {
	handler := sync.OnceValue(s.sdkHandler)
	return func(w http.ResponseWriter, r *http.Request, caller *call.Caller) {
		ctx, hold := s.budget.Open(r.Context())
		defer hold.Release()
		buffer := buffers.Get().(*[]byte)
		// Room is taken as the bytes arrive, so that a client cannot hold any by promising them.
		body, err := memory.Read(ctx, r.Body, *buffer, 0, int64(s.options.MaxBytes))
		if err == nil {
			err = admitBatch(ctx, body)
		}
		if err != nil {
			s.refuse(w, err)
			return
		}
		message, thin := parse(body)
		if described := s.thinCaller(caller, message); thin && described != nil && thinHeaders(r, message) {
			recycle(buffer, body)
			response := httpResponse{w: w}
			message.revision = r.Header.Get("Mcp-Protocol-Version")
			s.answer(ctx, described, message, response.notify, response.finish)
			return
		}
		r = r.WithContext(withCaller(ctx, caller))
		r.Body = io.NopCloser(bytes.NewReader(body))
		handler().ServeHTTP(w, r)
	}
}

func (s *Server) refuse(w http.ResponseWriter, why error) {
	switch {
	case errors.Is(why, memory.ErrTooLarge):
		http.Error(w, s.tooLong(), http.StatusRequestEntityTooLarge)
	case errors.Is(why, errLongBatch):
		http.Error(w, why.Error(), http.StatusRequestEntityTooLarge)
	case errors.Is(why, memory.ErrBusy):
		w.Header().Set("Retry-After", strconv.Itoa(memory.RetrySeconds))
		http.Error(w, why.Error(), http.StatusServiceUnavailable)
	default:
		http.Error(w, "the request is incomplete", http.StatusBadRequest)
	}
}

// httpResponse is plain JSON, unless a notification turns it into an event stream.
type httpResponse struct {
	w         http.ResponseWriter
	streaming bool
}

func (h *httpResponse) notify(message []byte) {
	if !h.streaming {
		h.streaming = true
		h.w.Header().Set("Content-Type", "text/event-stream")
	}
	h.finish(message, nil, nil)
	_ = http.NewResponseController(h.w).Flush()
}

func (h *httpResponse) finish(head, middle, tail []byte) {
	_ = http.NewResponseController(h.w).SetWriteDeadline(time.Now().Add(writeTimeout))
	header := h.w.Header()
	header["Cache-Control"] = noCache
	if h.streaming {
		writeAll(h.w, []byte("event: message\ndata: "), head, middle, tail, []byte("\n"))
		return
	}
	header["Content-Type"], header["Content-Length"] = contentType, []string{strconv.Itoa(len(head) + len(middle) + len(tail))}
	writeAll(h.w, head, middle, tail)
}

var contentType, noCache = []string{"application/json"}, []string{"no-cache, no-transform"}

func (s *Server) sdkHandler() http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.sdk() }, &sdk.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true, PropagateRequestCancellation: true,
		// Checked further out, for both handlers alike.
		DisableLocalhostProtection: true, MaxRequestBodyBytes: -1,
	})
}

func (s *Server) tooLong() string {
	return fmt.Sprintf("the message is longer than %d bytes (server.max_request_bytes)", s.options.MaxBytes)
}

// writeAll ignores failure: the reader has gone, and there is no one to tell.
func writeAll(w io.Writer, pieces ...[]byte) {
	for _, piece := range pieces {
		if len(piece) > 0 {
			_, _ = w.Write(piece)
		}
	}
}

// thinHeaders reports whether the SDK would accept these headers with this message.
func thinHeaders(r *http.Request, message *request) bool {
	h := r.Header
	mediaType, _, _ := strings.Cut(h.Get("Content-Type"), ";")
	if r.Method != http.MethodPost || mediaType != "application/json" || !acceptsBoth(h.Get("Accept")) || h["Last-Event-Id"] != nil {
		return false
	}
	revision := h.Get("Mcp-Protocol-Version")
	if message.modern() {
		return revision == modernRevision && h.Get("Mcp-Method") == message.Method &&
			(message.Method == methodList || h.Get("Mcp-Name") == message.Params.Name)
	}
	return revision == "" || revision < modernRevision && slices.Contains(revisions, revision)
}

func acceptsBoth(accept string) bool {
	var json, stream bool
	for mediaType := range strings.SplitSeq(accept, ",") {
		json = json || strings.TrimSpace(mediaType) == "application/json"
		stream = stream || strings.TrimSpace(mediaType) == "text/event-stream"
	}
	return json && stream
}
