package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"

	"jarscan/jarscan/jdk"
)

// javaRelease is the value of --java. It also takes a version as Java prints it, such as 1.8.0_472.
type javaRelease int

func (r *javaRelease) String() string { return strconv.Itoa(int(*r)) }
func (r *javaRelease) Type() string   { return "int" }

func (r *javaRelease) Set(version string) error {
	if *r = javaRelease(jdk.ParseRelease(version)); *r == 0 {
		return errors.New("it is not a Java release: give a number such as 8, 11 or 17")
	}
	return nil
}

// javaFlag adds --java, and completes the embedded releases in the shell.
func javaFlag(cmd *cobra.Command, release *int, usage string) {
	cmd.Flags().Var((*javaRelease)(release), "java", usage)
	var known []cobra.Completion
	for _, r := range jdk.Releases() {
		known = append(known, strconv.Itoa(r))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("java", cobra.FixedCompletions(known, cobra.ShellCompDirectiveNoFileComp)))
}
