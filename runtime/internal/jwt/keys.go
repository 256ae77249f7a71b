package jwt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

const (
	// A token that no known key fits causes a fetch, but at most one in each fetchGap.
	fetchGap = 10 * time.Second
	// keysLife bounds how long a key that the provider has withdrawn is trusted.
	keysLife     = 10 * time.Minute
	fetchTimeout = 10 * time.Second
)

// keys are the provider's signing keys, fetched on first use. The library's
// own set never forgets a key, and asks the provider about every bad token.
type keys struct {
	issuer, url string
	client      *http.Client
	log         *slog.Logger
	now         func() time.Time

	fetching sync.Mutex
	latest   atomic.Pointer[fetched]
}

// fetched is the outcome of a fetch. After a failure, it has the keys from before.
type fetched struct {
	set    oidc.StaticKeySet
	at     time.Time
	failed bool
}

func newKeys(options settings.JWT, log *slog.Logger) *keys {
	k := &keys{issuer: options.Issuer, url: options.JWKSURL, client: &http.Client{Transport: secureOnly{}, Timeout: fetchTimeout}, log: log, now: time.Now}
	k.latest.Store(&fetched{})
	return k
}

// secureOnly keeps discovery and redirects from leading to keys that anyone on the network could replace.
type secureOnly struct{}

func (secureOnly) RoundTrip(r *http.Request) (*http.Response, error) {
	if r.URL.Scheme != "https" && !auth.IsLoopback(r.URL.Hostname()) {
		return nil, errors.New("the identity provider must be reached over https")
	}
	return http.DefaultTransport.RoundTrip(r)
}

// signatureCheck is the oidc.KeySet of one request.
type signatureCheck struct {
	keys *keys
	// undecided is set if the provider could not be asked about a key.
	undecided bool
}

func (c *signatureCheck) VerifySignature(ctx context.Context, token string) ([]byte, error) {
	k := c.keys
	// One request renews old keys, and the others carry on with them.
	if k.now().Sub(k.latest.Load().at) > keysLife && k.fetching.TryLock() {
		k.renew(ctx)
		k.fetching.Unlock()
	}
	tried := k.latest.Load()
	payload, err := tried.set.VerifySignature(ctx, token)
	if err == nil {
		return payload, nil
	}
	k.fetching.Lock()
	latest := k.renew(ctx)
	k.fetching.Unlock()
	if latest != tried {
		payload, err = latest.set.VerifySignature(ctx, token)
	}
	c.undecided = err != nil && latest.failed
	return payload, err
}

// renew needs the lock.
func (k *keys) renew(ctx context.Context) *fetched {
	last := k.latest.Load()
	if k.now().Sub(last.at) < fetchGap {
		return last
	}
	// Others wait for this fetch, so it outlives a client that leaves.
	set, err := k.fetch(context.WithoutCancel(ctx))
	if err != nil {
		k.log.Error("the identity provider's keys are unavailable", "error", err)
		set = last.set
	}
	latest := &fetched{set: set, at: k.now(), failed: err != nil}
	k.latest.Store(latest)
	return latest
}

func (k *keys) fetch(ctx context.Context) (set oidc.StaticKeySet, err error) {
	address, err := k.locate(ctx)
	if err != nil {
		return set, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return set, err
	}
	reply, err := k.client.Do(req)
	if err != nil {
		return set, err
	}
	defer reply.Body.Close()
	var published struct {
		Keys []jsontext.Value `json:"keys"`
	}
	if reply.StatusCode != http.StatusOK || json.UnmarshalRead(io.LimitReader(reply.Body, 1<<20), &published) != nil || published.Keys == nil {
		return set, fmt.Errorf("%s answered %d without a key set", address, reply.StatusCode)
	}
	for _, text := range published.Keys {
		// A key of an unknown kind does not spoil the others.
		var key jose.JSONWebKey
		if key.UnmarshalJSON(text) == nil && key.IsPublic() && key.Use != "enc" {
			set.PublicKeys = append(set.PublicKeys, key.Key)
		}
	}
	return set, nil
}

func (k *keys) locate(ctx context.Context) (string, error) {
	if k.url != "" {
		return k.url, nil
	}
	provider, err := oidc.NewProvider(oidc.ClientContext(ctx, k.client), k.issuer)
	if err != nil {
		return "", err
	}
	var metadata struct {
		Keys string `json:"jwks_uri"`
	}
	err = provider.Claims(&metadata)
	return metadata.Keys, err
}
