package spend_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/spend"
)

func TestEveryAmountCountsTowardTheCap(t *testing.T) {
	limit := &catalog.Limit{Name: "out", Amount: "amount", MoreAmounts: []string{"tip", "splits.amount"}, Caps: []catalog.Cap{{PerCall: "10"}}}
	for args, want := range map[string]string{
		`{"amount":4}`:            "4",
		`{"amount":4,"tip":null}`: "4",
		`{"amount":"4.5","tip":0,"splits":[{"amount":1},{},{"amount":"0.25"}]}`: "5.75",
		`{"amount":4,"tip":7}`:    "",
		`{"amount":11,"tip":-7}`:  "",
		`{"amount":4,"tip":"7%"}`: "",
		`{"amount":4,"tip":{}}`:   "",
		`{"amount":"1e999999"}`:   "",
		`{"amount":0,"tip":1}`:    "",
		`{"tip":1}`:               "",
	} {
		decoded, _ := value.Decode([]byte(args))
		got, err := spend.Measure(limit, spend.Call{Args: decoded.(value.Object)})
		if refused := err != nil && fault.From(err).Code == fault.LimitExceeded; refused != (want == "") || !refused && got.Amount != want {
			t.Errorf("%s gave %+v, %v; want %q", args, got, err, want)
		}
	}
}

func TestAnUnreadableCurrencyPassesOnlyWithoutCaps(t *testing.T) {
	decoded, _ := value.Decode([]byte(`{"amount":4}`))
	call := spend.Call{Args: decoded.(value.Object)}
	limit := &catalog.Limit{Name: "out", Amount: "amount", Currency: "currency", CallsPerDay: 3}
	if got, err := spend.Measure(limit, call); err != nil || got.Amount != "" || got.CallsPerDay != 3 {
		t.Errorf("without caps, got %+v, %v", got, err)
	}
	limit.Caps = []catalog.Cap{{PerCall: "10"}}
	if got, err := spend.Measure(limit, call); err == nil || fault.From(err).Code != fault.LimitExceeded {
		t.Errorf("with a cap, got %+v, %v", got, err)
	}
}
