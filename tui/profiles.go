package tui

import (
	"github.com/spf13/cobra"

	"github.com/ruletrace/ruletrace/tracer"
)

func (a *app) profilesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profiles [ID]",
		Short: "List the clients and their sources, or one client's rules",
		Example: `  ruletrace profiles claude
  ruletrace profiles --format json`,
		Args:              arguments(0, 1),
		ValidArgsFunction: a.completeClient,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				profile, err := a.profile(args[0])
				if err != nil {
					return err
				}
				return a.printer().Rules(profile.Info())
			}
			var clients []*tracer.Info
			for _, profile := range a.registry {
				clients = append(clients, profile.Info())
			}
			return a.printer().Profiles(clients)
		},
	}
	a.addFormatFlag(cmd)
	return cmd
}
