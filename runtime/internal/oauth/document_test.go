package oauth

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	// The test server's certificate is for example.com.
	documentURL = "https://example.com/client.json"
	document    = `{"client_id":"` + documentURL + `","client_name":"Notes","redirect_uris":["` + appURI + `","http://localhost/done","http://app.example/done"]}`
	// publicAddress is only ever compared: the tests' dialers go to loopback, or nowhere.
	publicAddress = "11.22.33.44"
)

func resolveTo(addresses ...string) func(context.Context, string, string) ([]netip.Addr, error) {
	return func(context.Context, string, string) (all []netip.Addr, _ error) {
		for _, address := range addresses {
			all = append(all, netip.MustParseAddr(address))
		}
		return all, nil
	}
}

// publish returns a visitor whose client id is served by the handler, and the count of fetches.
func publish(t *testing.T, handler http.HandlerFunc) (*visitor, *atomic.Int32) {
	t.Helper()
	site, fetches := httptest.NewTLSServer(handler), new(atomic.Int32)
	t.Cleanup(site.Close)
	s := startOn(t, newProvider(t), t.TempDir(), func(b *broker) {
		b.documents.transport.TLSClientConfig = site.Client().Transport.(*http.Transport).TLSClientConfig
		b.documents.dialer = publicDialer{resolve: resolveTo(publicAddress), dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			fetches.Add(1)
			equal(t, "the address that was checked", address, publicAddress+":443")
			return new(net.Dialer).DialContext(ctx, network, site.Listener.Addr().String())
		}}
	})
	return s.visitAs("ann", documentURL), fetches
}

func serve(text, cacheControl string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", cacheControl)
		_, _ = io.WriteString(w, text)
	}
}

func TestDocumentClientSignsIn(t *testing.T) {
	v, fetches := publish(t, serve(document, ""))
	v.ask().expect(200, ">Notes<", "<code>example.com</code>", `"place">app.example<`)
	v.ask(url.Values{"redirect_uri": {"http://localhost:4321/done"}}).expect(200, `"place">localhost:4321<`, "your own device")
	v.redeem(v.code()).expect(200)
	v.rotate(v.refresh, url.Values{"client_id": {documentURL + "2"}}).expect(400, "invalid_grant")
	v.rotate(v.refresh).expect(200)
	equal(t, "user", v.use("me", "{}").field("user"), "ann")
	equal(t, "fetches", fetches.Load(), 1)
}

func TestDocumentRedirectURIs(t *testing.T) {
	v, _ := publish(t, serve(document, ""))
	v.ask(url.Values{"redirect_uri": {"https://other.example/done"}}).expect(400, "not one that the application registered")
	v.ask(url.Values{"redirect_uri": {"http://app.example/done"}}).expect(400, "must use https")
}

func TestDocumentIsValidated(t *testing.T) {
	edit := func(old, changed string) http.HandlerFunc {
		return serve(strings.Replace(document, old, changed, 1), "")
	}
	for _, c := range []struct {
		want    string
		handler http.HandlerFunc
	}{
		{"its own URL", edit("example.com", "EXAMPLE.com")},
		{"its own URL", edit("client_id", "other")},
		{"not valid JSON", edit("}", "")},
		{"not valid JSON", edit(`"Notes"`, "1")},
		{"must have client_name", edit("client_name", "other")},
		{"and redirect_uris", edit("redirect_uris", "other")},
		{"public client", edit("{", `{"client_secret":"s",`)},
		{"public client", edit("{", `{"token_endpoint_auth_method":"client_secret_post",`)},
		{"could not be fetched", edit("{", "{"+strings.Repeat(" ", maxDocument))},
		{"could not be fetched", http.NotFound},
		{"could not be fetched", http.RedirectHandler("/moved.json", http.StatusFound).ServeHTTP},
	} {
		v, fetches := publish(t, c.handler)
		v.ask().expect(400, c.want)
		v.ask().expect(400, c.want)
		equal(t, "fetches, with no failure cached and no redirect followed", fetches.Load(), 2)
	}
}

func TestDocumentURLIsValidated(t *testing.T) {
	v, fetches := publish(t, serve(document, ""))
	for _, id := range []string{
		"http://example.com/client.json", "https://example.com", "https://example.com/", "https://example.com/a/../client.json",
		"https://user@example.com/client.json", documentURL + "#a", "https:///client.json",
	} {
		v.ask(url.Values{"client_id": {id}}).expect(400)
	}
	equal(t, "fetches", fetches.Load(), 0)
}

func TestDocumentCaching(t *testing.T) {
	for header, life := range map[string]time.Duration{
		"": usualCaching, "public, max-age=90": 90 * time.Second, "max-age=99999999999999": longestCaching, "max-age=90, no-store": 0,
	} {
		v, fetches := publish(t, serve(document, header))
		v.ask().expect(200)
		if life > 0 {
			v.setClock(life - 20*time.Second)
			v.ask().expect(200)
		}
		v.setClock(life)
		v.ask().expect(200)
		equal(t, "fetches under "+header, fetches.Load(), 2)
	}
}

func TestDocumentsRefusePrivateAddresses(t *testing.T) {
	dials := func(addresses ...string) (count int) {
		d := newDocuments()
		d.dialer = publicDialer{resolve: resolveTo(addresses...), dial: func(context.Context, string, string) (net.Conn, error) {
			count++
			return nil, errors.New("this dialer connects to nothing")
		}}
		if _, err := d.client(t.Context(), documentURL, time.Now()); err == nil {
			t.Errorf("%s gave a client", addresses)
		}
		return count
	}
	for _, address := range []string{
		"127.0.0.1", "0.0.0.0", "0.1.2.3", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "192.0.0.1", "198.18.0.1",
		"224.0.0.1", "255.255.255.255", "::", "::1", "fe80::1", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1",
		"::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::a01:203", "2002:a01:203::1", "2001::1",
	} {
		equal(t, "dials for "+address, dials(address), 0)
		equal(t, "dials for "+address+" beside a public one", dials(publicAddress, address), 0)
	}
	equal(t, "dials for no address", dials(), 0)
	equal(t, "dials for public addresses", dials(publicAddress, "2a00:1:2::3"), 2)
}
