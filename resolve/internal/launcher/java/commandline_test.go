package java

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/request"
)

func read(t *testing.T, release int, command string) (*commandLine, error) {
	t.Helper()
	api, err := jdk.Open(release)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "args"), []byte("-cp in-file @args"), 0o644); err != nil {
		t.Fatal(err)
	}
	r, err := request.New(request.Options{Command: strings.Split(command, " "), Environ: []string{}, Dir: dir})
	if err != nil {
		return nil, err
	}
	return readCommandLine(r, api)
}

func TestCommandLine(t *testing.T) {
	for command, want := range map[string]string{
		"java a/Main x -cp y":                  `["."] [] a.Main [x -cp y]`,
		"CLASSPATH=e java -cp a::b -Dk=v Main": `["a" "" "b"] [-Dk=v] Main []`,
		"JAVA_TOOL_OPTIONS=-Da _JAVA_OPTIONS=-Dd JDK_JAVA_OPTIONS=-Db java -Dc Main": `["."] [-Da -Db -Dc -Dd] Main []`,
		"java --add-opens m/p=t -p mods Main":                                        `["."] [--add-opens=m/p=t --module-path=mods] Main []`,
		"java @args @args":                                                           `["in-file"] [] @args [@args]`,
		"java -cp @@x Main":                                                          `["@x"] [] Main []`,
		"java --disable-@files @args":                                                `["."] [] @args []`,
		"java -cp ftp://me:pw@host/a Main":                                           `["ftp" "//host/a"] [] Main []`,
	} {
		line, err := read(t, 17, command)
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		if got := fmt.Sprintf("%q %s %s %s", line.classPath, line.options, line.program, line.arguments); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestCommandThatRunsNothing(t *testing.T) {
	for _, command := range []string{"java", "java -version Main", "java -cp a.jar", "java -jar"} {
		if _, err := read(t, 17, command); err == nil {
			t.Errorf("%s is accepted", command)
		}
	}
}

// FuzzCommandLine reads its text as an argument file, as a variable of options and as a command.
func FuzzCommandLine(f *testing.F) {
	f.Add("-cp @args --add-exports a/b=c -XX:+X -javaagent: -jar x")
	f.Add("-cp \"a\\\n b\" # c\n'd")
	f.Add("-cp a.jar\r\nMain")
	f.Fuzz(func(t *testing.T, words string) {
		fromFile, fromVariable := splitArgumentFile(words), launch.SplitOptions(words)
		if !strings.ContainsAny(words, `#"'`) && !slices.Equal(fromFile, fromVariable) {
			t.Errorf("plain words split as %q and as %q", fromFile, fromVariable)
		}
		if strings.Contains(words, "@/") || strings.Contains(words, "..") {
			t.Skip("it could name a file outside the test's folder")
		}
		line, err := read(t, 17, "java "+words)
		if err != nil {
			return
		}
		if line.program == "" && len(line.drafts) == 0 {
			t.Error("nothing to run, and nothing to report")
		}
		api, _ := jdk.Open(17)
		launch.ReadOptions(api, line.options)
	})
}
