// Package jwt admits the callers whose tokens an identity provider has signed
// for this server. Calls use the server's own credential; a token goes no further.
package jwt

import (
	"cmp"
	"context"
	"errors"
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
		return program.Guard{Authenticate: v.authenticate, Routes: v.resource.Routes, Approvers: approvers{v}}, err
	}
}

type validator struct {
	program.Host
	options  settings.JWT
	resource *resource.Resource
	keys     *keys
	// groups are those that the policy names.
	groups []string
}

func newValidator(host program.Host) (*validator, error) {
	options := host.Settings.JWT()
	res, err := resource.New(host, options.Issuer, options.Scopes)
	return &validator{Host: host, options: options, resource: res, keys: newKeys(options, host.Log), groups: host.Settings.PolicyGroups()}, err
}

func (v *validator) authenticate(w http.ResponseWriter, r *http.Request) *call.Caller {
	c, err := v.verify(r.Context(), auth.Bearer(r))
	switch {
	case errors.Is(err, errUndecided):
		resource.Unavailable(w)
		return nil
	case err != nil:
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
	caller.User, caller.Profile = c.text("sub"), v.resource.Cap(profile)
	caller.UserName, caller.Groups = c.name(), v.groupsIn(c)
	caller.ClientName = resource.Label(cmp.Or(c.text("client_id"), c.text("azp")))
	return &caller
}

var errUndecided = errors.New("the identity provider's keys are unavailable")

// verify returns the claims of an access token for this server.
func (v *validator) verify(ctx context.Context, text string) (c claims, err error) {
	// The library takes one audience, and the resource has several names, so isAudience checks it.
	check := &signatureCheck{keys: v.keys}
	token, err := oidc.NewVerifier(v.options.Issuer, check, &oidc.Config{SkipClientIDCheck: true, SupportedSigningAlgs: algorithms}).Verify(ctx, text)
	switch {
	case check.undecided:
		return nil, errUndecided
	case err != nil:
		return nil, err
	case !slices.ContainsFunc(token.Audience, v.isAudience):
		return nil, errors.New("the token's aud does not name this server")
	// A token with cnf is only good with a proof of possession, which is not checked here.
	case token.Claims(&c) != nil, c.text("sub") == "", c["cnf"] != nil:
		return nil, errors.New("the token has no sub, or is bound to a key")
	}
	return c, nil
}

// groupsIn keeps only the policy's groups, since a token may claim more than a cookie holds.
func (v *validator) groupsIn(c claims) []string {
	if v.options.GroupsClaim == "" {
		return nil
	}
	return slices.DeleteFunc(c.values(v.options.GroupsClaim), func(group string) bool { return !slices.Contains(v.groups, group) })
}

func (v *validator) isAudience(audience string) bool {
	if v.options.Audience != "" {
		return audience == v.options.Audience
	}
	return v.resource.Is(audience)
}
