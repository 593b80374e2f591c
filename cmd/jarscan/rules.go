package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jarscan/report"
	"jarscan/resolve/finding"
	"jarscan/resolve/rules"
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
		chosen := rules.All()
		if len(args) == 1 {
			// A report shows the ID in brackets, and people copy those too.
			chosen = []rules.Rule{rules.ByID(strings.ToLower(strings.Trim(args[0], "[] ")))}
			if chosen[0].ID == "" {
				return fmt.Errorf("there is no rule %q: jarscan rules lists them", args[0])
			}
		}
		switch out := cmd.OutOrStdout(); {
		case *format == "json":
			return report.JSON(out, map[string]any{"schema": finding.Schema, "rules": chosen})
		case *format == "markdown":
			return report.RulesMarkdown(out, chosen)
		case len(args) == 1:
			return terminal(cmd).Rule(out, chosen[0])
		default:
			return terminal(cmd).Rules(out, chosen)
		}
	}
	return cmd
}

func completeRule(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var ids []cobra.Completion
	for _, rule := range rules.All() {
		ids = append(ids, cobra.CompletionWithDesc(rule.ID, rule.Summary))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
