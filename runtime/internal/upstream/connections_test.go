package upstream

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/http2"
	"golang.org/x/net/http2/hpack"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

// stream is a request that a raw HTTP/2 server has read to its end.
type stream struct {
	*http2.Framer
	conn *tls.Conn
	id   uint32
	// head is its HEADERS frame.
	head *http2.MetaHeadersFrame
}

func (s stream) path() string { return s.head.PseudoValue("path") }

func (s stream) succeed() {
	var block bytes.Buffer
	_ = hpack.NewEncoder(&block).WriteField(hpack.HeaderField{Name: ":status", Value: "200"})
	_ = s.WriteHeaders(http2.HeadersFrameParam{StreamID: s.id, BlockFragment: block.Bytes(), EndHeaders: true, EndStream: true})
}

// rawBackend is a backend whose API speaks HTTP/2 frame by frame.
func rawBackend(t *testing.T, answer func(stream)) *Backend {
	api := httptest.NewUnstartedServer(nil)
	api.EnableHTTP2 = true
	api.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(_ *http.Server, conn *tls.Conn, _ http.Handler) { serveFrames(conn, answer) },
	}
	api.StartTLS()
	t.Cleanup(func() {
		api.CloseClientConnections()
		api.Close()
	})
	b := backendAt(t, api.URL)
	b.pooled.current.Load().TLSClientConfig = api.Client().Transport.(*http.Transport).TLSClientConfig
	return b
}

func serveFrames(conn *tls.Conn, answer func(stream)) {
	_, _ = io.CopyN(io.Discard, conn, int64(len(http2.ClientPreface)))
	framer := http2.NewFramer(conn, conn)
	framer.ReadMetaHeaders = hpack.NewDecoder(4096, nil)
	_ = framer.WriteSettings()
	heads := map[uint32]*http2.MetaHeadersFrame{}
	for {
		frame, err := framer.ReadFrame()
		if err != nil {
			return
		}
		id, ended := frame.Header().StreamID, false
		switch f := frame.(type) {
		case *http2.MetaHeadersFrame:
			heads[id], ended = f, f.StreamEnded()
		case *http2.DataFrame:
			ended = f.StreamEnded()
		}
		if ended {
			answer(stream{framer, conn, id, heads[id]})
		}
	}
}

// eachWrite runs a test for every shape of write that net/http treats differently.
func eachWrite(t *testing.T, name string, test func(*testing.T, *wire.Request)) {
	for _, shape := range [][2]string{{"POST", `{}`}, {"POST", ""}, {"DELETE", ""}, {"GET", ""}, {"GET", `{}`}} {
		t.Run(name+"/"+shape[0]+shape[1], func(t *testing.T) {
			t.Parallel()
			test(t, keyedWrite(shape[0], "/pay", shape[1]))
		})
	}
}

// warm leaves a used connection in the pool.
func warm(t *testing.T, b *Backend) {
	read := keyedWrite("GET", "/warm", "")
	read.Tool.Safety.Effect = catalog.EffectRead
	if reply := b.Send(t.Context(), read, ""); !reply.OK() {
		t.Fatalf("got %+v", reply)
	}
}

func TestHTTP2ResendsOnlyWhatWasNotProcessed(t *testing.T) {
	reset := func(code http2.ErrCode) func(stream) { return func(s stream) { _ = s.WriteRSTStream(s.id, code) } }
	for name, c := range map[string]struct {
		fail        func(stream)
		unprocessed bool
	}{
		"PROTOCOL_ERROR": {reset(http2.ErrCodeProtocol), false},
		"INTERNAL_ERROR": {reset(http2.ErrCodeInternal), false},
		"CANCEL":         {reset(http2.ErrCodeCancel), false},
		"NO_ERROR":       {reset(http2.ErrCodeNo), false},
		"closed":         {func(s stream) { _ = s.conn.Close() }, false},
		"GOAWAY after the stream": {func(s stream) {
			_ = s.WriteGoAway(s.id, http2.ErrCodeRefusedStream, []byte("http2: Transport received Server's graceful shutdown GOAWAY"))
			_ = s.conn.Close()
		}, false},
		"GOAWAY before the stream": {func(s stream) { _ = s.WriteGoAway(max(s.id, 2)-2, http2.ErrCodeNo, nil) }, true},
		"REFUSED_STREAM":           {reset(http2.ErrCodeRefusedStream), true},
	} {
		for _, connection := range []string{"fresh", "reused"} {
			eachWrite(t, name+"/"+connection, func(t *testing.T, write *wire.Request) {
				var requests atomic.Int32
				b := rawBackend(t, func(s stream) {
					if s.path() == "/pay" && requests.Add(1) == 1 {
						c.fail(s)
					} else {
						s.succeed()
					}
				})
				if connection == "reused" {
					warm(t, b)
				}
				reply, want := b.Send(t.Context(), write, ""), int32(1)
				if c.unprocessed {
					want = 2
				}
				if requests.Load() != want || reply.OK() != c.unprocessed || reply.Doubt == c.unprocessed {
					t.Errorf("got %+v after %d requests", reply, requests.Load())
				}
			})
		}
	}
}

func TestAWriteThatTheAPINeverTookIsNotInDoubt(t *testing.T) {
	eachWrite(t, "a bad header", func(t *testing.T, write *wire.Request) {
		write.Header.Set("Note", "two\nlines")
		if reply := rawBackend(t, stream.succeed).Send(t.Context(), write, ""); reply.Err == nil || reply.Doubt {
			t.Errorf("got %+v", reply)
		}
	})
	eachWrite(t, "refused", func(t *testing.T, write *wire.Request) {
		b := rawBackend(t, func(s stream) { _ = s.WriteRSTStream(s.id, http2.ErrCodeRefusedStream) })
		if reply := b.Send(t.Context(), write, ""); reply.Err == nil || reply.Doubt {
			t.Errorf("got %+v", reply)
		}
	})
	eachWrite(t, "no handshake", func(t *testing.T, write *wire.Request) {
		api := httptest.NewTLSServer(nil) // which is not trusted
		defer api.Close()
		if reply := backendAt(t, api.URL).Send(t.Context(), write, ""); reply.Err == nil || reply.Doubt {
			t.Errorf("got %+v", reply)
		}
	})
}

func TestHTTP1DoesNotResend(t *testing.T) {
	eachWrite(t, "dropped", func(t *testing.T, write *wire.Request) {
		var requests atomic.Int32
		api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/pay" {
				requests.Add(1)
				panic(http.ErrAbortHandler)
			}
		}))
		defer api.Close()
		b := backendAt(t, api.URL)
		warm(t, b)
		if reply := b.Send(t.Context(), write, ""); !reply.Doubt || requests.Load() != 1 {
			t.Errorf("got %+v after %d requests", reply, requests.Load())
		}
	})
}

func TestAnEmptyWriteLooksOrdinary(t *testing.T) {
	seen := make(chan string, 1)
	api := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		seen <- fmt.Sprint(r.Header["Content-Length"], r.TransferEncoding)
	}))
	defer api.Close()
	backendAt(t, api.URL).Send(t.Context(), keyedWrite("POST", "/pay", ""), "")
	if got := <-seen; got != "[0] []" {
		t.Errorf("over HTTP/1, the length and encoding are %s", got)
	}
	rawBackend(t, func(s stream) {
		seen <- fmt.Sprint(s.head.StreamEnded(), s.head.RegularFields())
		s.succeed()
	}).Send(t.Context(), keyedWrite("POST", "/pay", ""), "")
	if got := <-seen; !strings.HasPrefix(got, "true") || !strings.Contains(got, `"content-length" = "0"`) {
		t.Errorf("over HTTP/2, the HEADERS frame is %s", got)
	}
}

func TestAStalledConnectionIsReplaced(t *testing.T) {
	// The connection that carries this write reads and answers nothing more until it is released.
	arrived, released := make(chan struct{}, 1), make(chan struct{})
	release := sync.OnceFunc(func() { close(released) })
	defer release()
	b := rawBackend(t, func(s stream) {
		if s.path() == "/patient" {
			arrived <- struct{}{}
			<-released
		}
		s.succeed()
	})
	warm(t, b)
	patient := make(chan *Reply)
	go func() { patient <- b.Send(t.Context(), keyedWrite("POST", "/patient", `{}`), "") }()
	<-arrived

	hurried := *b
	hurried.options.Timeout = 200 * time.Millisecond
	if reply := hurried.Send(t.Context(), keyedWrite("POST", "/pay", `{}`), ""); reply.Err == nil {
		t.Fatalf("the stalled connection gave %+v", reply)
	}
	if reply := b.Send(t.Context(), keyedWrite("POST", "/pay", `{}`), ""); !reply.OK() {
		t.Errorf("the next write got %+v", reply)
	}
	release()
	if reply := <-patient; !reply.OK() {
		t.Errorf("the write that was still waiting got %+v", reply)
	}
}
