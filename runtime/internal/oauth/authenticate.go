package oauth

import (
	"net/http"

	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/internal/auth"
	"github.com/mcpgen/mcpgen/runtime/internal/resource"
)

// authenticate reads the grant on every request, so that a revocation holds at once on every replica.
func (b *broker) authenticate(w http.ResponseWriter, r *http.Request) *call.Caller {
	access := parseToken(accessPrefix, auth.Bearer(r))
	g, err := b.findGrant(r.Context(), access)
	if err != nil {
		b.log(r, err)
		resource.Unavailable(w)
		return nil
	}
	if g != nil && !g.Ended {
		caller := b.Caller
		for _, s := range g.Access {
			if b.now().Before(s.Expires) && access.open(s, &caller.Token) {
				caller.User, caller.UserName, caller.ClientName, caller.GrantedScopes = g.User.ID, g.User.Name, g.ClientName, g.Scopes
				// The operator may have lowered the ceiling since the user signed in.
				caller.Profile = b.resource.Cap(g.Profile)
				return &caller
			}
		}
	}
	b.resource.Unauthorized(w, r)
	return nil
}
