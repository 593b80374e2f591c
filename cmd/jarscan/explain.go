package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
)

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain LOG [TARGET]",
		Short: "It already failed: what is the cause?",
		Long: "Find the linkage failures in a log, and say which came first. LOG is a file, a gzip file, or - for\n" +
			"standard input. With a target, the causes and fixes come from the same model as those of check.\n" +
			"Exits 1 if the log shows such a failure, and otherwise 3.\n\n" + targetHelp,
		Example: `  yarn logs -applicationId application_1700000000000_0042 | jarscan explain -
  jarscan explain job.log -- hadoop jar job.jar feed.Driver in out
  jarscan explain launcher.log.gz my-oozie-app/`,
	}
	flags := addTargetFlags(cmd)
	format := formatFlag(cmd, "text", "json")
	verbose := cmd.Flags().BoolP("verbose", "v", false, "show every failure in full, with whole chains")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		own, command := splitAtDash(cmd, args)
		if len(own) == 0 {
			return errors.New("give a log, or - for standard input: jarscan explain LOG [TARGET]")
		}
		explanation, err := explain(cmd, own[0], flags, own[1:], command)
		if err != nil {
			return err
		}
		if *format == "json" {
			err = report.JSON(cmd.OutOrStdout(), explanation)
		} else {
			err = terminal(cmd).Explain(cmd.OutOrStdout(), explanation, *verbose)
		}
		return cmp.Or(err, exitStatus(explanation.Verdict))
	}
	return cmd
}

func explain(cmd *cobra.Command, logName string, flags *targetFlags, targets, command []string) (*finding.Explanation, error) {
	log := cmd.InOrStdin()
	if logName == "-" {
		logName = "standard input"
	} else {
		file, err := os.Open(logName)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		log = file
	}
	explainLog := preflight.Explain
	if len(targets)+len(command) > 0 {
		target, err := flags.open(targets, command)
		if err != nil {
			return nil, err
		}
		defer target.Close()
		explainLog = target.Explain
	}
	explanation, err := explainLog(log)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", logName, err)
	}
	return explanation, nil
}
