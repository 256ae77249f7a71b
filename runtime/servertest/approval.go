package servertest

import (
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
)

// needsPerson reports whether the policy, under default settings, keeps a model from confirming a call.
func (t *trial) needsPerson() bool { return t.plan.Safety.PersonOnly || t.plan.Safety.ImpliesPerson() }

// provePerson wants a person's yes to run the call, and nothing else.
func (t *trial) provePerson(a attempt) {
	t.begin(a)
	args := t.withControls(a.args, "golden")
	t.wantRun("after the person said yes", t.ask(args, approval.Yes))
	t.begin(a)
	t.wantRefusal("after the person declined", t.ask(args, approval.No), fault.Declined)
	t.begin(a)
	t.wantUnconfirmed(t.ask(args, approval.Dismissed))
	preview := previewIn(t.callOnce(args))
	args[catalog.TokenArg] = preview.Token
	t.wantRefusal("when the model confirmed it", t.callOnce(args), fault.ApprovalPending)
	t.Deny(preview.ApprovalID, "")
	t.wantRefusal("after the person denied it", t.callOnce(args), fault.Declined)
}

func previewIn(got outcome) (preview call.Preview) {
	_ = json.Unmarshal([]byte(got.text), &preview) // what is no preview has no token
	return preview
}

func (t *trial) proveLookup() {
	lookup := t.plan.Safety.Lookup
	if lookup == nil || !t.plan.Safety.Consequential {
		return
	}
	shown := t.previewContext(t.usual)
	for _, path := range lookup.Fields {
		if shown[path] == nil {
			t.Errorf("the preview does not show the %s that %s read; it shows %v", path, lookup.Tool, shown)
		}
	}
	missing := t.usual
	missing.record = nil
	if limit := t.plan.Safety.Limit; limit != nil && len(limit.Caps) > 0 && strings.HasPrefix(limit.Currency, "context.") {
		t.wantRefusal("after the lookup of its currency failed", t.try(missing), fault.UpstreamError)
	} else if shown := t.previewContext(missing); shown["unavailable"] == nil {
		t.Errorf("the preview does not say that %s failed; it shows %v", lookup.Tool, shown)
	}
}

func (t *trial) previewContext(a attempt) value.Object {
	t.begin(a)
	preview, err := t.Client().Preview(t.Context(), t.plan.Name, catalog.JSON(value.Append(nil, a.args)))
	if err != nil {
		t.Fatal(err)
	}
	t.wantUnconfirmed(t.observe(string(preview.Context), false))
	decoded, _ := value.Decode([]byte(preview.Context))
	shown, _ := decoded.(value.Object)
	return shown
}
