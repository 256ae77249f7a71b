package upstream

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// selfSigned writes a certificate and its key to one file.
func selfSigned(t *testing.T, ip string, life time.Duration) (file string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{IPAddresses: []net.IP{net.ParseIP(ip)}, NotBefore: time.Now().Add(-2 * time.Hour), NotAfter: time.Now().Add(life)}
	template.Subject.CommonName = rand.Text()
	cert := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))})
	key := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))})
	file = filepath.Join(t.TempDir(), "cert.pem")
	writeFile(t, file, "\uFEFF"+string(cert)+string(key))
	return file
}

// tlsAPI counts the requests that reach it.
func tlsAPI(t *testing.T, own, trusted string, version uint16, http2 bool) (url string, reached *atomic.Int32) {
	reached = new(atomic.Int32)
	api := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		reached.Add(1)
		_, _ = io.Copy(io.Discard, r.Body)
	}))
	api.Config.ErrorLog, api.EnableHTTP2 = log.New(io.Discard, "", 0), http2
	api.TLS = &tls.Config{
		Certificates: []tls.Certificate{*must(must(ClientCertificate(own, own))(nil))},
		ClientAuth:   tls.RequireAndVerifyClientCert, ClientCAs: must(Authorities(trusted)), MaxVersion: version,
	}
	api.StartTLS()
	t.Cleanup(api.Close)
	return api.URL, reached
}

func tlsBackend(t *testing.T, url, authority, client string) *Backend {
	config := new(tls.Config)
	if authority != "" {
		config.RootCAs = must(Authorities(authority))
	}
	if client != "" {
		config.GetClientCertificate = must(ClientCertificate(client, client))
	}
	b := NewBackend(&catalog.Backend{}, Options{URL: url, TLS: config, Timeout: time.Minute, MaxReplyBytes: 1000, Retries: 2}, "test")
	t.Cleanup(b.Close)
	return b
}

func kindsOfRequest() map[string]*wire.Request {
	write := &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectWrite}, Request: &catalog.Request{Method: "POST"}}
	return map[string]*wire.Request{
		"read":        {Tool: &catalog.Tool{Safety: catalog.Safety{Effect: catalog.EffectRead}, Request: &catalog.Request{Method: "GET"}}},
		"empty write": {Tool: write},
		"write":       {Tool: write, Body: []byte("{}")},
		"large write": {Tool: write, Body: bytes.Repeat([]byte("x"), 2<<20)},
	}
}

func TestATLSFailureIsNamedFinalAndUnsent(t *testing.T) {
	server, client, other := selfSigned(t, "127.0.0.1", time.Hour), selfSigned(t, "127.0.0.1", time.Hour), selfSigned(t, "127.0.0.2", time.Hour)
	expired := selfSigned(t, "127.0.0.1", -time.Hour)
	for _, c := range []struct{ name, server, authority, client, want string }{
		{"all is well", server, server, client, ""},
		{"unknown authority", server, "", client, "ca_file"},
		{"another name", other, other, client, "another name"},
		{"expired", expired, expired, client, "expired"},
		{"no client certificate", server, server, "", "client_cert"},
		{"untrusted client", server, server, other, "client_cert"},
	} {
		for _, version := range []uint16{tls.VersionTLS12, tls.VersionTLS13} {
			for _, http2 := range []bool{false, true} {
				url, reached := tlsAPI(t, c.server, client, version, http2)
				for kind, request := range kindsOfRequest() {
					name := fmt.Sprintf("%s, %s, HTTP/2 %t, %s", c.name, tls.VersionName(version), http2, kind)
					reply := tlsBackend(t, url, c.authority, c.client).Send(t.Context(), request, "")
					if c.want == "" {
						if !reply.OK() {
							t.Errorf("%s: %v", name, reply.Err)
						}
						continue
					}
					e := Failure(reply, nil)
					if kind == "large write" && version == tls.VersionTLS13 && reply.Doubt && reached.Load() == 0 {
						continue // a reset can overtake the alert, and doubt is then the safe answer
					}
					if e.Retryable || e.Code != fault.UpstreamError || reached.Load() > 0 || !strings.HasPrefix(e.Message, "TLS") || !strings.Contains(e.Message+e.NextStep, c.want) {
						t.Errorf("%s: %s, %s: %v", name, e.Code, e.Message, reply.Err)
					}
				}
			}
		}
	}
}

func TestHTTPSToAPlainPortSaysSo(t *testing.T) {
	api := httptest.NewServer(http.NotFoundHandler())
	defer api.Close()
	for kind, request := range kindsOfRequest() {
		reply := tlsBackend(t, strings.Replace(api.URL, "http:", "https:", 1), "", "").Send(t.Context(), request, "")
		if e := Failure(reply, nil); e.Retryable || reply.Doubt || !strings.Contains(e.Message, "does not speak TLS") {
			t.Errorf("%s: %s: %v", kind, e.Message, reply.Err)
		}
	}
}

func TestARenewedClientCertificateIsPickedUp(t *testing.T) {
	server, renewed, mounted := selfSigned(t, "127.0.0.1", time.Hour), selfSigned(t, "127.0.0.1", time.Hour), selfSigned(t, "127.0.0.1", -time.Hour)
	url, _ := tlsAPI(t, server, renewed, tls.VersionTLS13, false)
	b := tlsBackend(t, url, server, mounted)
	for i, step := range []struct {
		content string
		works   bool
	}{{string(must(os.ReadFile(mounted))), false}, {string(must(os.ReadFile(renewed))), true}, {"half written", true}} {
		writeFile(t, mounted, step.content)
		if reply := b.Send(t.Context(), kindsOfRequest()["empty write"], ""); reply.OK() != step.works {
			t.Errorf("step %d: %v", i, reply.Err)
		}
	}
}
