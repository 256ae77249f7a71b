package command

import (
	"github.com/spf13/cobra"
)

func configCommands(find Finder) *cobra.Command {
	return group("config", "Work with the server's settings", &cobra.Command{
		Use: "validate", Short: "Check the settings without contacting anything", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			server, err := find.load(command)
			if err != nil {
				return err
			}
			if err := server.CheckServing(); err != nil {
				return err
			}
			return say(command.OutOrStdout(), "configuration valid")
		},
	})
}
