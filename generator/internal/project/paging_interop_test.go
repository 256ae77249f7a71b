//go:build interop

package project_test

import (
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Each line of testdata/paging.tsv has an API, an operation that is paged, and the STYLE:ARGUMENT pairs that would be right.
// Every other operation of those APIs is not paged. The lines are model-labelled.
func TestPagedListsAreRecognised(t *testing.T) {
	labels := map[[2]string][]string{}
	for line := range strings.Lines(readFile(t, "testdata/paging.tsv")) {
		cells := strings.Split(strings.TrimSpace(line), "\t")
		labels[[2]string{cells[0], cells[1]}] = strings.Split(cells[2], "|")
	}
	var counting sync.Mutex
	var right, wrong, unpaged, invented int
	t.Cleanup(func() {
		t.Logf("of %d paged lists, %d are right and %d wrong; of %d other operations, %d are taken for paged", len(labels), right, wrong, unpaged, invented)
		if !t.Skipped() && (right*100 < len(labels)*90 || (wrong+invented)*100 > right) {
			t.Error("90% must be recognised, with at most one mistake in a hundred")
		}
	})
	for api, file := range map[string]string{
		"whop": "whop/openapi-2026-05.yaml.gz", "adyen": "corpus/adyen-checkout-v72.*", "airflow": "corpus/airflow-3.2.0.*",
		"digitalocean": "", "discord": "", "docker": "", "letta": "", "openai": "", "paypal": "", "petstore": "", "slack": "", "stripe": "", "twilio": "",
	} {
		if file == "" {
			file = path.Join("corpus", api+"*.gz")
		}
		eachDocument(t, file, func(t *testing.T, dir, spec string) {
			tools := propose(t, dir, spec).Surface.Tools()
			counting.Lock()
			defer counting.Unlock()
			for _, e := range tools {
				want, got := labels[[2]string{api, e.Operation.Key()}], ""
				if p := e.Tool.Paging; p != nil {
					got = string(p.Style) + ":" + p.Argument
				}
				switch {
				case slices.Contains(want, got):
					right++
					continue
				case want == nil && got == "":
					unpaged++
					continue
				case want == nil:
					unpaged, invented = unpaged+1, invented+1
				case got != "":
					wrong++
				}
				t.Logf("%s is %q, not one of %q", e.Operation.Key(), got, want)
			}
		})
	}
}
