// Package jwt admits the callers whose tokens an identity provider has signed
// for this server. Calls use the server's own credential; a token goes no further.
package jwt

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/config"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
	"github.com/mcpgen/mcpgen/runtime/settings"
)

// algorithms leaves out those with a shared secret, and none.
var algorithms = []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA}

// Enable lets a server run with server.auth.mode = "jwt".
func Enable(app *program.App) {
	program.LinksOf(app).AuthModes[settings.AuthJWT] = func(_ context.Context, host program.Host) (program.Guard, error) {
		v, err := newValidator(host)
		return program.Guard{Authenticate: v.authenticate, Routes: v.resource.Routes}, err
	}
}

type validator struct {
	program.Host
	options  settings.JWT
	resource *resource.Resource
	keys     *keys
}

func newValidator(host program.Host) (*validator, error) {
	options := host.Settings.JWT()
	res, err := resource.New(host, options.Issuer, options.Scopes)
	return &validator{Host: host, options: options, resource: res, keys: newKeys(options, host.Log)}, err
}

func (v *validator) authenticate(w http.ResponseWriter, r *http.Request) *call.Caller {
	// The library takes one audience, and the resource has several names, so isAudience checks it.
	check := &signatureCheck{keys: v.keys}
	verifier := oidc.NewVerifier(v.options.Issuer, check, &oidc.Config{SkipClientIDCheck: true, SupportedSigningAlgs: algorithms})
	token, err := verifier.Verify(r.Context(), auth.Bearer(r))
	var c claims
	switch {
	case check.undecided:
		resource.Unavailable(w)
		return nil
	// A token with cnf is only good with a proof of possession, which is not checked here.
	case err != nil, !slices.ContainsFunc(token.Audience, v.isAudience), token.Subject == "", token.Claims(&c) != nil, c["cnf"] != nil:
		v.Log.Debug("a token was refused", "error", err)
		v.resource.Unauthorized(w, r)
		return nil
	}
	profile := c.profile(&v.options)
	if profile == config.NoProfile {
		v.resource.Forbidden(w, r)
		return nil
	}
	caller := v.Caller
	caller.User, caller.Profile = token.Subject, v.resource.Cap(profile)
	caller.UserName = resource.Label(cmp.Or(c.text("name"), c.text("preferred_username")))
	caller.ClientName = resource.Label(cmp.Or(c.text("client_id"), c.text("azp")))
	return &caller
}

func (v *validator) isAudience(audience string) bool {
	if v.options.Audience != "" {
		return audience == v.options.Audience
	}
	return v.resource.Is(audience)
}
