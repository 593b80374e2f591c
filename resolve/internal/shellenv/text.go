package shellenv

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/interp"
)

// textTool does the work of a bare cat, and of paste -s, with which scripts make a class path of a file's lines.
func (b *sandbox) textTool(ctx context.Context, args []string) (string, bool) {
	if len(args) == 1 && args[0] == "cat" {
		return b.readInput(ctx, "-")
	}
	flags := pflag.NewFlagSet(args[0], pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	serial := flags.BoolP("serial", "s", false, "")
	separator := flags.StringP("delimiters", "d", "\t", "")
	if args[0] != "paste" || flags.Parse(args[1:]) != nil || flags.NArg() > 1 || !*serial || len(*separator) != 1 {
		return "", false
	}
	text, known := b.readInput(ctx, cmp.Or(flags.Arg(0), "-"))
	return strings.ReplaceAll(text, "\n", *separator), known
}

// readInput reads a file, or standard input for "-", without its last line end.
func (b *sandbox) readInput(ctx context.Context, name string) (string, bool) {
	if name != "-" {
		text, err := b.readFile(absolute(ctx, name))
		return strings.TrimSuffix(text, "\n"), err == nil
	}
	input := interp.HandlerCtx(ctx).Stdin
	if input == nil {
		return "", false
	}
	text, err := io.ReadAll(input)
	return strings.TrimSuffix(string(text), "\n"), err == nil
}
