package upstream

import (
	"bytes"
	"context"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/memory"
)

const (
	firstBackoff = 100 * time.Millisecond
	// A longer Retry-After is the caller's to wait out.
	longestWait = 5 * time.Second
)

// ErrTooLarge means that a reply passed the size limit.
var ErrTooLarge = memory.ErrTooLarge

// Reply is what came of a request.
type Reply struct {
	// Status is 0 if the API did not answer.
	Status int
	Header http.Header
	Body   []byte
	// Err is why there is no answer, or why Body is incomplete.
	Err error
	// Doubt is set when a write may have run although no success was reported.
	Doubt bool
	// Accepted marks a redirect or a 304 that is the operation's success.
	Accepted bool
	// StaleToken is set when the API refused an issued token, and the next request will have another.
	StaleToken bool
}

// OK reports whether the API accepted the request.
func (r *Reply) OK() bool { return r.Status/100 == 2 || r.Accepted }

// RetryAfter is how long the API asked callers to wait.
func (r *Reply) RetryAfter() time.Duration {
	header := r.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	if at, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}

// Transient reports whether the same request may fare better later.
func (r *Reply) Transient() bool {
	switch r.Status {
	case 0:
		return !tlsFailed(r.Err)
	case http.StatusUnauthorized:
		return r.StaleToken
	case http.StatusRequestTimeout, http.StatusTooManyRequests, statusClientClosed,
		http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		return true
	}
	return false
}

// Send performs r. Only a read, a write that the API replays on its key, or a
// request that the API guarantees it did not process is ever sent twice.
// A callerToken takes the place of the server's API key.
func (b *Backend) Send(ctx context.Context, r *wire.Request, callerToken string) *Reply {
	ctx, cancel := context.WithTimeout(ctx, b.options.Timeout)
	defer cancel()
	safety := &r.Tool.Safety
	repeatable := safety.Effect == catalog.EffectRead || safety.Replays
	doubt := false
	for try := 0; ; try++ {
		proofs, err := b.proofs(ctx, r.Tool.Request, callerToken)
		if err != nil {
			return &Reply{Err: err, Doubt: doubt}
		}
		filled, err := r.WithCredentials(func(scheme string) string { return secretOf(scheme, proofs) })
		if err != nil {
			return &Reply{Err: err, Doubt: doubt}
		}
		reply := b.follow(ctx, filled, proofs)
		reply.StaleToken = b.rejectToken(reply, proofs)
		// A refusal of a repeat says nothing about the request before it.
		doubt = (doubt || reply.Doubt) && !reply.OK()
		reply.Doubt = doubt
		again := repeatable && (reply.Transient() || doubt && reply.keyInFlight()) || reply.Status == 0 && unprocessed(reply.Err)
		if !again || try == b.options.Retries || !pause(ctx, max(firstBackoff<<try, reply.RetryAfter())) {
			return reply
		}
	}
}

func pause(ctx context.Context, wait time.Duration) bool {
	if deadline, _ := ctx.Deadline(); wait > longestWait || wait > time.Until(deadline) {
		return false
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

// follow sends r, and follows the redirects that are safe to follow.
func (b *Backend) follow(ctx context.Context, r *wire.Request, proofs []proof) *Reply {
	address := b.URL(r)
	var written []string
	for hop := 0; ; hop++ {
		req, err := http.NewRequestWithContext(ctx, r.Tool.Request.Method, address, nil)
		if err != nil {
			return &Reply{Err: err}
		}
		req.Header["User-Agent"] = []string{b.userAgent}
		maps.Copy(req.Header, r.Header)
		for _, h := range b.spec.Headers {
			req.Header.Set(h.Name, h.Value)
		}
		authorize(req, proofs)
		if len(r.Body) > 0 {
			req.Body, req.ContentLength = io.NopCloser(bytes.NewReader(r.Body)), int64(len(r.Body))
		}
		var reply *Reply
		if r.Tool.Safety.Effect == catalog.EffectRead {
			reply = b.exchangePooled(req)
		} else {
			reply, written = b.write(req), append(written, req.URL.Path)
		}
		if reply.Status/100 != 3 {
			return reply
		}
		again, reply := b.redirected(r.Tool, req, reply)
		if again == nil || hop == maxRedirects {
			return reply
		}
		if slices.Contains(written, again.Path) { // one of those redirects was a handler's, after its work
			reply.Doubt = true
			return reply
		}
		address = again.String()
	}
}

// write sends a request that changes something, once, and works out whether it may have run.
//
// A Transport resends a request that it can rebuild. Over HTTP/1 it does so when
// a reused connection drops, if the request is a GET or has an Idempotency-Key.
// Over HTTP/2 it does so after a reset or a GOAWAY, whatever the request and the
// connection. It cannot rebuild a body that has no GetBody, and then resends only
// what it has not begun to write. So a write without a body bypasses the Transport.
func (b *Backend) write(req *http.Request) (reply *Reply) {
	connected := false
	if req.Body != nil {
		var used atomic.Pointer[net.Conn]
		trace := &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) { used.Store(&info.Conn) }}
		reply = b.exchangePooled(req.WithContext(httptrace.WithClientTrace(req.Context(), trace)))
		if conn := used.Load(); conn != nil {
			connected, reply.Err = true, whyClosed(*conn, reply.Err)
		}
	} else {
		conn, err := b.pooled.dial(req)
		if err != nil {
			return &Reply{Err: err}
		}
		defer conn.Close()
		connected = true
		reply = b.exchange(conn, req)
	}
	if reply.Status == 0 {
		reply.Doubt = connected && !unprocessed(reply.Err) && !certificateRefused(reply.Err)
	} else {
		reply.Doubt = reply.inconclusive()
	}
	return reply
}

func (b *Backend) exchangePooled(req *http.Request) *Reply {
	transport := b.pooled.current.Load()
	reply := b.exchange(transport, req)
	b.pooled.retireIfStalled(transport, reply.Err)
	return reply
}

func (b *Backend) exchange(transport http.RoundTripper, req *http.Request) *Reply {
	resp, err := transport.RoundTrip(req)
	if err != nil {
		return &Reply{Err: err}
	}
	defer resp.Body.Close()
	reply := &Reply{Status: resp.StatusCode, Header: resp.Header}
	limit := b.options.MaxReplyBytes
	if resp.ContentLength > limit && req.Method != http.MethodHead {
		reply.Err = ErrTooLarge
		return reply
	}
	reply.Body, reply.Err = memory.Read(req.Context(), resp.Body, nil, min(resp.ContentLength, limit), limit)
	return reply
}
