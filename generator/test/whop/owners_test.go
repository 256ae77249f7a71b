package whop_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/mcpgen/mcpgen/generator/internal/schema"
	"github.com/mcpgen/mcpgen/internal/test/shared"
	"github.com/mcpgen/mcpgen/internal/value"
)

func TestEveryResultThatShowsItsCompanyHasThatOwner(t *testing.T) {
	checked := 0
	for key, e := range classify(t, realDocument(t)) {
		if e.Tool == nil || e.Result() == nil {
			continue
		}
		sample := schema.Sampler{Depth: 4, Reply: true}.Sample(e.Result())
		for _, path := range []string{"company.id", "company_id", "data.company.id", "data.company_id"} {
			shown := value.At(sample, path) != nil
			same(t, key+" names its owner at "+path, slices.Contains(e.Tool.Owners, path), shown)
			if shown {
				checked++
			}
		}
	}
	if checked < 50 {
		t.Errorf("only %d results show a company", checked)
	}
}

func TestWritesThatNameOnlyAnIDLookUpItsOwner(t *testing.T) {
	for name, read := range map[string]func(*testing.T) []byte{
		"real": realDocument,
		"ours": func(t *testing.T) []byte {
			document, err := os.ReadFile(shared.Repository(t, "specs/whop/openapi.yaml"))
			must(t, err)
			return document
		},
	} {
		t.Run(name, func(t *testing.T) {
			entries := classify(t, read(t))
			for key, want := range map[string]string{
				"POST /payments/{id}/refund":    "[{payments_get [{id id}] []}]",
				"POST /memberships/{id}/cancel": "[{memberships_get [{id id}] []}]",
				"POST /plans":                   "[{products_get [{id product_id}] []}]",
				"GET /payments/{id}":            "[]",
			} {
				same(t, key, fmt.Sprint(entries[key].Tool.OwnerLookups), want)
			}
		})
	}
}
