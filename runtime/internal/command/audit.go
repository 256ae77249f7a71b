package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

func auditCommands(find Finder) *cobra.Command {
	return group("audit", "Export and verify the record of what was approved and done",
		exportCommand(find), verifyCommand(find), checkpointCommand(find), keyCommand(find), rekeyCommand(find))
}

var exporters = map[string]func(io.Writer) record.Exporter{"jsonl": record.JSONLines, "csv": record.CSV}

func exportCommand(find Finder) *cobra.Command {
	var format, from, to, kind string
	export := &cobra.Command{
		Use: "export", Short: "Print the record, each call with its outcome", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			span, err := parseSpan(from, to)
			switch {
			case err != nil:
				return err
			case kind != "" && !slices.Contains(record.Kinds, record.Kind(kind)):
				return fmt.Errorf("--kind must be one of %q", record.Kinds)
			case format == "signed" && from+to+kind != "":
				return errors.New("only the whole record verifies, so --format signed takes no --from, --to or --kind")
			case format == "signed":
				return find.withChain(command, func(chain record.Chain) error { return chain.WriteCopy(command.OutOrStdout()) })
			case exporters[format] == nil:
				return errors.New("--format must be jsonl, csv or signed")
			}
			return find.withLedger(command, func(ctx context.Context, l *ledger.Ledger) error {
				out := exporters[format](command.OutOrStdout())
				err := l.Events(ctx, span, func(e record.Event) error {
					if kind != "" && e.Kind != record.Kind(kind) {
						return nil
					}
					return out.Write(e)
				})
				return errors.Join(err, out.Flush())
			})
		},
	}
	export.Flags().StringVar(&format, "format", "jsonl", "the `format`: jsonl, csv, or signed for a copy that verifies without the database")
	export.Flags().StringVar(&from, "from", "", "only from this `time` on: a day in UTC such as 2027-01-31, or RFC 3339")
	export.Flags().StringVar(&to, "to", "", "only before this `time`")
	export.Flags().StringVar(&kind, "kind", "", "only this `kind` of record, such as call")
	return export
}

func parseSpan(from, to string) (span ledger.Span, err error) {
	if span.From, err = parseTime("--from", from); err != nil {
		return span, err
	}
	if span.To, err = parseTime("--to", to); err != nil {
		return span, err
	}
	if to != "" && !span.To.After(span.From) {
		return span, errors.New("--to must be later than --from; for one day, give the next day as --to")
	}
	return span, nil
}

func parseTime(flag, text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("%s must be a day such as 2027-01-31, or a time such as 2027-01-31T09:00:00Z", flag)
}

func verifyCommand(find Finder) *cobra.Command {
	var trust record.Trust
	var checkpoints []string
	var file string
	verify := &cobra.Command{
		Use: "verify", Short: "Name the first record that was changed or removed", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if err := record.CheckPublicKey(trust.Key); err != nil && command.Flag("key").Changed {
				return fmt.Errorf("--key: %w", err)
			}
			if trust.Checkpoints, err = readCheckpoints(checkpoints); err != nil {
				return err
			}
			if command.Flag("file").Changed {
				return verifyCopy(command.OutOrStdout(), file, trust)
			}
			return find.withLedger(command, func(ctx context.Context, l *ledger.Ledger) error {
				report, err := l.Verify(ctx, trust)
				if err != nil {
					return err
				}
				return printReport(command.OutOrStdout(), report, trust)
			})
		},
	}
	verify.Flags().StringVar(&trust.Key, "key", "", "the public `key` that must have signed the record")
	verify.Flags().StringArrayVar(&checkpoints, "checkpoint", nil, "the `file` of an earlier checkpoint that the record must agree with; may be repeated")
	verify.Flags().StringVar(&file, "file", "", "a signed `export` to verify, in place of the database")
	return verify
}

func readCheckpoints(files []string) (checkpoints []string, err error) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		// A checkpoint is kept in mail and tickets, which change its line ends.
		signed := strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")) + "\n"
		if _, err := record.ParseCheckpoint(signed); err != nil {
			return nil, fmt.Errorf(`%s: %w; "audit checkpoint" prints one`, file, err)
		}
		checkpoints = append(checkpoints, signed)
	}
	return checkpoints, nil
}

func verifyCopy(w io.Writer, file string, trust record.Trust) error {
	in, err := os.Open(file)
	if err != nil {
		return err
	}
	defer in.Close()
	chain, err := record.ReadCopy(in)
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	report, err := chain.Verify(trust)
	if err != nil {
		return &program.ExitError{Code: program.ExitFailure, Err: err}
	}
	return printReport(w, report, trust)
}

func printReport(w io.Writer, r record.Report, trust record.Trust) error {
	lines := []string{
		fmt.Sprintf("the record verifies: %d records, up to %s", r.Last.Number-r.Pruned.Number, r.At.Format(time.RFC3339)),
		"signed with " + r.Key,
	}
	if r.Pruned.Number > 0 {
		lines = append(lines, fmt.Sprintf("records 1 to %d were pruned", r.Pruned.Number))
	}
	for _, h := range r.Rekeyings {
		lines = append(lines, fmt.Sprintf("at record %d, on %s, a key took over what it had not signed", h.Number, h.At.Format(time.RFC3339)))
	}
	if trust.Checkpoints == nil {
		return say(w, strings.Join(append(lines, "only an earlier --checkpoint can show that the record was not rolled back or rewritten"), "\n"))
	}
	return say(w, strings.Join(append(lines, "it agrees with each earlier checkpoint"), "\n"))
}

func checkpointCommand(find Finder) *cobra.Command {
	return &cobra.Command{
		Use: "checkpoint", Short: "Print a signed checkpoint, to keep away from the database", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return find.withChain(command, func(chain record.Chain) error {
				if !record.SignedBy(chain.Checkpoint, chain.Key) {
					return ledger.ErrForeignRecord
				}
				_, err := io.WriteString(command.OutOrStdout(), chain.Checkpoint)
				return err
			})
		},
	}
}

func keyCommand(find Finder) *cobra.Command {
	return &cobra.Command{
		Use: "key", Short: "Print the public key that verifies the record", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return find.withChain(command, func(chain record.Chain) error {
				if err := record.CheckPublicKey(chain.Key); err != nil {
					return ledger.ErrForeignRecord
				}
				return say(command.OutOrStdout(), chain.Key)
			})
		},
	}
}

func rekeyCommand(find Finder) *cobra.Command {
	var note string
	rekey := &cobra.Command{
		Use: "rekey", Short: "Have the signing key in the settings take over the record", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return find.withDecision(command, note, func(ctx context.Context, l *ledger.Ledger, decision record.Decision) error {
				if err := l.Rekey(ctx, decision); err != nil {
					return err
				}
				chain, err := l.Chain(ctx)
				if err != nil {
					return err
				}
				return say(command.OutOrStdout(), "the record is now signed with "+chain.Key)
			})
		},
	}
	rekey.Flags().StringVar(&note, "note", "", "a `note` for the record, such as why")
	return rekey
}

func (find Finder) withChain(command *cobra.Command, work func(record.Chain) error) error {
	return find.withLedger(command, func(ctx context.Context, l *ledger.Ledger) error {
		chain, err := l.Chain(ctx)
		if err != nil {
			return err
		}
		return work(chain)
	})
}
