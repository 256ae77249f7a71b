package upstream

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/http/httpguts"
)

// pool holds the connections that requests share.
type pool struct {
	current atomic.Pointer[http.Transport]
}

func newPool(config *tls.Config) *pool {
	p := new(pool)
	p.current.Store(&http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         dialAlertFirst,
		TLSClientConfig:     config.Clone(),
		TLSHandshakeTimeout: 10 * time.Second,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 256,
		IdleConnTimeout:     30 * time.Second,
		// Pings find a dead connection before a write is lost on it.
		// A reply that waits for room is buffered up to the stream's window.
		HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 1 << 20, SendPingTimeout: 10 * time.Second, PingTimeout: 10 * time.Second},
	})
	return p
}

// RoundTrip sends req on a shared connection.
func (p *pool) RoundTrip(req *http.Request) (*http.Response, error) {
	transport := p.current.Load()
	resp, err := transport.RoundTrip(req)
	p.retireIfStalled(transport, err)
	return resp, err
}

// retireIfStalled gives later requests new connections after a timeout. HTTP/2
// would go on using a connection that has stalled. Closing that one is no
// answer: it may be sound, and carry other writes.
func (p *pool) retireIfStalled(transport *http.Transport, err error) {
	if errors.Is(err, context.DeadlineExceeded) && p.current.CompareAndSwap(transport, transport.Clone()) {
		transport.CloseIdleConnections()
	}
}

// dial opens a connection for req alone. Unlike a Transport, it never resends.
func (p *pool) dial(req *http.Request) (*http.ClientConn, error) {
	// A Transport checks this before it connects. Found later, it would look like a lost request.
	for name, values := range req.Header {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(strings.Join(values, "")) {
			return nil, fmt.Errorf("the header %q has a character that HTTP forbids", name)
		}
	}
	address, err := httpguts.PunycodeHostPort(net.JoinHostPort(req.URL.Hostname(), req.URL.Port()))
	if err != nil {
		return nil, err
	}
	transport := p.current.Load().Clone()
	// NewClientConn would choose the proxy without the port, which NO_PROXY may name.
	transport.Proxy = func(*http.Request) (*url.URL, error) { return http.ProxyFromEnvironment(req) }
	return transport.NewClientConn(req.Context(), req.URL.Scheme, address)
}

// unprocessed reports whether err is one of HTTP/2's two guarantees that the
// server did nothing with a request (RFC 9113, section 8.7): a refused stream, or
// a stream beyond the last that a GOAWAY accepts. So is a connection that ended before the stream began.
// net/http gives them only as text. If that changes, such a write counts as unknown, and a test fails.
func unprocessed(err error) bool { return err != nil && unprocessedText().MatchString(err.Error()) }

var unprocessedText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(http2: Transport: cannot retry err \[)?` +
		`(stream error: stream ID \d+; REFUSED_STREAM; received from peer|http2: Transport received Server's graceful shutdown GOAWAY|` +
		`http2: client conn (could not be established|not usable))`)
})
