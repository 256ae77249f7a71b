package oauth

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
)

const (
	maxDocument  = 16 << 10
	maxDocuments = 256
	fetchTimeout = 5 * time.Second
	// A document is kept for as long as its Cache-Control says, within these.
	usualCaching, longestCaching = 5 * time.Minute, time.Hour
)

// documents fetches the client ID metadata documents whose URLs clients give as their ids.
type documents struct {
	dialer    publicDialer
	transport *http.Transport

	mu    sync.Mutex
	cache map[string]cachedClient
}

type cachedClient struct {
	*client
	expires time.Time
}

func newDocuments() *documents {
	d := &documents{dialer: newPublicDialer(), cache: map[string]cachedClient{}}
	// No proxy, since it would resolve the name again, unchecked.
	d.transport = &http.Transport{DialContext: d.dialer.dialPublic, DisableKeepAlives: true, MaxResponseHeaderBytes: maxDocument}
	return d
}

func isDocument(id string) bool { return strings.HasPrefix(id, "https://") }

// client returns a document's client. Its errors are fit to show.
func (d *documents) client(ctx context.Context, id string, now time.Time) (*client, error) {
	d.mu.Lock()
	cached := d.cache[id]
	d.mu.Unlock()
	if now.Before(cached.expires) {
		return cached.client, nil
	}
	u := plainURL(id)
	if u == nil || u.Hostname() == "" || len(u.Path) < 2 || slices.ContainsFunc(strings.Split(u.Path, "/"), func(s string) bool { return s == "." || s == ".." }) {
		return nil, refuse("invalid_client", "a client_id that is a URL must have a plain path, and no user or fragment")
	}
	text, keep, err := d.fetch(ctx, id)
	if err != nil {
		// The reason stays out, or the page would tell which internal names exist.
		return nil, errors.Join(refuse("invalid_client", "the application's metadata document could not be fetched from a public address"), err)
	}
	c, err := parseDocument(id, text)
	if err == nil && keep > 0 {
		d.remember(id, cachedClient{c, now.Add(keep)})
	}
	return c, err
}

func (d *documents) remember(id string, c cachedClient) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.cache) >= maxDocuments {
		clear(d.cache)
	}
	d.cache[id] = c
}

func (d *documents) fetch(ctx context.Context, address string) (text []byte, keep time.Duration, err error) {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, 0, err
	}
	req.Header.Set("Accept", "application/json")
	reply, err := d.transport.RoundTrip(req) // follows no redirect
	if err != nil {
		return nil, 0, err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusOK {
		return nil, 0, errors.New(reply.Status)
	}
	text, err = io.ReadAll(http.MaxBytesReader(nil, reply.Body, maxDocument))
	return text, caching(reply.Header), err
}

func caching(h http.Header) time.Duration {
	keep := usualCaching
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(h["Cache-Control"], ",")), ",") {
		switch name, seconds, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-store", "no-cache":
			return 0
		case "max-age":
			n, _ := strconv.ParseUint(seconds, 10, 31)
			keep = min(time.Duration(n)*time.Second, longestCaching)
		}
	}
	return keep
}

// documentMetadata adds what only a document can say.
type documentMetadata struct {
	clientMetadata
	AuthMethods []string            `json:"token_endpoint_auth_methods_supported"`
	KeysURI     string              `json:"jwks_uri"`
	Keys        *jose.JSONWebKeySet `json:"jwks"`
}

func (m *documentMetadata) allows(method string) bool {
	return cmp.Or(m.AuthMethod, publicAuth) == method || slices.Contains(m.AuthMethods, method)
}

func parseDocument(id string, text []byte) (*client, error) {
	var m documentMetadata
	var wrong string
	err := json.Unmarshal(text, &m)
	isPublic, signs := m.allows(publicAuth), m.allows(signedAuth) && (m.Keys != nil || isDocument(m.KeysURI) && plainURL(m.KeysURI) != nil)
	switch {
	case err != nil:
		wrong = "is not valid JSON metadata"
	case m.ID != id:
		wrong = "must give its own URL as client_id"
	case strings.TrimSpace(m.Name) == "" || len(m.RedirectURIs) == 0:
		wrong = "must have client_name and redirect_uris"
	case m.Secret != "" || m.SecretExpires != nil || !isPublic && !signs:
		wrong = "must describe a public client, or one that uses private_key_jwt and has jwks or an https jwks_uri"
	case !m.usesCodes():
		wrong = "must allow the authorization code flow"
	default:
		c := m.client()
		if signs {
			c.keys, c.mustSign = &clientKeys{uri: m.KeysURI, set: m.Keys}, !isPublic
		}
		return c, nil
	}
	return nil, refuse("invalid_client", "the application's metadata document "+wrong)
}
