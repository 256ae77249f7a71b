package oauth

import (
	"context"
	"crypto/sha256"
	"html/template"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

const (
	// stepLife is the time that a person has for the consent page, and again for the API's sign-in.
	stepLife = 10 * time.Minute
	// maxRequest keeps a sealed request within the 4 KiB of a cookie.
	maxRequest = 2600
)

// request is a sign-in under way. The browser carries it, sealed.
type request struct {
	// Client is the digest of the client's id.
	Client      string          `json:"client"`
	ClientName  string          `json:"name"`
	RedirectURI string          `json:"redirect"`
	State       string          `json:"state"`
	Challenge   string          `json:"challenge"`
	Profile     catalog.Profile `json:"profile"`
	Expires     time.Time       `json:"expires"`
	// MustSign is set for a client that has no other way to authenticate than a signed assertion.
	MustSign bool `json:"must_sign,omitzero"`
	// Form names the cookie that ties the consent form to the browser that was shown it.
	Form string `json:"form,omitzero"`
	// Verifier is the server's own PKCE secret at the API.
	Verifier string `json:"verifier,omitzero"`
}

// authorize checks a client's request and asks the user about it.
func (b *broker) authorize(w http.ResponseWriter, r *http.Request) error {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil || repeats(query) {
		return refuse("invalid_request", "the application's request is malformed")
	}
	id := query.Get("client_id")
	c, err := b.findClient(r.Context(), id)
	if err != nil {
		return err
	}
	lowest, widest := b.asked(query.Get("scope"))
	req := &request{
		Client: digest(id), ClientName: c.Name, RedirectURI: query.Get("redirect_uri"), State: query.Get("state"),
		Challenge: query.Get("code_challenge"), Profile: widest, Expires: b.now().Add(stepLife), MustSign: c.mustSign,
	}
	if req.RedirectURI == "" && len(c.RedirectURIs) == 1 {
		req.RedirectURI = c.RedirectURIs[0]
	}
	switch {
	case !c.redirectsTo(req.RedirectURI):
		return refuse("invalid_request", "the redirect URI is not one that the application registered")
	case !b.mayRedirect(req.RedirectURI):
		return refuse("invalid_request", redirectRule)
	}
	place, local := destination(req.RedirectURI)
	if err := b.checkRequest(req, query); err != nil {
		// Anyone can register, so redirecting without a click would make this an open redirector.
		p := b.explain(r, err)
		b.show(w, p.status, "problem", problemPage{Why: p.description, Place: place, Back: template.URL(b.response(req, p.query()))})
		return nil
	}
	if b.showFinished(w, r, req) {
		return nil
	}
	s, err := b.sealer(r.Context())
	if err != nil {
		return err
	}
	b.markBrowser(w, req)
	page := consentPage{
		Client: c.Name, Place: place, Local: local, SignIn: b.upstream.host(),
		Choices: b.levels(widest, lowest), Request: s.Seal("consent", req),
	}
	if isDocument(id) {
		page.Publisher = plainURL(id).Host
	}
	b.show(w, http.StatusOK, "consent", page)
	return nil
}

func (b *broker) findClient(ctx context.Context, id string) (c *client, err error) {
	if isDocument(id) {
		if c, err = b.documents.client(ctx, id, b.now()); err != nil {
			b.Log.Info("a client's metadata document was refused", "error", err)
		}
	} else if c, err = b.registered(ctx, id); c == nil && err == nil {
		err = refuse("invalid_client", "the application is not registered with this server")
	}
	return c, err
}

func (b *broker) checkRequest(req *request, query url.Values) error {
	switch {
	case query.Get("response_type") != "code":
		return refuse("unsupported_response_type", "response_type must be code")
	case query.Get("code_challenge_method") != "S256" || len(decode(req.Challenge)) != sha256.Size:
		return refuse("invalid_request", "PKCE is required, with a code_challenge and the method S256")
	case len(marshal(req)) > maxRequest:
		return refuse("invalid_request", "state is too long")
	}
	return b.checkResources(query["resource"])
}

// checkResources lets a client name none, as older ones do: tokens are for this resource in any case.
func (b *broker) checkResources(uris []string) error {
	if slices.ContainsFunc(uris, func(uri string) bool { return uri != "" && !b.resource.Is(uri) }) {
		return refuse("invalid_target", "resource must be "+b.resource.URI)
	}
	return nil
}
