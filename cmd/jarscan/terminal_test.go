//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// longReport is a command that writes more than a pipe holds.
func longReport() *exec.Cmd {
	var absent []string
	for i := range 2000 {
		absent = append(absent, strconv.Itoa(i))
	}
	return exec.Command("jarscan", "check", "-v", "--", "java", "-cp", strings.Join(absent, ":"), "app.Main")
}

func TestEndsQuietly(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGPIPE, syscall.SIGINT} {
		cmd, stderr := longReport(), &bytes.Buffer{}
		cmd.Stderr = stderr
		out, err := cmd.StdoutPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if _, err := out.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		if signal == syscall.SIGINT {
			_ = cmd.Process.Signal(signal)
		}
		out.Close() // also ends a process that inherited an ignored SIGINT
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != -1 || stderr.Len() > 0 {
			t.Errorf("after %v: %v, with %q on standard error", signal, err, stderr)
		}
	}
}

func TestColourOnATerminal(t *testing.T) {
	for noColor, want := range map[string]bool{"": true, "1": false} {
		cmd := exec.Command("jarscan", "check", "--", "java", "-cp", "absent.jar", "app.Main")
		cmd.Env = append(os.Environ(), "TERM=xterm", "NO_COLOR="+noColor)
		screen, err := pty.Start(cmd)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(screen) // a terminal ends with an error, not EOF
		_ = cmd.Wait()
		screen.Close()
		if !bytes.Contains(text, []byte("FAIL:")) || bytes.Contains(text, []byte("\x1b[1;31mFAIL:")) != want {
			t.Errorf("with NO_COLOR=%s: %q", noColor, text)
		}
	}
}

func TestProgressLeavesNoTrace(t *testing.T) {
	var screen bytes.Buffer
	stopped := make(chan struct{})
	close(stopped)
	drawProgress(&screen, stopped)
	frames := strings.Split(screen.String(), "\r")
	if !strings.Contains(screen.String(), "working") || strings.TrimSpace(strings.Join(frames[len(frames)-2:], "")) != "" {
		t.Errorf("got %q", frames)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, cmd := range newRootCommand().Commands() {
		if !strings.Contains(cmd.Example, "jarscan "+cmd.Name()) {
			t.Errorf("%s has no example", cmd.Name())
		}
	}
}
