package code

import (
	"net/http"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/approval"
)

func TestAClientsKeyCannotStandInForAStep(t *testing.T) {
	w := newWorld(t, approval.Ask, shop.On("annotate_payment", func(t *catalog.Tool) { t.Safety.Idempotency = catalog.IdempotencySupported }))
	preview, running := w.plan(`const made = plan.annotate_payment({id: "a"}); plan.refund_payment({id: made.id, partial_amount: 1})`)
	w.approve(preview)
	id, _, _ := strings.Cut(shop.Field(t, preview, catalog.TokenArg), ".")
	w.call("annotate_payment", shop.With(`{"id":"other"}`, catalog.KeyArg, id+"-1"), approval.Reply{})
	w.run(running, "done done")
	w.wantWrites("other", "a", "made_2/refund")
}

func TestARepeatedStepIsHeldToWhatOthersHaveDoneSince(t *testing.T) {
	w := newWorld(t, approval.Token, nil)
	const refundA = `plan.refund_payment({id: "a", partial_amount: 1}); `
	_, running := w.plan(refundA + `plan.refund_payment({id: "b", partial_amount: 1}); ` + refundA)
	w.set(func() { w.status["b"] = http.StatusPaymentRequired })
	w.run(running, "done refused not_started")
	w.wantWrites("a/refund", "b/refund")
	w.set(func() { clear(w.status) })
	_, other := w.plan(refundA)
	w.run(other, "done")
	w.run(running, "done done refused")
	w.wantWrites("a/refund", "b/refund")

	_, twice := w.plan(refundA + refundA)
	w.run(twice, "done done")
	w.wantWrites("a/refund", "a/refund")
}
