package main

import (
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"jarscan/report"
	"jarscan/resolve/request"
)

// terminal describes where a command's results go.
func terminal(cmd *cobra.Command) report.Terminal {
	out := cmd.OutOrStdout()
	if wrapped, ok := out.(announced); ok {
		out = wrapped.to
	}
	file, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return report.Terminal{}
	}
	width, _, _ := term.GetSize(int(file.Fd())) // zero, so unlimited, if it is unknown
	return report.Terminal{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// remark writes one line on standard error. The text may quote a jar or a URI.
func remark(cmd *cobra.Command, text string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "jarscan:", report.Safe(withoutSecrets(text)))
}

// printError is [remark] for an error, which may have several lines.
func printError(cmd *cobra.Command, err error) {
	first, rest, _ := strings.Cut(strings.TrimSpace(withoutSecrets(err.Error())), "\n")
	remark(cmd, first)
	for line := range strings.Lines(rest) {
		fmt.Fprintln(cmd.ErrOrStderr(), " ", report.Safe(strings.Trim(line, "\t\n")))
	}
}

// typedSecrets has those of every word, since a slip can put one anywhere, even among our own flags.
var typedSecrets = sync.OnceValue(func() request.Secrets { return request.FindSecrets(os.Args[1:]) })

func withoutSecrets(text string) string { return typedSecrets().Text(text) }
