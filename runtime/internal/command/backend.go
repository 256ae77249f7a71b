package command

import (
	"errors"

	"github.com/spf13/cobra"
)

func backendCommands(find Finder) *cobra.Command {
	return group("backend", "Work with the API behind the server", &cobra.Command{
		Use: "check", Short: "Check that the API answers", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			server, err := find.load(command)
			if err != nil {
				return err
			}
			reports, credentials, err := server.CheckBackend(command.Context())
			for _, report := range reports {
				err = errors.Join(err, say(command.OutOrStdout(), "backend ok: "+report))
			}
			for _, line := range credentials {
				err = errors.Join(err, say(command.OutOrStdout(), line))
			}
			return err
		},
	})
}
