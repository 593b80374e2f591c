package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

const (
	progressDelay = time.Second
	progressFrame = 100 * time.Millisecond
)

// showProgress draws on standard error, if that is a terminal, once work has taken a second.
// Call the result before writing anything else: it wipes the line.
func showProgress(cmd *cobra.Command, doing string) (stop func()) {
	file, isFile := cmd.ErrOrStderr().(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return func() {}
	}
	stopped := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		select {
		case <-stopped:
		case <-time.After(progressDelay):
			drawProgress(file, doing, stopped)
		}
	})
	return sync.OnceFunc(func() {
		close(stopped)
		drawing.Wait()
	})
}

// drawProgress shows a bar with no end, since an analysis cannot know how much code it will reach.
func drawProgress(w io.Writer, doing string, stopped <-chan struct{}) {
	bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(doing),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSpinnerType(arrowBar), progressbar.OptionClearOnFinish())
	for {
		_ = bar.Add(1) // progress that cannot be shown is no reason to stop
		select {
		case <-stopped:
			_ = bar.Finish()
			return
		case <-time.After(progressFrame):
		}
	}
}

// arrowBar is the number of the library's "[===>   ]" animation.
const arrowBar = 36
