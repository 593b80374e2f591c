package main

import (
	"errors"

	"github.com/spf13/cobra"

	"jarscan/jarscan"
	"jarscan/jarscan/search"
	"jarscan/report"
)

func newShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show CLASS [PATH...]",
		Short: "Describe a class: supertypes, key and value types, Java release, and what it needs",
		Long: `Describe a class: its supertypes, Hadoop roles with key and value types, nested classes,
Java release, and the classes that it needs, with where each comes from.

CLASS is a binary name, a name without its package, or a line from a stack trace. Each PATH is
searched recursively; the default is the current folder.`,
		Example: `  jarscan show WordCount
  jarscan show QuasiMonteCarlo.QmcMapper lib/
  jarscan show feed.Driver job.jar --format json`,
	}
	format := formatFlag(cmd, "text", "json")
	flags := addScopeFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || jarscan.PastedName(args[0]) == "" {
			return errors.New("show needs a CLASS (see jarscan show --help)")
		}
		scope, release, err := flags.open(args[1:])
		if err != nil {
			return err
		}
		defer release()
		result, err := search.Show(args[0], scope)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = report.SearchJSON(cmd.OutOrStdout(), result)
		} else {
			err = terminal(cmd).Details(cmd.OutOrStdout(), result.Classes)
		}
		if err != nil {
			return err
		}
		return searchStatus(cmd, result, jarscan.PastedName(args[0]))
	}
	return cmd
}
