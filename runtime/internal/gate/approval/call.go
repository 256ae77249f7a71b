package approval

import (
	"maps"

	"github.com/mcpgen/mcpgen/internal/redact"
	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/internal/wire"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/pipeline/control"
	"github.com/mcpgen/mcpgen/runtime/internal/toolset"
	"github.com/mcpgen/mcpgen/runtime/internal/upstream"
)

// Call is a call that has passed its checks, and is ready to be sent.
type Call struct {
	toolset.Target
	Caller *call.Caller
	control.Controls
	// Args are what the defaults and the Before hook made of the caller's arguments.
	Args value.Object
	// Request is nil if a Go function will run instead.
	Request *wire.Request
	Backend *upstream.Backend
	// Account is empty unless the call is known to act on it.
	Account string
	Spend   *ledger.Spend
	// Inner has the consequential calls that the Before hook previewed.
	Inner    *Cover
	Redactor *redact.Redactor
	Lookup   Lookup
}

// Lookup is the read whose fields the tool's preview shows. They are nil if it shows none.
type Lookup interface {
	// Context makes the read, once.
	Context() (value.Object, error)
	// Known is what Context has found so far. It makes no read.
	Known() value.Object
	// Forget makes Context read afresh.
	Forget()
}

// Gated is the call as tokens and the ledger know it.
func (c *Call) Gated() *gate.Call {
	args := c.Args
	// The key comes only with the confirmation, even where the tool takes it as an argument.
	if _, declared := args[catalog.KeyArg]; declared {
		args = maps.Clone(args)
		delete(args, catalog.KeyArg)
	}
	tenant := ""
	if c.Caller.Token != "" && c.Caller.Account == "" {
		tenant = c.Caller.User
	}
	gated := &gate.Call{
		Tool: c.Name, Principal: c.Caller.Principal, User: c.Caller.User, Account: c.Caller.Account,
		Backend: c.Backend.BaseURL(), Credential: c.Backend.Identity(),
		Arguments: args, Action: gate.ActionOf(c.Tool.Tool, args, tenant), Spend: c.Spend, Writes: c.Safety.Effect != catalog.EffectRead,
	}
	if c.Request != nil {
		gated.ReplayWindow = c.Safety.ReplayWindow()
	}
	if c.Safety.Consequential {
		gated.Sends = c.fingerprint(args) + c.Inner.fingerprint()
	}
	return gated
}

// fingerprint stands for the request as built. Clients respell numbers between a preview and its confirmation, so spelling is left out.
func (c *Call) fingerprint(args value.Object) string {
	if c.Request != nil {
		if len(args) == len(c.Args) && value.IsCanonical(args) {
			return c.Backend.Fingerprint(c.Request)
		}
		if request, err := wire.Build(c.Tool.Tool, value.Canonical(args)); err == nil {
			return c.Backend.Fingerprint(request)
		}
		return c.Backend.Fingerprint(c.Request)
	}
	fixed := c.Operation()
	for i := range c.Tool.Args {
		fixed += string(c.Tool.Args[i].Fixed)
	}
	return fixed
}
