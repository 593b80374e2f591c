package main

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func execute(args ...string) error {
	root := newRootCommand()
	root.SetOut(io.Discard)
	root.SetArgs(args)
	return root.Execute()
}

func TestEveryFlagRefusesABlankValue(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			for _, blank := range []string{"", " \t", "--offline"} {
				err := execute(cmd.Name(), "--"+flag.Name+"="+blank, "x")
				if cmd.Name() == "snapshot" { // which takes no argument
					err = execute(cmd.Name(), "--"+flag.Name+"="+blank)
				}
				if err == nil || !strings.Contains(err.Error(), "--"+flag.Name) {
					t.Errorf("%s --%s=%q: got %v", cmd.Name(), flag.Name, blank, err)
				}
			}
		})
	}
}
