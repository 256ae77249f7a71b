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
	"github.com/mcpgen/mcpgen/runtime/fault"
	"github.com/mcpgen/mcpgen/runtime/internal/command"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/ledger/sqlite"
)

// operate runs a ledger command as a generated server has it.
func operate(t *testing.T, dir string, wantExit int, args ...string) string {
	t.Helper()
	keyed := &catalog.Tool{Name: "create_payout", Safety: catalog.Safety{Consequential: true}}
	server := call.NewServer(&catalog.Catalog{Name: "pay", Tools: []*catalog.Tool{keyed}})
	server.Ledger = &sqlite.Driver
	var out strings.Builder
	root := command.Root(program.New(server))
	root.SetOut(&out)
	root.SetErr(&out)
	root.SetArgs(append([]string{"ledger", "--state-dir=" + dir}, args...))
	if exit := command.Execute(root); exit != wantExit {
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
			operate(t, dir, program.ExitFailure, "resolve", id, "--as", as)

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
	operate(t, filepath.Join(dir, "mistyped"), program.ExitUsage, "list")
	operate(t, dir, program.ExitUsage, "list", "--state", "lost")
	operate(t, dir, program.ExitUsage, "resolve", "x")
	operate(t, dir, program.ExitFailure, "show", "x")
}
