package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/preflight"
)

func newRulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rules [ID]",
		Short: "What does this finding mean?",
		Long:  "List the rules that findings name, or explain one.",
		Example: `  jarscan rules
  jarscan rules missing-class`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRule,
	}
	format := formatFlag(cmd, "text", "json", "markdown")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rules := preflight.Rules()
		if len(args) == 1 {
			// A report shows the ID in brackets, and people copy those too.
			rules = []preflight.Rule{preflight.RuleByID(strings.ToLower(strings.Trim(args[0], "[] ")))}
			if rules[0].ID == "" {
				return fmt.Errorf("there is no rule %q: jarscan rules lists them", args[0])
			}
		}
		switch out := cmd.OutOrStdout(); {
		case *format == "json":
			return report.JSON(out, map[string]any{"schema": preflight.Schema, "rules": rules})
		case *format == "markdown":
			return report.RulesMarkdown(out, rules)
		case len(args) == 1:
			return terminal(cmd).Rule(out, rules[0])
		default:
			return terminal(cmd).Rules(out, rules)
		}
	}
	return cmd
}

func completeRule(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, rule := range preflight.Rules() {
		ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Summary))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
