package command

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/mcpgen/mcpgen/runtime/internal/ledger"
	"github.com/mcpgen/mcpgen/runtime/internal/program"
)

func grantCommands(find Finder) *cobra.Command {
	var client string
	// withChosen gives work the grants of the user that the arguments name, or of all users.
	withChosen := func(command *cobra.Command, args []string, work func([]program.Grant, func(id string) error) error) error {
		server, err := find.load(command)
		if err != nil {
			return err
		}
		return server.WithGrants(func(stored program.Grants, l *ledger.Ledger) error {
			grants, err := stored.List(command.Context(), l)
			if err != nil {
				return err
			}
			grants = slices.DeleteFunc(grants, func(g program.Grant) bool {
				return len(args) > 0 && g.User != args[0] || client != "" && g.Client != client
			})
			return work(grants, func(id string) error { return stored.End(command.Context(), l, id) })
		})
	}
	list := &cobra.Command{
		Use: "list [USER]", Short: "List the sign-ins of one user, or of all", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return withChosen(command, args, func(grants []program.Grant, _ func(string) error) error {
				return printTable(command.OutOrStdout(), grantRows(grants))
			})
		},
	}
	end := &cobra.Command{
		Use: "end USER", Short: "Sign a user out, at once and on every replica", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return withChosen(command, args, func(grants []program.Grant, end func(string) error) error {
				if len(grants) == 0 {
					return fmt.Errorf("%q has no such grant; grants list shows each user's id", args[0])
				}
				for _, g := range grants {
					if err := end(g.ID); err != nil {
						return err
					}
				}
				return say(command.OutOrStdout(), fmt.Sprint("grants ended: ", len(grants)))
			})
		},
	}
	for _, command := range []*cobra.Command{list, end} {
		command.Flags().StringVar(&client, "client", "", "only the sign-ins through the client of this `name`")
	}
	return group("grants", "Work with the users' sign-ins, in the oauth mode", list, end)
}

func grantRows(grants []program.Grant) [][]string {
	rows := [][]string{{"USER", "NAME", "CLIENT", "PROFILE", "BEGAN", "ENDS"}}
	for _, g := range grants {
		var began string
		if !g.Began.IsZero() {
			began = g.Began.UTC().Format(time.RFC3339)
		}
		rows = append(rows, []string{g.User, g.UserName, g.Client, string(g.Profile), began, g.Ends.UTC().Format(time.RFC3339)})
	}
	return rows
}
