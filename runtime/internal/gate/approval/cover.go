package approval

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/tier"
)

// Cover holds the consequential calls that a tool's own code will make. They are
// shown with the tool's preview, and its approval lets each of them run once.
// A nil Cover is empty.
type Cover struct {
	mu    sync.Mutex
	calls []*covered
	// isPlan is set if the calls are all that is done, and a person may leave some out.
	isPlan bool
	// outer is the permit of the outer call, once it is approved.
	outer *gate.Permit
}

type covered struct {
	*shown
	digest string
	need   tier.Need
	taken  bool
}

func (v *Cover) add(c *covered) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.calls = append(v.calls, c)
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
	var digests []string
	for _, c := range v.all() {
		digests = append(digests, c.digest)
	}
	slices.Sort(digests)
	return strings.Join(digests, "")
}

func (v *Cover) approve(outer *gate.Permit) {
	if v == nil {
		return
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.outer = outer
}

// Take uses up the outer approval of an inner call, and makes the inner permit stand
// for no more than that approval. Call giveBack if the inner call then changes nothing.
func (v *Cover) Take(permit *gate.Permit) (giveBack func(), err error) {
	if v != nil {
		v.mu.Lock()
		defer v.mu.Unlock()
		digest := permit.Call.Digest()
		for _, c := range v.calls {
			if v.outer != nil && !c.taken && c.digest == digest {
				c.taken = true
				permit.Grant.Seen, permit.Grant.Since = min(permit.Grant.Seen, v.outer.Grant.Seen), v.outer.Grant.Since
				permit.Event.Approval, permit.Event.Decision = v.outer.Event.Approval, v.outer.Event.Decision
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
