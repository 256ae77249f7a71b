package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/result"
)

// LedgerCommand builds "ledger list|show|resolve". They work on the ledger of the server that find returns.
func LedgerCommand(find func(*cobra.Command) (*App, error)) *cobra.Command {
	var state, as string
	var limit int
	list := &cobra.Command{
		Use: "list", Short: "List attempts, latest first", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			states := []ledger.State{ledger.Unknown, ledger.Reserved, ledger.Completed, ledger.Refused}
			if state != "" && !slices.Contains(states, ledger.State(state)) || limit < 1 {
				return fmt.Errorf("--state must be one of %q, and --limit above 0", states)
			}
			return withLedger(command, find, func(ctx context.Context, l *ledger.Ledger) error {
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
		Use: "show ID", Short: "Show one attempt and its stored result", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return withLedger(command, find, func(ctx context.Context, l *ledger.Ledger) error {
				entry, result, err := l.Show(ctx, args[0])
				if err != nil {
					return err
				}
				return showEntry(command.OutOrStdout(), entry, result)
			})
		},
	}

	resolve := &cobra.Command{
		Use: "resolve ID --as completed|not-run", Short: "Settle an unknown attempt, once the API's own records have told you", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			outcome, record, effect := ledger.Refused, []byte(nil), "its key and its budget are free again"
			if as == "completed" {
				outcome, record, effect = ledger.Completed, result.Resolved().Record(), "a retry is told that it succeeded"
			} else if as != "not-run" {
				return errors.New("--as must be completed or not-run")
			}
			return withLedger(command, find, func(ctx context.Context, l *ledger.Ledger) error {
				if err := l.Resolve(ctx, args[0], outcome, record); err != nil {
					return err
				}
				return say(command.OutOrStdout(), fmt.Sprintf("%s resolved as %s: %s", args[0], as, effect))
			})
		},
	}
	resolve.Flags().StringVar(&as, "as", "", "the `outcome`: completed or not-run")
	return group("ledger", "Work with the record of confirmed and keyed calls", list, show, resolve)
}

func withLedger(command *cobra.Command, find func(*cobra.Command) (*App, error), work func(context.Context, *ledger.Ledger) error) error {
	a, err := find(command)
	if err != nil {
		return err
	}
	s, err := a.load(command, false)
	if err != nil {
		return err
	}
	l := a.host(s, io.Discard).Ledger
	if l == nil {
		return errors.New("this server keeps no ledger")
	}
	if s.State.URL != "" && a.SharedLedger == nil {
		return s.Refuse("state.url", "needs postgres.Enable in this program's main")
	}
	// A mistyped folder would become an empty ledger, with nothing to settle.
	if _, err := os.Stat(s.State.Dir); err != nil && s.State.URL == "" {
		return fmt.Errorf("there is no ledger in %q; use the server's --state-dir or --config", s.State.Dir)
	}
	if err := errors.Join(work(command.Context(), l), l.Close()); err != nil {
		return &ExitError{ExitFailure, err}
	}
	return nil
}

func listEntries(w io.Writer, entries []ledger.Entry) error {
	rows := [][]string{{"ID", "STARTED", "STATE", "TOOL", "USER", "AMOUNT"}}
	for _, e := range entries {
		rows = append(rows, []string{e.ID, e.Started.Format(time.RFC3339), string(e.State), e.Tool, e.User, e.Amount + " " + e.Currency})
	}
	return printTable(w, rows)
}

func showEntry(w io.Writer, e ledger.Entry, result []byte) error {
	state := string(e.State)
	if e.Resolved {
		state += " (resolved by an operator)"
	}
	return printTable(w, [][]string{
		{"id", e.ID},
		{"state", state},
		{"tool", e.Tool},
		{"user", e.User},
		{"account", e.Account},
		{"amount", e.Amount + " " + e.Currency},
		{"upstream key", e.UpstreamKey},
		{"started", e.Started.Format(time.RFC3339Nano)},
		{"updated", e.Updated.Format(time.RFC3339Nano)},
		{"result", strings.ToValidUTF8(string(result), "?")},
	})
}

// printTable keeps each cell to one line that a terminal will not obey, since callers and the API wrote some.
func printTable(w io.Writer, rows [][]string) error {
	table, oneLine := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0), strings.NewReplacer("\n", " ", "\t", " ")
	for _, cells := range rows {
		for i, cell := range cells {
			cells[i] = cmp.Or(spell.Visible(strings.TrimSpace(oneLine.Replace(cell))), "-")
		}
		if err := say(table, strings.Join(cells, "\t")); err != nil {
			return err
		}
	}
	return table.Flush()
}
