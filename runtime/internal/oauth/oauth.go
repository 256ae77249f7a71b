// Package oauth signs users in through the browser. To MCP clients the server
// is an authorization server; to the API it is one client, which holds each
// user's tokens and never shows them.
//
// Nothing is stored until a user has signed in to the API: a registration is
// sealed into its client id, and a sign-in under way into a form and a cookie.
package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/page"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// maxBody bounds a form or a registration.
const maxBody = 32 << 10

// Enable lets a server run with server.auth.mode = "oauth".
func Enable(app *program.App) {
	app.Server.Ledger = cmp.Or(app.Server.Ledger, &sqlite.Driver)
	program.LinksOf(app).Grants = storedGrants{}
	program.LinksOf(app).AuthModes[settings.AuthOAuth] = func(_ context.Context, host program.Host) (program.Guard, error) {
		b, err := newBroker(host)
		if err != nil {
			return program.Guard{}, err
		}
		return b.guard(), nil
	}
}

type broker struct {
	program.Host
	options   settings.OAuth
	resource  *resource.Resource
	upstream  *upstream
	documents *documents
	cookies   page.Cookies
	sameSite  *http.CrossOriginProtection
	// Addresses and grants are limited apart, so that callers who have not signed in cannot crowd out refreshes.
	addresses, renewals auth.Limiter
	now                 func() time.Time
}

func newBroker(host program.Host) (*broker, error) {
	s := host.Settings
	// Clients ask for the scopes that the resource names. With the ceiling alone, the consent page would start at it.
	var scopes []string
	for _, profile := range upTo(s.Ceiling()) {
		scopes = append(scopes, string(profile))
	}
	res, err := resource.New(host, s.PublicOrigin(), scopes)
	if err != nil {
		return nil, err
	}
	b := &broker{Host: host, options: s.OAuth(), resource: res, documents: newDocuments(), sameSite: http.NewCrossOriginProtection(), now: time.Now}
	b.upstream, b.cookies = newUpstream(b.options, res.Origin+auth.CallbackPath), page.Cookies{Origin: res.Origin}
	if project := host.Catalog.OAuth; project != nil {
		b.Caller.Principal = cmp.Or(project.Principal, b.Caller.Principal)
	}
	return b, b.sameSite.AddTrustedOrigin(res.Origin)
}

func (b *broker) guard() program.Guard {
	return program.Guard{Authenticate: b.authenticate, Routes: b.routes, TokenRejected: b.tokenRejected, Approvers: approvers{b.upstream, b.options.Scopes}}
}

func (b *broker) routes(w http.ResponseWriter, r *http.Request) bool {
	if b.resource.Routes(w, r) {
		return true
	}
	switch r.URL.Path {
	case "/.well-known/oauth-authorization-server":
		b.forClient(w, r, http.MethodGet, b.metadata)
	case "/register":
		b.forClient(w, r, http.MethodPost, b.register)
	case "/token":
		b.forClient(w, r, http.MethodPost, b.exchange)
	case "/revoke":
		b.forClient(w, r, http.MethodPost, b.revoke)
	case "/authorize":
		b.forPerson(w, r, http.MethodGet, b.authorize)
	case "/consent":
		b.forPerson(w, r, http.MethodPost, b.consent)
	case auth.CallbackPath:
		b.forPerson(w, r, http.MethodGet, b.callback)
	default:
		return false
	}
	return true
}

// handler answers a request, or returns an error for its caller to word.
type handler func(http.ResponseWriter, *http.Request) error

// forClient serves an endpoint that a program calls.
func (b *broker) forClient(w http.ResponseWriter, r *http.Request, method string, handle handler) {
	if !resource.Public(w, r, method) {
		return
	}
	if p := b.run(w, r, handle); p != nil {
		resource.Fail(w, p.status, p.code, p.description)
	}
}

// forPerson serves an endpoint that a browser is sent to.
func (b *broker) forPerson(w http.ResponseWriter, r *http.Request, method string, handle handler) {
	p := b.run(w, r, func(w http.ResponseWriter, r *http.Request) error {
		if r.Method != method {
			w.Header().Set("Allow", method)
			return &problem{http.StatusMethodNotAllowed, "invalid_request", "this page cannot be opened directly"}
		}
		if err := b.limitAddress(r); err != nil {
			return err
		}
		return handle(w, r)
	})
	if p != nil {
		b.show(w, p.status, "problem", problemPage{Why: p.description})
	}
}

func (b *broker) run(w http.ResponseWriter, r *http.Request, handle handler) *problem {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	err := handle(w, r)
	if err == nil {
		return nil
	}
	p := b.explain(r, err)
	switch p.status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", `Basic realm="clients"`)
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "60")
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "5")
	}
	return p
}

// problem is an OAuth error. Any other error is the server's own trouble.
type problem struct {
	status            int
	code, description string
}

func (p *problem) Error() string { return p.code + ": " + p.description }

func refuse(code, description string) error {
	return &problem{http.StatusBadRequest, code, description}
}

// explain returns what a client may be told of an error, and logs what it may not.
func (b *broker) explain(r *http.Request, err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	b.log(r, err)
	return &problem{http.StatusServiceUnavailable, "temporarily_unavailable", "the server cannot do this now; try again shortly"}
}

func (b *broker) log(r *http.Request, err error) {
	if r.Context().Err() == nil { // else the client has merely left
		b.Log.Error("sign-in is unavailable", "path", r.URL.Path, "error", err)
	}
}

// metadata describes the authorization server (RFC 8414).
func (b *broker) metadata(w http.ResponseWriter, _ *http.Request) error {
	issuer, methods := b.resource.Origin, append(slices.Clone(authMethods), signedAuth)
	resource.Answer(w, http.StatusOK, map[string]any{
		"issuer":                                                issuer,
		"authorization_endpoint":                                issuer + "/authorize",
		"token_endpoint":                                        issuer + "/token",
		"registration_endpoint":                                 issuer + "/register",
		"revocation_endpoint":                                   issuer + "/revoke",
		"scopes_supported":                                      upTo(b.Settings.Ceiling()),
		"response_types_supported":                              []string{"code"},
		"response_modes_supported":                              []string{"query"},
		"grant_types_supported":                                 grantTypes,
		"token_endpoint_auth_methods_supported":                 methods,
		"revocation_endpoint_auth_methods_supported":            methods,
		"token_endpoint_auth_signing_alg_values_supported":      assertionAlgorithms,
		"revocation_endpoint_auth_signing_alg_values_supported": assertionAlgorithms,
		"code_challenge_methods_supported":                      []string{"S256"},
		"client_id_metadata_document_supported":                 true,
		"authorization_response_iss_parameter_supported":        true,
	})
	return nil
}

// upTo lists the profiles that one includes, narrowest first.
func upTo(most catalog.Profile) (profiles []catalog.Profile) {
	for _, profile := range catalog.Profiles {
		if most.Includes(profile) {
			profiles = append(profiles, profile)
		}
	}
	return profiles
}
