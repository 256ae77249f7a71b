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
		buffer := buffers.Get().(*[]byte)
		body := bytes.NewBuffer(*buffer)
		if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, int64(s.options.MaxBytes))); err != nil {
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				http.Error(w, s.tooLong(), http.StatusRequestEntityTooLarge)
			} else {
				http.Error(w, "the request is incomplete", http.StatusBadRequest)
			}
			return
		}
		message, thin := parse(body.Bytes())
		if described := s.thinCaller(caller, message); thin && described != nil && thinHeaders(r, message) {
			recycle(buffer, body.Bytes())
			response := httpResponse{w: w}
			s.answer(r.Context(), described, message, response.notify, response.finish)
			return
		}
		r = r.WithContext(withCaller(r.Context(), caller))
		r.Body = io.NopCloser(body)
		handler().ServeHTTP(w, r)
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
