package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/catalog"
	"github.com/mcpgen/mcpgen/runtime/internal/instance"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// pauseSwitch is one run of pause or resume.
type pauseSwitch struct {
	server   *instance.Instance
	decision record.Decision
	out      io.Writer
}

func pauseCommand(find Finder) *cobra.Command {
	return switchCommand(find, "pause [TOOL]", "Stop all writes, or one tool's, on every replica", pauseSwitch.pause)
}

func resumeCommand(find Finder) *cobra.Command {
	return switchCommand(find, "resume [TOOL]", "End the pause of all writes, or that of one tool", pauseSwitch.resume)
}

func switchCommand(find Finder, use, short string, run func(pauseSwitch, context.Context, []string) error) *cobra.Command {
	var note string
	command := withServerFlags(&cobra.Command{
		Use: use, Short: short, Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			server, err := find.load(command)
			if err != nil {
				return err
			}
			decision, err := server.LocalPerson(record.ByTerminal).Decision(note)
			if err != nil {
				return err
			}
			return run(pauseSwitch{server, decision, command.OutOrStdout()}, command.Context(), args)
		},
	})
	command.Flags().StringVar(&note, "note", "", "a `text` for the record and the inbox")
	return command
}

func (s pauseSwitch) pause(ctx context.Context, args []string) error {
	tool, err := writeNamed(s.server.Catalog(), args)
	if err != nil {
		return err
	}
	if err := s.makeFolder(); err != nil {
		return err
	}
	return s.server.WithLedger(func(l *ledger.Ledger) error {
		changed, err := l.Pause(ctx, tool, s.decision)
		if err != nil {
			return err
		}
		if !changed {
			err = say(s.out, "There already was a pause of "+writesOf(tool)+".")
		}
		return errors.Join(err, sayPauses(ctx, s.out, l, "Paused: "))
	})
}

// makeFolder lets a server be paused before its first write, which is when it would make its ledger.
func (s pauseSwitch) makeFolder() error {
	state := s.server.Settings.State
	if _, err := os.Stat(state.Dir); !errors.Is(err, os.ErrNotExist) || state.URL != "" || !s.server.NeedsLedger() {
		return nil
	}
	if err := os.MkdirAll(state.Dir, 0o700); err != nil {
		return err
	}
	return say(s.out, fmt.Sprintf("WARNING: there was no ledger in %q. This pause stops only a server that uses that folder.", state.Dir))
}

func (s pauseSwitch) resume(ctx context.Context, args []string) error {
	tool, unknown := writeNamed(s.server.Catalog(), args)
	var pauses []ledger.Pause
	err := s.server.WithLedger(func(l *ledger.Ledger) (err error) {
		pauses, err = l.Pauses(ctx)
		return err
	})
	// A tool may have been renamed or removed while it was paused.
	if len(args) > 0 && args[0] != "" && slices.ContainsFunc(pauses, func(p ledger.Pause) bool { return p.Tool == args[0] }) {
		tool, unknown = args[0], nil
	}
	if err := errors.Join(unknown, err); err != nil {
		return err
	}
	return s.server.WithLedger(func(l *ledger.Ledger) error {
		changed, err := l.Resume(ctx, tool, s.decision)
		if err != nil {
			return err
		}
		report := "Ended the pause of " + writesOf(tool) + "."
		if !changed {
			report = "There was no pause of " + writesOf(tool) + "."
		}
		return errors.Join(say(s.out, report), sayPauses(ctx, s.out, l, "Still paused: "))
	})
}

// writeNamed is the present name of the tool that the arguments name, or is empty if there are none.
func writeNamed(c *catalog.Catalog, args []string) (string, error) {
	if len(args) == 0 {
		return "", nil
	}
	writes := map[string]bool{}
	for _, tool := range c.Tools {
		named, isRead := tool.Name == args[0] || slices.Contains(tool.Aliases, args[0]), tool.Safety.Effect == catalog.EffectRead
		switch {
		case named && isRead:
			return "", fmt.Errorf("%s is a read, and only writes can be paused", tool.Name)
		case named:
			return tool.Name, nil
		case !isRead:
			writes[tool.Name] = true
		}
	}
	return "", fmt.Errorf("there is no tool %q%s", args[0], spell.Hint(args[0], maps.Keys(writes)))
}

func writesOf(tool string) string {
	if tool == "" {
		return "all writes"
	}
	return tool
}

func sayPauses(ctx context.Context, w io.Writer, l *ledger.Ledger, lead string) error {
	pauses, err := l.Pauses(ctx)
	for _, p := range pauses {
		line := fmt.Sprintf("%s%s, by %s since %s", lead, writesOf(p.Tool), p.Decision.By.ID, p.Decision.At.Format(time.RFC3339))
		if p.Decision.Note != "" {
			line += ": " + strings.Join(strings.Fields(p.Decision.Note), " ")
		}
		err = errors.Join(err, say(w, spell.Visible(line)))
	}
	return err
}
