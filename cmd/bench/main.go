//go:build unix

// Command bench runs jarscan and its peers side by side on real jars, and prints the median time
// and peak memory of each against jarscan's targets. It exits 1 if a target is missed.
// docs/benchmarks.md gives the method. Run it from the repository's root:
//
//	go run ./cmd/bench [--runs N] [NAME...]
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"

	"github.com/olekukonko/tablewriter"
	"github.com/spf13/cobra"

	"jarscan/cmd/internal/cases"
)

func main() {
	var runs uint
	cmd := &cobra.Command{
		Use:          "bench [flags] [NAME...]",
		Short:        "Measure jarscan against its peers",
		Args:         cobra.OnlyValidArgs,
		SilenceUsage: true,
		RunE:         func(cmd *cobra.Command, names []string) error { return run(cmd.OutOrStdout(), names, max(runs, 1)) },
	}
	for _, b := range benchmarks {
		cmd.ValidArgs = append(cmd.ValidArgs, b.name)
	}
	cmd.Flags().UintVar(&runs, "runs", 5, "measured runs of each command")
	if cmd.Execute() != nil {
		os.Exit(1)
	}
}

func run(out io.Writer, names []string, runs uint) error {
	dir, err := os.MkdirTemp("", "jarscan-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	jarscan, err := cases.BuildJarscan(dir)
	if err != nil {
		return err
	}

	table := tablewriter.NewTable(out)
	table.Header("Work", "Measure", "jarscan", "Peer", "Ratio", "Target", "Met")
	allMet := true
	for _, b := range benchmarks {
		if len(names) > 0 && !slices.Contains(names, b.name) {
			continue
		}
		fmt.Fprintln(os.Stderr, "measuring", b.name)
		rows, err := b.measure(jarscan, runs)
		if err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
		for _, r := range rows {
			allMet = allMet && r.met()
			if err := table.Append(r.cells()); err != nil {
				return err
			}
		}
	}
	if err := table.Render(); err != nil {
		return err
	}
	fmt.Fprintf(out, "Medians of %d runs on %s/%s with %d cores.\n", runs, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if !allMet {
		return errors.New("a target is missed")
	}
	return nil
}
