//go:build unix

package chaos

import (
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mcpgen/mcpgen/internal/test/rig"
	"github.com/mcpgen/mcpgen/runtime/call"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/cli"
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// operate runs a ledger command as a generated server has it.
func operate(t *testing.T, dir string, wantExit int, args ...string) string {
	t.Helper()
	keyed := &catalog.Tool{Name: "create_payout", Safety: catalog.Safety{Consequential: true}}
	server := call.NewServer(&catalog.Catalog{Name: "pay", Tools: []*catalog.Tool{keyed}})
	server.Ledger = &sqlite.Driver
	var out strings.Builder
	command := cli.NewApp(server).Command()
	command.SetOut(&out)
	command.SetErr(&out)
	command.SetArgs(append([]string{"ledger", "--state-dir=" + dir}, args...))
	if exit := cli.Execute(command); exit != wantExit {
		t.Fatalf("ledger %q exited with %d, want %d:\n%s", args, exit, wantExit, &out)
	}
	return out.String()
}

func TestOperatorResolves(t *testing.T) {
	t.Parallel()
	for _, as := range []string{"completed", "not-run"} {
		t.Run(as, func(t *testing.T) {
			t.Parallel()
			var upstreamKey atomic.Value
			api := startAPI(t, func(w http.ResponseWriter, r *http.Request) {
				if upstreamKey.Swap(r.Header.Get("Idempotency-Key")) == nil {
					reset(w, r)
				} else {
					paid(w, r)
				}
			})
			dir := t.TempDir()
			s := rig.Start(t, api.url, rig.InFolder(dir))
			confirm := approve(t, s, rig.Call{Tool: "create_payout", Arguments: `{"amount":0.75}`}, "k")
			expect(t, s, confirm, fault.OutcomeUnknown)

			listed := strings.Split(operate(t, dir, 0, "list", "--state", "unknown"), "\n")[1]
			id, _, _ := strings.Cut(listed, " ")
			if !strings.Contains(listed, "create_payout") || !strings.Contains(listed, "0.75") {
				t.Fatalf("the list has %q", listed)
			}
			if answer := expect(t, s, confirm, fault.OutcomeUnknown); !strings.Contains(answer.Text, id) {
				t.Errorf("the caller is not told of attempt %s: %s", id, answer.Text)
			}
			operate(t, dir, 0, "resolve", id, "--as", as)
			if shown := operate(t, dir, 0, "show", id); !strings.Contains(shown, upstreamKey.Load().(string)) || !strings.Contains(shown, "resolved by") {
				t.Errorf("show gives:\n%s", shown)
			}
			operate(t, dir, cli.ExitFailure, "resolve", id, "--as", as)

			if answer := expect(t, s, confirm, ""); as == "not-run" {
				api.want(t, 2)
			} else if api.want(t, 1); !answer.Replayed || !answer.Executed {
				t.Errorf("the retry got %s", answer.Text)
			}
		})
	}
}

func TestOperatorMistakes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	operate(t, filepath.Join(dir, "mistyped"), cli.ExitUsage, "list")
	operate(t, dir, cli.ExitUsage, "list", "--state", "lost")
	operate(t, dir, cli.ExitUsage, "resolve", "x")
	operate(t, dir, cli.ExitFailure, "show", "x")
}
