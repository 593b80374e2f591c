//go:build linux && !race

// The race detector needs more memory than these tests allow.

package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const maxOpenFiles = 32

// commands has each way in which jarscan meets a jar, in the order of the columns of TestBadInput.
var commands = []string{
	"find WordCount lib",
	"find --kind driver lib",
	"show sample.WordCount lib",
	"conflicts lib",

	"check --all lib",
	"check lib",
	"check --format sarif lib/job.jar --main sample.WordCount",
	"check --format junit -- java -cp 'lib/*' app.Main",
	"check --format html -- hadoop jar lib/job.jar sample.WordCount in out",
	"check --format json --offline workflow.xml",
	"why sample.WordCount lib/job.jar",

	"jobs lib/job.jar sample.WordCount",
	"oozie lib/job.jar sample.WordCount -o app",
	"snapshot --java 8 --platform-cp 'lib/*' -o cluster.snapshot",
}

func TestBadInput(t *testing.T) {
	for name, test := range map[string]struct {
		input badInput
		exits string // a digit for each of the commands
	}{
		"sound":            {jobWith(), "0000 0000000 000"},
		"huge classes":     {hugeClasses(), "0330 3333303 323"},
		"huge total":       {hugeTotal(), "3330 3333333 323"},
		"huge manifest":    {jobWith(entry{name: "META-INF/MANIFEST.MF", size: 1 << 30}), "0000 3333333 333"},
		"huge directory":   {hugeDirectory, "2222 2223332 223"},
		"deep nesting":     {nested(1, 20), "0000 3000000 000"},
		"wide nesting":     {nested(12, 7), "0000 3000000 000"},
		"cyclic hierarchy": {cyclicHierarchy(), "0100 1111100 320"},
		"endless loop":     {endlessLoop(), "0100 0000300 020"},
		"stray names":      {strayNames(), "0000 0000100 000"},
		"escapes in names": {escapesInNames, "0100 1111100 320"},
		"Class-Path loop":  {classPathLoop, "0000 0000000 000"},
		"link loop":        {linkLoop, "2222 2223332 223"},
		"named pipe":       {namedPipe, "2222 2221112 223"},
		"pipe among jars":  {pipeAmongJars, "0003 3303030 003"},
		"unreadable":       {unreadable, "2222 2223332 223"},
		"many jars":        {manyJars, "0000 0000000 000"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := application(t, test.input)
			var got []string
			for _, command := range commands {
				code, _ := confined(t, dir, "", command)
				got = append(got, strconv.Itoa(code))
			}
			if want := strings.ReplaceAll(test.exits, " ", ""); strings.Join(got, "") != want {
				t.Errorf("the exit codes are %s, want %s", strings.Join(got, ""), want)
			}
			if beside := must(os.ReadDir(filepath.Dir(dir))); len(beside) > 1 {
				t.Errorf("something was written outside the working folder: %v", beside)
			}
		})
	}
}

func TestFullStandardOutput(t *testing.T) {
	dir := application(t, jobWith())
	for _, command := range append([]string{"rules", "explain job.properties", "completion bash", "--version"}, commands...) {
		if code, output := confined(t, dir, "", command+" >/dev/full"); code != 2 || !strings.Contains(output, "no space left") {
			t.Errorf("%s: exit %d with %q", command, code, output)
		}
	}
}

// A limit on the size of files stands in for a full disk.
func TestFullDiskLosesNothing(t *testing.T) {
	dir := application(t, jobWith())
	contents := func() string {
		return string(must(exec.Command("find", dir, "-type", "f", "-exec", "cksum", "{}", "+").Output()))
	}
	for first, second := range map[string]string{
		"oozie lib/job.jar sample.WordCount -o app":                   "oozie lib/job.jar sample.WordCount -o app --force --action java",
		"snapshot --java 8 --platform-cp 'lib/*' -o cluster.snapshot": "snapshot --java 11 --platform-cp 'lib/*' -o cluster.snapshot",
		"check --write-ignores -- java -cp lib/job.jar app.Gone":      "check --write-ignores -- java -cp lib/job.jar app.Lost",
	} {
		for _, command := range []string{first, second} {
			before := contents()
			if code, output := confined(t, dir, "ulimit -f 0", command); code != 2 || !strings.Contains(output, "file too large") {
				t.Errorf("%s: exit %d with %q", command, code, output)
			}
			if after := contents(); after != before {
				t.Errorf("%s changed the files from\n%sto\n%s", command, before, after)
			}
			if code, output := confined(t, dir, "", first+" 2>&1"); command == first && code != 0 {
				t.Errorf("%s, with room: exit %d with %q", first, code, output)
			}
		}
	}
}

// Any verdict may be right for a jar that keeps changing, so this asks only for a clean end.
func TestJarRewrittenDuringTheScan(t *testing.T) {
	dir := application(t, jobWith())
	versions := [][]byte{pack(soundJob()), pack(assembled("public class First"), soundJob())}
	ctx, stop := context.WithCancel(t.Context())
	var rewriting sync.WaitGroup
	defer rewriting.Wait()
	defer stop()
	rewriting.Go(func() {
		for i := 0; ctx.Err() == nil; i++ {
			put(dir+"/lib/job.jar", versions[i%2])
			time.Sleep(2 * time.Millisecond)
		}
	})
	for _, command := range commands {
		confined(t, dir, "", command)
	}
}

func TestHDFSHangsUp(t *testing.T) {
	server := must(net.Listen("tcp", "127.0.0.1:0"))
	defer server.Close()
	go func() {
		for connection, err := server.Accept(); err == nil; connection, err = server.Accept() {
			_, _ = connection.Read(make([]byte, 1))
			connection.Close()
		}
	}()
	launch := fmt.Sprintf("check -- hadoop jar lib/job.jar sample.WordCount -libjars hdfs://%s/a.jar in out", server.Addr())
	if code, output := confined(t, application(t, jobWith()), "", launch); code != 3 || !strings.Contains(output, "[unreachable-file]") {
		t.Errorf("exit %d with %q", code, output)
	}
}

// application makes an Oozie application with the input in its lib folder, which any account may use.
func application(t *testing.T, input badInput) string {
	dir := filepath.Join(t.TempDir(), "wordcount")
	must(0, os.CopyFS(dir, os.DirFS("../../testdata/oozie")))
	must(0, os.Mkdir(dir+"/lib", 0o755))
	input(dir + "/lib")
	openUp(dir, 3, 0o777)
	return dir
}

// openUp sets the mode of a temporary folder and of those above it, so many in all.
func openUp(dir string, levels int, mode os.FileMode) {
	for ; levels > 0; levels, dir = levels-1, filepath.Dir(dir) {
		must(0, os.Chmod(dir, mode))
	}
}

// confined runs jarscan with 1 GiB of memory, few open files and no privilege, after a
// further line of shell. It fails the test on a crash, a hang, or output that could steer a terminal.
func confined(t *testing.T, dir, setUp, arguments string) (code int, output string) {
	t.Helper()
	program := must(exec.LookPath("jarscan"))
	openUp(filepath.Dir(program), 2, 0o755)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	script := fmt.Sprintf("ulimit -d 1048576; ulimit -n %d; %s\nexec \"$0\" %s", maxOpenFiles, setUp, arguments)
	cmd := exec.CommandContext(ctx, "sh", "-c", script, program)
	cmd.Dir, cmd.Env = dir, []string{"PATH="}
	if os.Getuid() == 0 {
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	text, err := cmd.CombinedOutput()
	code, output = cmd.ProcessState.ExitCode(), string(text)
	if code < 0 || code > 3 || strings.Contains(output, "goroutine ") || strings.ContainsAny(output, "\x1b\a\u009b") {
		t.Errorf("%s: %v, with %.300q", arguments, err, output)
	}
	return code, output
}
