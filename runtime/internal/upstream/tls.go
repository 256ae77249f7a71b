package upstream

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

// Authorities returns the system's certificate authorities and those in a PEM file.
func Authorities(file string) (*x509.CertPool, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	// The token endpoint may have a public certificate although the API has not.
	roots, err := x509.SystemCertPool()
	if err != nil {
		return nil, err
	}
	if !roots.AppendCertsFromPEM(withoutBOM(text)) {
		return nil, errors.New("the file has no certificate in PEM form")
	}
	return roots, nil
}

func withoutBOM(text []byte) []byte { return []byte(strings.TrimPrefix(string(text), "\uFEFF")) }

// ClientCertificate reads a certificate and its key, and does so again for each
// connection. While only one of the files has been replaced, the last pair stands.
func ClientCertificate(certFile, keyFile string) (func(*tls.CertificateRequestInfo) (*tls.Certificate, error), error) {
	var last atomic.Pointer[tls.Certificate]
	load := func() error {
		cert, certErr := os.ReadFile(certFile)
		key, keyErr := os.ReadFile(keyFile)
		if err := errors.Join(certErr, keyErr); err != nil {
			return err
		}
		pair, err := tls.X509KeyPair(withoutBOM(cert), withoutBOM(key))
		if err == nil {
			last.Store(&pair)
		}
		return err
	}
	return func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
		_ = load() // the last pair stands
		return last.Load(), nil
	}, load()
}

// tlsProblem says why TLS could not be set up, if that is what err is. The API has then seen no request.
func tlsProblem(err error) (problem, remedy string) {
	if err == nil {
		return "", ""
	}
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		return "its certificate is from an authority that this server does not know", "set the backend's ca_file"
	}
	if _, wrong := errors.AsType[x509.HostnameError](err); wrong {
		return "its certificate is for another name", "check the backend's URL"
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return "its certificate has expired or is not valid yet", "check that certificate, and this machine's clock"
	}
	if _, invalid := errors.AsType[*tls.CertificateVerificationError](err); invalid {
		return "its certificate is not valid", "check that certificate, and the backend's ca_file"
	}
	// crypto/tls has no types for the rest.
	text := err.Error()
	if alert := certificateAlert().FindStringSubmatch(text); alert != nil {
		return fmt.Sprintf("it wants a client certificate that it trusts (%s)", alert[1]), "check the backend's client_cert and client_key"
	}
	if strings.Contains(text, "does not look like a TLS handshake") || strings.Contains(text, "HTTP response to HTTPS client") {
		return "it does not speak TLS at this address", "check the backend's URL"
	}
	if alert := handshakeAlert().FindStringSubmatch(text); alert != nil {
		return fmt.Sprintf("the handshake was refused (%s)", alert[1]), "check the backend's URL, and whether the API needs client_cert or has TLS 1.2"
	}
	return "", ""
}

func tlsFailed(err error) bool {
	problem, _ := tlsProblem(err)
	return problem != ""
}

// certificateRefused reports whether the API turned down the client's certificate. In TLS 1.3 the client
// hears so only after it has begun to write, but a server reads no request before its handshake has ended.
func certificateRefused(err error) bool {
	return err != nil && certificateAlert().MatchString(err.Error())
}

var (
	certificateAlert = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`remote error: tls: (certificate required|(bad|unsupported|revoked|expired|unknown) certificate( authority)?|access denied|error decrypting message)`)
	})
	handshakeAlert = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`tls: (handshake failure|protocol version not supported|server selected unsupported protocol version|insufficient security level|unrecognized name|no application protocol)`)
	})
)

// alertWait is how long a failed write waits for the connection's reader.
const alertWait = 500 * time.Millisecond

// alertFirst is a connection whose first failed write lets the reader report first. A server that
// refuses a certificate sends an alert and hangs up, and "broken pipe" would hide that alert.
type alertFirst struct {
	net.Conn
	closed          chan struct{}
	waited, closing sync.Once
}

func dialAlertFirst(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := (&net.Dialer{Timeout: 10 * time.Second}).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return &alertFirst{Conn: conn, closed: make(chan struct{})}, nil
}

func (c *alertFirst) Write(p []byte) (int, error) {
	n, err := c.Conn.Write(p)
	if err != nil {
		c.waited.Do(func() {
			select {
			case <-c.closed:
			case <-time.After(alertWait):
			}
		})
	}
	return n, err
}

func (c *alertFirst) Close() error {
	c.closing.Do(func() { close(c.closed) })
	return c.Conn.Close()
}

// whyClosed finds the refusal behind a write that failed only because the API, or the reader, had closed the connection.
func whyClosed(conn net.Conn, err error) error {
	closed := errors.Is(err, net.ErrClosed) || errors.Is(err, syscall.EPIPE) || errors.Is(err, syscall.ECONNRESET)
	if secure, ok := conn.(*tls.Conn); ok && closed {
		// A TLS connection repeats the error that ended its reading.
		if _, cause := secure.Read(make([]byte, 1)); certificateRefused(cause) {
			return cause
		}
	}
	return err
}
