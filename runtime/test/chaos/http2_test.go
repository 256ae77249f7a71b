//go:build unix && interop

package chaos

import (
	"crypto/tls"
	"encoding/binary"
	"encoding/pem"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/net/http2"
)

// startHTTP2 serves both versions of HTTP over TLS. It also returns the setting that makes a server trust it.
func startHTTP2(t *testing.T, handler http.Handler) (url, trust string) {
	api := httptest.NewUnstartedServer(handler)
	api.TLS = &tls.Config{NextProtos: []string{"h2", "http/1.1"}}
	api.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError) // killed clients break off handshakes
	api.Config.TLSNextProto = map[string]func(*http.Server, *tls.Conn, http.Handler){
		"h2": func(base *http.Server, conn *tls.Conn, _ http.Handler) {
			//nolint:staticcheck // net/http would not serve HTTP/2 on a connection that is wrapped
			new(http2.Server).ServeConn(&protocolErrors{Conn: conn}, &http2.ServeConnOpts{BaseConfig: base, Handler: handler})
		},
	}
	api.StartTLS()
	t.Cleanup(api.Close)
	file := filepath.Join(t.TempDir(), "certificate.pem")
	must(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: api.Certificate().Raw}), 0o600))
	return api.URL, "SSL_CERT_FILE=" + file
}

// protocolErrors turns each reset that a server writes into a PROTOCOL_ERROR, after which net/http would resend.
type protocolErrors struct {
	*tls.Conn
	// partial is the start of a frame whose end has not been written.
	partial []byte
}

func (c *protocolErrors) Write(p []byte) (int, error) {
	const header = 9 // three bytes of length, then the type
	pending := slices.Concat(c.partial, p)
	whole := 0
	for len(pending)-whole >= header {
		frame := pending[whole:]
		size := header + int(binary.BigEndian.Uint32(frame)>>8)
		if size > len(frame) {
			break
		}
		if http2.FrameType(frame[3]) == http2.FrameRSTStream {
			binary.BigEndian.PutUint32(frame[header:], uint32(http2.ErrCodeProtocol))
		}
		whole += size
	}
	c.partial = pending[whole:]
	_, err := c.Conn.Write(pending[:whole])
	return len(p), err
}
