package command

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/internal/spell"
	"github.com/mcpgen/mcpgen/runtime/internal/gate/desk"
	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/record"
)

// terminal is a person at the desk, through a command.
type terminal struct {
	desk   desk.Desk
	person desk.Person
	in     io.Reader
	out    io.Writer
}

func approvalCommands(find Finder) *cobra.Command {
	var page desk.Page
	list := &cobra.Command{
		Use: "list", Short: "List the requests that await a decision, latest first", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if page.Limit < 1 || page.Before != "" && !ledger.IsID(page.Before) {
				return errors.New("--limit must be above 0, and --before a request's id")
			}
			return find.atDesk(command, func(ctx context.Context, t terminal) error { return t.list(ctx, page) })
		},
	}
	list.Flags().BoolVar(&page.Closed, "closed", false, "list those that are decided, void or expired instead")
	list.Flags().IntVar(&page.Limit, "limit", 50, "the most `requests` to list")
	list.Flags().StringVar(&page.Before, "before", "", "list only requests older than this `id`")

	show := &cobra.Command{
		Use: "show ID", Short: "Show one request", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return find.atDesk(command, func(ctx context.Context, t terminal) error {
				_, err := t.show(ctx, args[0])
				return err
			})
		},
	}

	var note string
	var leaveOut []int
	approve := &cobra.Command{
		Use: "approve ID", Short: "Show a request, and approve it if you type yes", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if in, isFile := command.InOrStdin().(*os.File); !isFile || !isatty.IsTerminal(in.Fd()) && !isatty.IsCygwinTerminal(in.Fd()) {
				return errors.New("a person must run this command at a terminal; nothing was approved")
			}
			return find.atDesk(command, func(ctx context.Context, t terminal) error { return t.approve(ctx, args[0], note, leaveOut...) })
		},
	}
	approve.Flags().IntSliceVar(&leaveOut, "leave-out", nil, "the `numbers` of a plan's steps that must not run, such as 2,5")
	approve.Flags().StringVar(&note, "note", "", "a `text` for the record")

	deny := &cobra.Command{
		Use: "deny ID", Short: "Deny a request whose call has not started", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return find.atDesk(command, func(ctx context.Context, t terminal) error {
				if err := t.desk.Deny(ctx, t.person, args[0], note); err != nil {
					return err
				}
				return say(t.out, "Denied. Nothing was sent.")
			})
		},
	}
	deny.Flags().StringVar(&note, "note", "", "a `text` that the model is told")
	return group("approvals", "Decide the requests that need a person", list, show, approve, deny)
}

func (find Finder) atDesk(command *cobra.Command, work func(context.Context, terminal) error) error {
	server, err := find.load(command)
	if err != nil {
		return err
	}
	return server.WithLedger(func(l *ledger.Ledger) error {
		return work(command.Context(), terminal{desk.Desk{Ledger: l}, server.LocalPerson(record.ByTerminal), command.InOrStdin(), command.OutOrStdout()})
	})
}

func (t terminal) list(ctx context.Context, page desk.Page) error {
	requests, err := t.desk.Inbox(ctx, t.person, page)
	if err != nil {
		return err
	}
	rows := [][]string{{"ID", "ASKED", "STATE", "REQUESTER", "GROUP", "SUMMARY"}}
	for _, r := range requests {
		rows = append(rows, []string{r.ID, r.Created.Format(time.RFC3339), string(r.State), r.Subject.Requester.ID, r.Group, r.Sheet.Summary.Markdown()})
	}
	if err := printTable(t.out, rows); err != nil {
		return err
	}
	if len(requests) == page.Limit {
		if err := say(t.out, "For older requests, add --before "+requests[len(requests)-1].ID); err != nil {
			return err
		}
	}
	return sayPauses(ctx, t.out, t.desk.Ledger, "Paused: ")
}

func (t terminal) show(ctx context.Context, id string) (desk.Request, error) {
	r, err := t.desk.Show(ctx, t.person, id)
	if err != nil {
		return r, err
	}
	rows := [][]string{
		{"id", r.ID},
		{"state", string(r.State)},
		{"requester", nameOf(r.Subject.Requester)},
		{"client", r.Subject.Client},
		{"group", r.Group},
		{"asked", r.Created.Format(time.RFC3339)},
		{"expires", r.Expires.Format(time.RFC3339)},
	}
	if d := r.Decision; !d.At.IsZero() {
		rows = append(rows, []string{"decided", d.At.Format(time.RFC3339)}, []string{"by", nameOf(d.By)}, []string{"note", d.Note})
	}
	if r.Decision.LeftOut != nil {
		rows = append(rows, []string{"steps left out", r.Decision.StepsLeftOut()})
	}
	return r, errors.Join(printTable(t.out, rows), say(t.out, "\n"+spell.Readable(r.Sheet.Markdown())))
}

func nameOf(p record.Person) string {
	if p.Name == "" {
		return p.ID
	}
	return p.Name + " (" + p.ID + ")"
}

func (t terminal) approve(ctx context.Context, id, note string, leaveOut ...int) error {
	r, err := t.show(ctx, id)
	if err != nil {
		return err
	}
	if errors.Is(r.CannotApprove, desk.ErrNotInGroup) {
		return fmt.Errorf("%w, and approvals.groups.%s does not list %s", r.CannotApprove, r.Group, t.person.ID)
	} else if r.CannotApprove != nil {
		return r.CannotApprove
	}
	leaveOut, err = r.LeaveOut(leaveOut)
	if err != nil {
		return err
	}
	// A long value may have pushed the sentence off the screen.
	question := r.Sheet.Summary.Markdown()
	for _, number := range leaveOut {
		question += fmt.Sprintf("\nLeave out step %d: %s", number, r.Sheet.Inner[number-1].Summary.Markdown())
	}
	if _, err := fmt.Fprintf(t.out, "\n%s\nType yes to approve this: ", spell.Readable(question)); err != nil {
		return err
	}
	answer, _ := bufio.NewReader(t.in).ReadString('\n') // whatever else comes of it is no yes
	if strings.TrimSpace(answer) != "yes" {
		return errors.New("nothing was approved, and the request is still open")
	}
	if err := t.desk.ApproveAsShown(ctx, t.person, id, r.Warned, note, leaveOut...); err != nil {
		return err
	}
	return errors.Join(say(t.out, "Approved. The call runs when the assistant confirms it."), sayPauses(ctx, t.out, t.desk.Ledger, "Paused: "))
}
