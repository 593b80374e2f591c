package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/kballard/go-shellquote"

	"jarscan/resolve/resolvetest/cases"
)

func printLaunches(out io.Writer, launches []cases.Launch) {
	for _, l := range launches {
		command := shellquote.Join(slices.Concat(l.Env, l.Command)...)
		fmt.Fprintf(out, "# %s\ncd %s\n%s\n", l.Label, shellquote.Join(l.Dir), command)
	}
}

func printResults(out io.Writer, all []*cases.Case, results []cases.Result) {
	byCase := map[string][]cases.Result{}
	for _, r := range results {
		byCase[r.Launch.Case] = append(byCase[r.Launch.Case], r)
		if r.Agreement != cases.Agrees {
			fmt.Fprintln(out, r)
		}
	}
	for _, c := range all {
		if own := byCase[c.Name]; len(own) > 0 {
			fmt.Fprintf(out, "%-28s %v\n", c.Name, cases.ScoreOf(own))
		}
	}
	fmt.Fprintf(out, "%-28s %v\n", "all", cases.ScoreOf(results))
}
