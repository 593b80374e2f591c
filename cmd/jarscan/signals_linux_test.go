package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"jarscan/jarscan/snapshot"
)

// TestSignalDuringAWrite runs itself as a child, which gets the signal while it saves a snapshot.
func TestSignalDuringAWrite(t *testing.T) {
	if number, err := strconv.Atoi(os.Getenv("SIGNAL_TO_RAISE")); err == nil {
		t.Fatal("the program outlived the signal: ", holdSignals(t.Context(), func(ctx context.Context) error {
			if err := syscall.Kill(os.Getpid(), syscall.Signal(number)); err != nil {
				return err
			}
			<-ctx.Done()
			fmt.Print(snapshot.SaveContext(ctx, filepath.Join(os.Getenv("OUTPUT_DIR"), "p.snapshot"), []byte("data")))
			return nil
		}))
	}
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(s) { // the child would inherit that
			continue
		}
		dir := t.TempDir()
		child := exec.Command("/proc/self/exe", "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "SIGNAL_TO_RAISE="+strconv.Itoa(int(s)), "OUTPUT_DIR="+dir, "TMPDIR="+t.TempDir())
		output, err := child.Output()
		exit, _ := errors.AsType[*exec.ExitError](err)
		if exit == nil || exit.Sys().(syscall.WaitStatus).Signal() != s || string(output) != context.Canceled.Error() {
			t.Errorf("%v: the child ended with %v, and printed %q", s, err, output)
		}
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%v: %v is left", s, left)
		}
	}
}
