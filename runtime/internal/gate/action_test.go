package gate_test

import (
	"testing"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/gate"
)

func TestWhatCountsAsTheSameAction(t *testing.T) {
	byID := &catalog.Tool{Args: []catalog.Arg{{Name: "slug", In: catalog.InPath}}}
	named := &catalog.Tool{Safety: catalog.Safety{SameAction: []string{"items.sku"}}}
	for _, c := range []struct {
		tool          *catalog.Tool
		first, second string
		same          bool
	}{
		{byID, `{"slug":"a","amount":5,"note":"x"}`, `{"slug":"a","amount":"5.00","note":"y","reason":"fraud","notify":true}`, true},
		{byID, `{"slug":"a","metadata":{"order_id":"1"}}`, `{"slug":"a","metadata":{"order_id":"2"},"requestId":"r"}`, true},
		{byID, `{"to":"x","amount":{"value":5,"currency":"EUR"}}`, `{"to":"x","amount":{"value":5,"currency":"eur"},"speed":"instant"}`, true},
		{byID, `{"slug":"a","amount":5}`, `{"slug":"b","amount":5}`, false},
		{byID, `{"slug":"a","amount":5}`, `{"slug":"a","amount":6}`, false},
		{byID, `{"slug":"a","partialAmount":5}`, `{"slug":"a"}`, false},
		{byID, `{"to":"x","amount":5}`, `{"to":"y","amount":5}`, false},
		{byID, `{"recipient":{"name":"x"},"amount":5}`, `{"recipient":{"name":"y"},"amount":5}`, false},
		{byID, `{"items":[{"payment_id":"x"}]}`, `{"items":[{"payment_id":"y"}]}`, false},
		{byID, `{"title":"x"}`, `{"title":"y"}`, false},
		{named, `{"items":[{"sku":"x","amount":1}]}`, `{"items":[{"sku":"x","amount":2}]}`, true},
		{named, `{"items":[{"sku":"x"}]}`, `{"items":[{"sku":"y"}]}`, false},
	} {
		if same := actionOf(t, c.tool, c.first, "") == actionOf(t, c.tool, c.second, ""); same != c.same {
			t.Errorf("%s and %s: same is %t", c.first, c.second, same)
		}
	}
}

func TestCallersWithTheirOwnCredentialsShareOnlyATarget(t *testing.T) {
	for args, shared := range map[string]bool{`{"payment_id":"p","amount":5}`: true, `{"amount":5}`: false, `{}`: false} {
		if same := actionOf(t, new(catalog.Tool), args, "ann") == actionOf(t, new(catalog.Tool), args, "bob"); same != shared {
			t.Errorf("%s: same is %t", args, same)
		}
	}
}

func actionOf(t *testing.T, tool *catalog.Tool, args, tenant string) gate.Action {
	decoded, err := value.Decode([]byte(args))
	if err != nil {
		t.Fatal(err)
	}
	return gate.ActionOf(tool, decoded.(value.Object), tenant)
}
