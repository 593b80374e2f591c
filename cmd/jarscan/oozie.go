package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

type oozieCommand struct {
	target                 *targetFlags
	options                request.Application
	action, schema, format *string
}

func newOozieCommand() *cobra.Command {
	c := &oozieCommand{}
	cmd := &cobra.Command{
		Use:   "oozie JAR [PROGRAM] -o DIR [-- ARGUMENT...]",
		Short: "Write a ready Oozie application for this program",
		Long: `Write an Oozie application for a MapReduce program: workflow.xml, job.properties and lib/.

Each job that the driver submits becomes a map-reduce action, and each of its settings a property.
Paths, and values that are only known at run time, become parameters in job.properties. The
program's arguments may follow --. The application is then checked, and the exit code is the check's,
or 3 if a setting could not be carried over.`,
		Example: `  jarscan oozie hadoop-mapreduce-examples.jar pi -o map-reduce_pi
  jarscan oozie job.jar feed.Driver --lib lib/ -o feed
  jarscan oozie hadoop-mapreduce-examples.jar pi -o java_pi --action java -- 16 1000`,
		RunE: c.run,
	}
	c.target = addTargetFlags(cmd)
	flags := cmd.Flags()
	flags.Lookup("lib").Usage = "a `DIR_OR_JAR` from which lib/ gets the jars that the program needs (repeatable)"
	flags.StringVarP(&c.options.Folder, "output", "o", "", "`DIR` to write the application to")
	flags.BoolVar(&c.options.DeleteOutput, "delete-output", false, "make each action delete its output folder first, with all that it holds")
	flags.BoolVar(&c.options.Force, "force", false, "overwrite files that exist")
	c.action = choiceFlag(cmd, "action", "", "the `TYPE` of action; java runs the driver itself", finding.MapReduceAction, finding.JavaAction)
	c.schema = flags.String("schema", request.DefaultSchema, "`VERSION` of the workflow schema, from 0.1 to 1.0")
	c.format = formatFlag(cmd, "text", "json")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (c *oozieCommand) run(cmd *cobra.Command, args []string) error {
	own, arguments := splitAtDash(cmd, args)
	if len(own) == 0 || len(own) > 2 {
		return errors.New("give a jar and at most one program; the program's arguments go after --")
	}
	options, project, err := c.target.read(own[:1], nil)
	if err != nil {
		return err
	}
	c.options.Options = options
	c.options.Args = arguments
	c.options.Action = *c.action
	c.options.Schema = *c.schema
	if len(own) == 2 {
		c.options.Program = own[1]
	}
	pending, err := preflight.PrepareApplication(cmd.Context(), c.options)
	if err != nil {
		return err
	}
	if err := holdSignals(cmd.Context(), pending.Save); err != nil {
		return err
	}
	written := pending.Result
	options.Target = c.options.Folder
	options.Libs = nil
	options.Main = ""
	checked, err := preflight.Check(options, preflight.Policy{Strict: project.FailOn == finding.Warning, Ignores: project.Ignores})
	if err != nil {
		return fmt.Errorf("%s is written, but could not be checked: %w", written.Folder, err)
	}
	if written.Incomplete && checked.Verdict == finding.Pass {
		checked.Verdict = finding.Incomplete
	}
	result := finding.CheckedApplication{Report: checked, Written: written}
	if *c.format == "json" {
		err = report.JSON(cmd.OutOrStdout(), result)
	} else {
		err = terminal(cmd).Application(cmd.OutOrStdout(), result)
	}
	return cmp.Or(err, exitStatus(checked.Verdict))
}
