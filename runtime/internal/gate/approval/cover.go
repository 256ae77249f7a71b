package approval

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
)

// Cover holds the consequential calls that a tool's own code will make. They are
// shown with the tool's preview, and its approval lets each of them run once.
// A nil Cover is empty.
type Cover struct {
	mu    sync.Mutex
	calls []*covered
	// seen is the Seen of the outer call's grant, once it is approved.
	seen     int64
	approved bool
}

type covered struct {
	identity   string
	preview    call.Preview
	seen       int64
	personOnly bool
	taken      bool
}

func identityOf(c *gate.Call) string {
	sum := sha256.Sum256(value.AppendCanonical(nil, []any{c.Tool, c.Principal, c.User, c.Account, c.Backend, c.Sends, c.Arguments}))
	return hex.EncodeToString(sum[:])
}

func (v *Cover) add(c *Call, gated *gate.Call, preview call.Preview, seen int64) {
	preview.Token, preview.ExpiresAt, preview.NextStep = "", "", ""
	v.mu.Lock()
	defer v.mu.Unlock()
	v.calls = append(v.calls, &covered{identity: identityOf(gated), preview: preview, seen: seen, personOnly: c.needsPerson()})
}

func (v *Cover) all() []*covered {
	if v == nil {
		return nil
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Clone(v.calls)
}

// fingerprint does not depend on the order of the calls, since a hook may preview them side by side.
func (v *Cover) fingerprint() string {
	var identities []string
	for _, c := range v.all() {
		identities = append(identities, c.identity)
	}
	slices.Sort(identities)
	return strings.Join(identities, "")
}

func (v *Cover) needsPerson() bool {
	return slices.ContainsFunc(v.all(), func(c *covered) bool { return c.personOnly })
}

func (v *Cover) approve(seen int64) {
	if v == nil {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.approved, v.seen = true, seen
}

// Take uses up the outer approval of an inner call, and limits its permit to what the person
// was shown. Call giveBack if the inner call then changes nothing.
func (v *Cover) Take(permit *Permit) (giveBack func(), err error) {
	if v != nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		identity := identityOf(permit.Call)
		for _, c := range v.calls {
			if v.approved && !c.taken && c.identity == identity {
				c.taken = true
				permit.Grant.Seen = min(permit.Grant.Seen, v.seen)
				return func() { v.giveBack(c) }, nil
			}
		}
	}
	return nil, &fault.Error{
		Code:     fault.ConfirmationRequired,
		Message:  "this tool's code called " + permit.Call.Tool + ", which needs an approval that nobody gave",
		NextStep: "Do not retry. Call " + permit.Call.Tool + " itself, or tell the user that the server's code must be corrected.",
		Cause:    errors.New("a tool may confirm an inner call only if it is consequential itself, and its Before hook has previewed that same call"),
	}
}

func (v *Cover) giveBack(c *covered) {
	v.mu.Lock()
	defer v.mu.Unlock()
	c.taken = false
}
