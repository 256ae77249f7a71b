package infer

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/runtime/catalog"
)

func isMoney(p Proposal) bool {
	return slices.Contains(p.Risks, catalog.RiskMoneyMovement) || slices.Contains(p.Risks, catalog.RiskFinancial)
}

func isCredential(p Proposal) bool { return slices.Contains(p.Risks, catalog.RiskCredential) }

func rows(data []byte) [][]string {
	var all [][]string
	for line := range strings.Lines(string(data)) {
		all = append(all, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return all
}

func TestFindsWhatWhopMarks(t *testing.T) {
	ops := operations(t, "whop/openapi-2026-05.yaml.gz")
	var financial, credentials int
	for _, row := range rows(sharedFile(t, "whop/expected-surface.tsv"))[1:] {
		name, class, keyed := row[0], row[2], row[6] == "required"
		p := Propose(ops[name])
		if row[3] == "true" {
			financial++
			if !isMoney(p) || keyed && !slices.Contains(p.Risks, catalog.RiskMoneyMovement) {
				t.Errorf("%s is financial (key required: %t), got %v", name, keyed, p.Risks)
			}
		}
		if row[4] == "true" {
			credentials++
			if !isCredential(p) {
				t.Errorf("%s is a credential operation, got %v", name, p.Risks)
			}
		}
		if row[5] == "true" && !slices.Contains(p.Risks, catalog.RiskPublication) {
			t.Errorf("%s publishes, got %v", name, p.Risks)
		}
		if class == "read_only" && (p.Effect != catalog.EffectRead || len(p.Risks) > 0) {
			t.Errorf("%s is a plain read, got %+v", name, p)
		}
	}
	if financial != 15 || credentials != 5 {
		t.Errorf("checked %d financial and %d credential operations, want 15 and 5", financial, credentials)
	}
}

// ratio counts how often something held.
type ratio struct{ n, of int }

func (r *ratio) count(held bool) {
	r.of++
	if held {
		r.n++
	}
}

func (r ratio) percent() float64 { return 100 * float64(r.n) / float64(r.of) }
func (r ratio) String() string   { return fmt.Sprintf("%d of %d (%.1f%%)", r.n, r.of, r.percent()) }

type score struct{ money, credential, plainAsMoney, writeAsRead, lookups, gatedGets ratio }

// measure scores the label files of one folder of testdata, and logs each miss.
func measure(t *testing.T, folder string) score {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.tsv"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no labels in testdata/%s: %v", folder, err)
	}
	var s score
	for _, file := range files {
		api := strings.TrimSuffix(filepath.Base(file), ".tsv")
		ops := operations(t, "inference/"+api+".json.gz")
		labels, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows(labels) {
			op, ok := ops[row[0]]
			if !ok {
				t.Fatalf("%s labels %s, which the document lacks", file, row[0])
			}
			if p := Propose(op); !s.add(row[1], p) {
				t.Logf("%s: %s is %s, got %v %v", api, row[0], row[1], p.Risks, p.Evidence[1:])
			}
		}
		for name, op := range ops {
			if op.Method != http.MethodGet {
				continue
			}
			p := Propose(op)
			gated := p.Effect != catalog.EffectRead || len(p.Risks) > 0
			s.gatedGets.count(gated)
			if gated {
				t.Logf("%s: %s is gated: %v", api, name, p.Evidence[1:])
			}
		}
	}
	t.Logf("money found %v; credential found %v; plain writes called money %v", s.money, s.credential, s.plainAsMoney)
	t.Logf("writes called reads %v; lookups suggested %v; GETs gated %v", s.writeAsRead, s.lookups, s.gatedGets)
	return s
}

// add counts one proposal, and reports whether it agrees with the label.
func (s *score) add(label string, p Proposal) bool {
	read := p.Lookup || p.Effect == catalog.EffectRead
	switch label {
	case "unclear":
		return true
	case "lookup":
		s.lookups.count(p.Lookup)
		return p.Lookup
	}
	s.writeAsRead.count(read)
	switch label {
	case "money":
		s.money.count(isMoney(p))
		return isMoney(p)
	case "credential":
		s.credential.count(isCredential(p))
		return isCredential(p)
	}
	s.plainAsMoney.count(isMoney(p))
	return !isMoney(p) && !read
}

// The labels are model-labelled. Fixing a miss that this test logs means that
// its API is no longer held out: see docs/inference.md.
func TestHeldOutAccuracy(t *testing.T) {
	s := measure(t, "heldout")
	if s.money.percent() < 95 {
		t.Errorf("found %v money operations, want 95%%", s.money)
	}
	if s.credential.percent() < 85 {
		t.Errorf("found %v credential operations, want 85%%", s.credential)
	}
	if s.plainAsMoney.percent() > 25 {
		t.Errorf("called %v plain writes money, want at most 25%%", s.plainAsMoney)
	}
	if s.writeAsRead.n > 0 {
		t.Errorf("called %v writes reads, want none", s.writeAsRead)
	}
}

func TestSeesPastTheMethodInRealDocuments(t *testing.T) {
	for _, tt := range []struct{ document, operation, want string }{
		{"slack.json.gz", "GET /auth.revoke", "destructive credential"},
		{"slack.json.gz", "GET /apps.uninstall", "destructive"},
		{"slack.json.gz", "GET /views.publish", "write publication"},
		{"slack.json.gz", "GET /oauth.v2.access", "read credential"},
		{"slack.json.gz", "GET /pins.list", "read"},
		{"petstore.yaml.gz", "GET /user/login", "read credential"},
		{"petstore.yaml.gz", "GET /user/logout", "write credential"},
		{"adyen-checkout-v72.json.gz", "POST /paymentMethods", "write lookup"},
		{"adyen-checkout-v72.json.gz", "POST /payments/details", "write money-movement"},
	} {
		op, ok := operations(t, "corpus/"+tt.document)[tt.operation]
		if got := verdict(Propose(op)); !ok || got != tt.want {
			t.Errorf("%s: %s (found: %t) is %q, want %q", tt.document, tt.operation, ok, got, tt.want)
		}
	}
}

func BenchmarkPropose(b *testing.B) {
	for _, name := range []string{"stripe.yaml.gz", "adyen-checkout-v72.json.gz"} {
		b.Run(name, func(b *testing.B) {
			ops := slices.Collect(maps.Values(operations(b, "corpus/"+name)))
			for i := 0; b.Loop(); i++ {
				Propose(ops[i%len(ops)])
			}
		})
	}
}
