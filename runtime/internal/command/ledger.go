package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

func ledgerCommands(find Finder) *cobra.Command {
	var state, as, note, resultID string
	var limit int
	list := &cobra.Command{
		Use: "list", Short: "List attempts, latest first", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			states := []ledger.State{ledger.Unknown, ledger.Reserved, ledger.Completed, ledger.Refused}
			if state != "" && !slices.Contains(states, ledger.State(state)) || limit < 1 {
				return fmt.Errorf("--state must be one of %q, and --limit above 0", states)
			}
			return find.withLedger(command, func(ctx context.Context, l *ledger.Ledger) error {
				entries, err := l.List(ctx, ledger.State(state), limit)
				if err != nil {
					return err
				}
				return listEntries(command.OutOrStdout(), entries)
			})
		},
	}
	list.Flags().StringVar(&state, "state", "", "only this `state`: unknown, in_progress, completed or refused")
	list.Flags().IntVar(&limit, "limit", 50, "the most `attempts` to list")

	show := &cobra.Command{
		Use: "show ID", Short: "Show one attempt, with its request and its stored result", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return find.withLedger(command, func(ctx context.Context, l *ledger.Ledger) error {
				entry, result, err := l.Show(ctx, args[0])
				if err != nil {
					return err
				}
				call, err := l.Event(ctx, entry.CallNumber)
				return errors.Join(err, showEntry(command.OutOrStdout(), entry, call, result))
			})
		},
	}

	resolve := &cobra.Command{
		Use: "resolve ID --as completed|not-run", Short: "Settle an unknown attempt, once the API's own records have told you", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			resolution, effect := ledger.Resolution{State: ledger.Refused, ResultID: resultID}, "its key and its budget are free again"
			switch {
			case as == "completed":
				resolution.State, resolution.Result, effect = ledger.Completed, result.Resolved().Record(), "a retry is told that it succeeded"
			case as != "not-run":
				return errors.New("--as must be completed or not-run")
			case resultID != "":
				return errors.New("--result-id goes only with --as completed")
			}
			return find.withDecision(command, note, func(ctx context.Context, l *ledger.Ledger, decision record.Decision) error {
				resolution.Decision = decision
				if err := l.Resolve(ctx, args[0], resolution); err != nil {
					return err
				}
				return say(command.OutOrStdout(), fmt.Sprintf("%s resolved as %s: %s", args[0], as, effect))
			})
		},
	}
	resolve.Flags().StringVar(&as, "as", "", "the `outcome`: completed or not-run")
	resolve.Flags().StringVar(&note, "note", "", "a `note` for the record, such as where you looked")
	resolve.Flags().StringVar(&resultID, "result-id", "", "the `id` that the API gave the result, for the record")
	return group("ledger", "Work with the attempts at confirmed and keyed calls", list, show, resolve)
}

// withDecision is withLedger, for work that the record ascribes to the user of this terminal.
func (find Finder) withDecision(command *cobra.Command, note string, work func(context.Context, *ledger.Ledger, record.Decision) error) error {
	server, err := find.load(command)
	if err != nil {
		return err
	}
	decision, err := server.LocalPerson(record.ByTerminal).Decision(note)
	if err != nil {
		return err
	}
	return server.WithLedger(func(l *ledger.Ledger) error { return work(command.Context(), l, decision) })
}

func (find Finder) withLedger(command *cobra.Command, work func(context.Context, *ledger.Ledger) error) error {
	server, err := find.load(command)
	if err != nil {
		return err
	}
	return server.WithLedger(func(l *ledger.Ledger) error { return work(command.Context(), l) })
}

func listEntries(w io.Writer, entries []ledger.Entry) error {
	rows := [][]string{{"ID", "STARTED", "STATE", "TOOL", "USER", "AMOUNT"}}
	for _, e := range entries {
		rows = append(rows, []string{e.ID, e.Started.Format(time.RFC3339), string(e.State), e.Tool, e.User, e.Amount + " " + e.Currency})
	}
	return printTable(w, rows)
}

func showEntry(w io.Writer, e ledger.Entry, call record.Event, result []byte) error {
	state := string(e.State)
	if e.Resolved {
		state += " (resolved by an operator)"
	}
	return printTable(w, [][]string{
		{"id", e.ID},
		{"state", state},
		{"tool", e.Tool},
		{"summary", call.Summary},
		{"request", call.Request.Method + " " + call.Request.URL},
		{"body", string(call.Request.Body)},
		{"approved", string(call.Decision.How) + " " + call.Decision.By.ID},
		{"user", e.User},
		{"account", e.Account},
		{"amount", e.Amount + " " + e.Currency},
		{"upstream key", e.UpstreamKey},
		{"started", e.Started.Format(time.RFC3339Nano)},
		{"updated", e.Updated.Format(time.RFC3339Nano)},
		{"result id", call.ResultID},
		{"result", strings.ToValidUTF8(string(result), "?")},
	})
}
