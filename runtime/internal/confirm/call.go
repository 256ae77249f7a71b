package confirm

import (
	"cmp"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Call is a checked call and who makes it.
type Call struct {
	Tool                     string
	Principal, User, Account string
	// Backend is the API's address, and Credential tells apart the accounts behind it.
	Backend, Credential string
	// Target is what decides the request besides the arguments. If it changes, tokens lapse.
	Target    string
	Arguments value.Object
	// Replays is set when the API itself runs one key at most once.
	Replays bool
	// Spend is nil for a call without a limit. Its Budget is the limit's name.
	Spend *ledger.Spend
}

func (c *Call) scope() string {
	return cmp.Or(c.User, "-") + ":" + cmp.Or(c.Account, "-") + ":" + c.Tool
}

// UpstreamKey is the idempotency key that the API sees. Two users who pick the same key do not collide.
func (c *Call) UpstreamKey(key string) string {
	return hash(value.Object{"key": key, "scope": c.scope()})
}

func (c *Call) claims() claims {
	return claims{Tool: c.Tool, Principal: c.Principal + ":" + cmp.Or(c.User, "-"), Account: cmp.Or(c.Account, "-"), ArgsHash: hash(c.Arguments)}
}

// identity leaves the credential out, so that a warning outlives a rotated key.
func (c *Call) identity(argsHash string) string {
	return hash([]any{c.Backend, c.User, c.Account, c.Tool, argsHash})
}

func (c *Call) claim(key, argsHash string) ledger.Claim {
	claim := ledger.Claim{
		Subject: ledger.Subject{Tool: c.Tool, User: c.User, Account: c.Account, UpstreamKey: c.UpstreamKey(key)},
		Key:     hash([]any{c.Backend, c.Credential, c.User, c.Account, c.Tool, key}), Call: c.identity(argsHash), Replays: c.Replays,
	}
	if c.Spend != nil {
		claim.Spend = new(*c.Spend)
		claim.Spend.Budget = hash([]any{c.Backend, c.Principal, c.User, c.Spend.Budget})
	}
	return claim
}
