package pipeline_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

// bound serves one company, on an API at which a payment's id says whose it is.
func bound(t *testing.T) *servertest.Harness {
	s := shop.NewServer(payments.Hooks{}, func(tool *catalog.Tool) {
		lookup := catalog.Lookup{Tool: "get_payment", Args: []catalog.Binding{{Name: "id", From: "id"}}}
		switch tool.Name {
		case "get_payment":
			tool.Owners = []string{"company.id"}
		case "list_payments":
			tool.Owners = []string{"data.company.id"}
		case "annotate_payment":
			tool.Args = append(slices.Clip(tool.Args), catalog.Arg{Name: "others", In: catalog.InField, Schema: `{"type":"array"}`})
			tool.OwnerLookups = []catalog.Lookup{lookup, {Tool: "get_payment", Args: []catalog.Binding{{Name: "id", From: "others"}}}}
		default:
			tool.OwnerLookups = []catalog.Lookup{lookup}
		}
	})
	s.Catalog.Account = &catalog.AccountRule{Fields: []string{"company_id"}, Pattern: "^biz_"}
	h := servertest.Start(t, s, func(w http.ResponseWriter, r *http.Request) {
		switch id := path.Base(r.URL.Path); id {
		case "payments":
			fmt.Fprint(w, `{"data":[{"company":{"id":"biz_mine"}},{"company":{"id":"biz_other"}}]}`)
		case "hidden":
			w.WriteHeader(http.StatusForbidden)
		case "ownerless":
			fmt.Fprint(w, `{"company":null}`)
		default:
			fmt.Fprintf(w, `{"company":{"id":"biz_%s"}}`, id)
		}
	})
	h.Caller.Account = "biz_mine"
	return h
}

func TestABoundServerNeitherShowsNorChangesAnothersRecord(t *testing.T) {
	h := bound(t)
	for _, c := range [][3]string{
		{"get_payment", `{"id":"other"}`, "account_mismatch"},
		{"list_payments", `{}`, "account_mismatch"},
		{"refund_payment", `{"id":"other"}`, "account_mismatch"},
		{"annotate_payment", `{"id":"other"}`, "account_mismatch"},
		{"annotate_payment", `{"id":"mine","others":["mine","other"]}`, "account_mismatch"},
		{"annotate_payment", `{"id":"hidden"}`, "upstream_error"},
	} {
		text, _ := h.Call(c[0], c[1])
		if shop.WantCode(t, text, c[2]); strings.Contains(text, "biz_other") || shop.Writes(h) != nil {
			t.Errorf("%v gave %s", c, text)
		}
	}
	if text, _ := h.Call("annotate_payment", `{"id":"mine","others":["mine"]}`); len(h.Requests()) != 2 {
		t.Errorf("want one read and the write: %s", text)
	}
}

func TestAPreviewNamesOnlyAVerifiedAccount(t *testing.T) {
	h := bound(t)
	for id, want := range map[string]string{"mine": "biz_mine", "ownerless": "null"} {
		if preview, _ := h.Call("refund_payment", `{"id":"`+id+`"}`); shop.Field(t, preview, "account_id") != want {
			t.Errorf("%s: %s", id, preview)
		}
	}
}
