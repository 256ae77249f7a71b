package plan

import (
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func TestWhereAnEarlierResultMayGo(t *testing.T) {
	money := catalog.Safety{Risks: []catalog.Risk{catalog.RiskMoneyMovement}}
	inPath := func(path string, safety catalog.Safety) *catalog.Tool {
		return &catalog.Tool{Safety: safety, Request: &catalog.Request{Path: path}, Args: []catalog.Arg{{Name: "id", In: catalog.InPath}}}
	}
	plain, pays := inPath("/products/{id}", catalog.Safety{}), inPath("/payments/{id}/refund", money)
	for _, c := range []struct {
		tool    *catalog.Tool
		args    string
		allowed bool
	}{
		{plain, `{"id":ID}`, true}, {plain, `{"productIds":[ID]}`, true}, {plain, `{"owner":{"user_id":ID}}`, true}, {plain, `{"customer":ID}`, true},
		{plain, `{"price":ID}`, false}, {plain, `{"payout_method_id":ID}`, false}, {plain, `{"destination":{"id":ID}}`, false},
		{pays, `{"id":ID}`, true}, {pays, `{"items":[{"invoice_id":ID}]}`, true}, {pays, `{"order":{"id":ID}}`, true},
		{pays, `{"customer_id":ID}`, false}, {pays, `{"account":ID}`, false}, {pays, `{"price_id":ID}`, false},
		{inPath("/recipients/{id}/pay", money), `{"id":ID}`, false},
	} {
		step := Step{Arguments: catalog.JSON(strings.ReplaceAll(c.args, "ID", `{"$from_step":1,"$path":"data.id"}`))}
		args, err := substitute(step, func(r reference) (any, error) { return "x", r.check(c.tool, 2) })
		if want := strings.ReplaceAll(c.args, "ID", `"x"`); (err == nil) != c.allowed || err == nil && string(value.Append(nil, args)) != want {
			t.Errorf("%s at %s gave %v, %v", c.args, c.tool.Request.Path, args, err)
		}
	}
}
