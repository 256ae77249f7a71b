package gate

import (
	"cmp"
	"time"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
)

// Call is a checked call and who makes it.
type Call struct {
	Tool                     string
	Principal, User, Account string
	// Backend is the API's address, and Credential tells apart the accounts behind it.
	Backend, Credential string
	// Sends is a fingerprint of all that the call would send. If it changes, tokens lapse.
	Sends     string
	Arguments value.Object
	Action    Action
	// ReplayWindow is how long the API itself runs one key at most once, or 0 if it does not.
	ReplayWindow time.Duration
	// Spend is nil for a call without a limit. Its Budget is the limit's name.
	Spend *ledger.Spend
	// Writes is set unless the call only reads.
	Writes bool
}

func (c *Call) claims() claims {
	return claims{Tool: c.Tool, Principal: c.Principal + ":" + cmp.Or(c.User, "-"), Account: cmp.Or(c.Account, "-"), ArgsHash: hash(c.Arguments)}
}

// claim leaves the credential out of every hash, so that keys and warnings outlive a rotation.
// The hashes of the key and of the call are stored, so their form must not change.
func (c *Call) claim(key string) ledger.Claim {
	claim := ledger.Claim{
		Subject: ledger.Subject{Tool: c.Tool, User: c.User, Account: c.Account},
		Key:     hash(value.Object{"key": key, "scope": cmp.Or(c.User, "-") + ":" + cmp.Or(c.Account, "-") + ":" + c.Tool}),
		Scope:   hash([]any{c.Backend, c.User, c.Account}),
		Call:    hash([]any{c.Backend, c.User, c.Account, c.Tool, hash(c.Arguments)}),
		Action:  hash([]any{c.Backend, c.Account, c.Tool, string(c.Action)}),

		ReplayWindow: c.ReplayWindow, Pausable: c.Writes,
	}
	if c.Spend != nil {
		claim.Spend = new(*c.Spend)
		claim.Spend.Budget = hash([]any{c.Backend, c.Principal, c.User, c.Spend.Budget})
		claim.Spend.Pool = hash([]any{c.Backend, c.Spend.Budget})
	}
	return claim
}

// Digest is equal for two calls only if the same caller would send the same.
func (c *Call) Digest() string {
	return hash([]any{c.Tool, c.Principal, c.User, c.Account, c.Backend, c.Credential, c.Sends, c.Arguments})
}
