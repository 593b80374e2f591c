package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/request"
)

func newWhyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "why CLASS TARGET",
		Short: "For each JVM: where does this class come from, or why does it not arrive?",
		Long: "Draw the class loaders of each JVM of a launch, and mark where a class is loaded, shadowed or\n" +
			"out of sight. Exits 1 if no JVM has the class, or an error is predicted about it.\n\n" + targetHelp,
		Example: `  jarscan why text.Shout -- hadoop jar job.jar feed.Driver in out /user/me/text.jar
  jarscan why com.google.common.base.Stopwatch job.jar --lib lib/`,
	}
	flags := addTargetFlags(cmd)
	format := formatFlag(cmd, "text", "json")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "list every entry of each loader, and whole chains")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, command := splitAtDash(cmd, args)
		if len(own) == 0 || len(args) == 1 {
			return errors.New("give a class and a target: jarscan why CLASS TARGET")
		}
		target, err := flags.open(own[1:], command)
		if err != nil {
			return err
		}
		defer target.Close()
		where := request.Hide(request.FindSecrets(own[:1]), target.Why(own[0])) // a slip may make any word the class
		if *format == "json" {
			err = report.JSON(cmd.OutOrStdout(), where)
		} else {
			err = terminal(cmd).Why(cmd.OutOrStdout(), where, *verbose)
		}
		return cmp.Or(err, exitStatus(where.Verdict))
	}
	return cmd
}
