package command

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mcpgen/mcpgen/examples/payments/generated/payments"
	"github.com/mcpgen/mcpgen/internal/test/shop"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/servertest"
)

func outputOf(t *testing.T, dir, args string) string {
	t.Helper()
	var out strings.Builder
	root := Root(program.New(shop.NewServer(payments.Hooks{}, nil)))
	root.SetArgs(append(strings.Fields(args), "--state-dir", dir))
	root.SetOut(&out)
	if err := root.Execute(); err != nil {
		t.Fatalf("%s: %v", args, err)
	}
	return out.String()
}

// refundedIn returns the state folder of a server whose one refund got this answer.
func refundedIn(t *testing.T, answer http.HandlerFunc) string {
	dir := t.TempDir()
	h := shop.Start(t, shop.OnWrite(answer), func(o *servertest.Options) { o.StateDir = dir })
	shop.Confirm(t, h, "refund_payment", shop.Refund, "k")
	return dir
}

func TestAnAuditorReadsAndVerifies(t *testing.T) {
	dir := refundedIn(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/refunds/re_731")
		w.WriteHeader(http.StatusCreated)
	})
	wantOutput(t, dir, "audit export --kind call", `"how":"token"`, `"outcome":"completed","result_id":"re_731"`, "/refund")
	wantOutput(t, dir, "audit export --format csv --from 2020-01-01", "number,at,kind,tool,", ",completed,re_731,")
	if early := outputOf(t, dir, "audit export --to 2020-01-01T00:00:00+01:00"); early != "" {
		t.Errorf("before any call, the export has %s", early)
	}

	signed, checkpoint := filepath.Join(t.TempDir(), "signed"), filepath.Join(t.TempDir(), "checkpoint")
	whole, mailed := outputOf(t, dir, "audit export --format signed"), strings.ReplaceAll(outputOf(t, dir, "audit checkpoint"), "\n", "\r\n")
	trusting := " --checkpoint " + checkpoint + " --key " + outputOf(t, dir, "audit key")
	for content, want := range map[string]string{whole: "verifies: 2 records", strings.Replace(whole, "re_731", "re_732", 1): "record 2 was changed"} {
		if err := errors.Join(os.WriteFile(signed, []byte(content), 0o600), os.WriteFile(checkpoint, []byte(mailed), 0o600)); err != nil {
			t.Fatal(err)
		}
		wantOutput(t, "nowhere", "audit verify --file "+signed+trusting, want)
	}

	t.Setenv("PAYMENTS_MCP_AUDIT_SIGNING_KEY", strings.Repeat("k", 32))
	wantOutput(t, dir, "audit verify", "not signed with the key")
	wantOutput(t, dir, "audit checkpoint", "audit rekey")
	outputOf(t, dir, "audit rekey")
	wantOutput(t, dir, "audit verify --checkpoint "+checkpoint, "verifies: 3 records", "at record 3")

	for args, want := range map[string]string{
		"export --from yesterday": "--from must be", "export --from 2027-01-01 --to 2027-01-01": "--to must be later", "export --kind calls": "--kind must be",
		"export --format xml": "--format must be", "export --format signed --kind call": "whole record",
		"verify --key=": "a public key starts with", "verify --checkpoint " + signed: "not a checkpoint", "verify --file " + checkpoint: "--format signed",
	} {
		wantOutput(t, dir, "audit "+args, want)
	}
}

func TestAResolutionIsRecorded(t *testing.T) {
	dir := refundedIn(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
	id := strings.Fields(strings.Split(outputOf(t, dir, "ledger list"), "\n")[1])[0]
	wantOutput(t, dir, "ledger show "+id, "POST http", "/refund")
	wantOutput(t, dir, "ledger resolve --as not-run --result-id re_1 "+id, "only with --as completed")
	outputOf(t, dir, "ledger resolve --as completed --note dashboard --result-id re_1 "+id)
	wantOutput(t, dir, "audit export --kind resolved", desk.LocalID(), `"note":"dashboard"`)
	wantOutput(t, dir, "audit export --kind call", id, `"outcome":"completed","result_id":"re_1"`)
}
