package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/preflight"
)

func newJobsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "jobs JAR [PROGRAM] [-- ARGUMENT...]",
		Short: "List a jar's programs, and what each driver configures",
		Long: `Read a jar's drivers from their bytecode, and list each job that they submit: its properties,
and the source line that sets each. PROGRAM is a ProgramDriver's name or a class.

The program's arguments may follow --; with no PROGRAM they go to the jar's Main-Class. Without
them, a value that comes from one is shown as <args[N]>. A value that is computed at run time is
shown as <unknown N>, and is never guessed. One that may be a secret is shown as ***.`,
		Example: `  jarscan jobs hadoop-mapreduce-examples.jar
  jarscan jobs hadoop-mapreduce-examples.jar pi
  jarscan jobs job.jar feed.Driver --lib lib/ -- -D feed.strict=true in out`,
	}
	format := formatFlag(cmd, "text", "json")
	flags := addTargetFlags(cmd)
	showSecrets := cmd.Flags().Bool("show-secrets", false, "show every value, though it may be a password or a key")
	for _, name := range []string{"main", "map", "offline", "sharelib"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, arguments := splitAtDash(cmd, args)
		if len(own) == 0 || len(own) > 2 {
			return errors.New("jobs takes a JAR, and perhaps a PROGRAM; the program's arguments go after --")
		}
		options, _, err := flags.read(own[:1], nil)
		if err != nil {
			return err
		}
		options.ShowSecrets = *showSecrets
		listing, err := preflight.Jobs(cmd.Context(), options, append(slices.Clone(own), options.Main)[1], arguments)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = report.JSON(cmd.OutOrStdout(), listing)
		} else {
			err = terminal(cmd).Jobs(cmd.OutOrStdout(), listing)
		}
		// One program that cannot be read does not spoil a list of them.
		if err == nil && len(listing.Programs) == 1 && len(listing.Programs[0].Gaps) > 0 {
			return statusIncomplete
		}
		return err
	}
	return cmd
}
