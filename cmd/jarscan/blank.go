package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseBlanks stops a command that a script has given an unset variable, which would otherwise
// stand for a default or for the working folder. The words after -- are the launch's, and may be empty.
func refuseBlanks(cmd *cobra.Command, args []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if slices.ContainsFunc(values, isMissingValue) {
			err = fmt.Errorf("--%s needs a value: is a variable unset?", flag.Name)
		}
	})
	if cmd.Flags().Lookup("config") != nil { // only the commands with a target give -- a meaning
		args, _ = splitAtDash(cmd, args)
	}
	for i, arg := range args {
		isPattern := cmd.Name() == "find" && i == 0 // an empty one matches every class
		if isBlank(arg) && !isPattern && cmd.Name() != cobra.ShellCompRequestCmd {
			return fmt.Errorf("argument %d is empty: is a variable unset?", i+1)
		}
	}
	return err
}

// isMissingValue also knows a variable without quotes, which leaves the flag to swallow the next one.
func isMissingValue(value string) bool { return isBlank(value) || strings.HasPrefix(value, "--") }

func isBlank(value string) bool { return strings.TrimSpace(value) == "" }
