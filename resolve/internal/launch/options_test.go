package launch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
)

// Whether real JVMs start is recorded in testdata/jvm-options.txt. This covers what they cannot show.
func TestOptionFindings(t *testing.T) {
	for _, test := range []struct {
		release       int
		options, want string
	}{
		{17, "-Xmx1gb", "error -Xmx: 1gb is not a whole number, with no unit but k, m, g or t"},
		{17, "-Xmxm", "error -Xmx: the number before m is missing"},
		{8, "-XX:MaxTenuringThreshold=31", "error -XX:MaxTenuringThreshold: 31 is not between 0 and 15"},
		{17, "-Xms2g -Xmx4g -Xmx1g", "error -Xms: -Xms2g is more than -Xmx1g"},
		{17, "'-Xmx1g -Dpassword=secret'", "error -Xmx: its value is not a whole number, with no unit but k, m, g or t"},
		{17, "-Xms2g -Xmx1g -Xmx${HEAP}m", "warning -Xmx: it holds a variable, which the JVM does not expand"},
		{17, "$OPTIONS", "warning $OPTIONS: it holds a variable, which the JVM does not expand"},
		{17, "-XX:+UseWisp2", "warning -XX:+UseWisp2: OpenJDK has no such flag, though another build may"},
		{8, "-Xshareclasses", "warning -Xshareclasses: OpenJDK has no such option, though another JVM may"},
		{8, "-XX:+UseShenandoahGC", "warning -XX:+UseShenandoahGC: only some vendors' builds of Java 8 have it"},
		{11, "-XX:-UseG1GC", "warning -XX:-UseG1GC: it turns off the default collector of all but small machines"},
		{17, "-cp a.jar", "warning -cp: it is the launcher's own, and may change the class path"},
		{17, "-Xmx2m", "warning -Xmx: -Xmx2m is too small, which stops the default collector of all but small machines"},
		{8, "-XX:ParallelGCThreads=0", "warning -XX:ParallelGCThreads: -XX:ParallelGCThreads=0 is too small, which stops the default collector of all but small machines"},
		{17, "-XX:MaxHeapFreeRatio=30", "error -XX:MaxHeapFreeRatio: -XX:MinHeapFreeRatio=40 (the default) is more than -XX:MaxHeapFreeRatio=30"},
		{17, "-XX:MaxHeapFreeRatio=30 -XX:MinHeapFreeRatio=$LEAST", "warning -XX:MinHeapFreeRatio: it holds a variable, which the JVM does not expand"},
		{17, "-Xlog:nosuch", "error -Xlog: nosuch is not a log tag of Java 17"},
		{19, "-Xlog:nosuch", "warning -Xlog: nosuch is not a log tag of Java 19"},
		{17, "-Xlog:gc:${LOGS:-/tmp}/gc.log -Xlog:gc:<LOG_DIR>/gc.log", ""},
		{8, "-Xloggc:<LOG_DIR>/@taskid@.gc", ""},
		{17, "'-Xlog:gc -Dpassword=secret'", "error -Xlog: its value is not a list of log tags"},
		{11, "-agentlib:hprof=cpu=samples", "warning -agentlib:hprof: the JDK has had no hprof library since Java 9"},
		{8, "-agentlib:jdwp=transport=dt_socket,server=y,address=*:5005", "warning -agentlib:jdwp: * for every interface came with Java 9"},
		{17, "-agentlib:jdwp=transport=dt_socket,server=y,address=*:5005", ""},
		{14, "-XX:+UseConcMarkSweepGC -XX:+UseG1GC", ""},
		{15, "-XX:+UseZGC", ""},
		{19, "-XX:CMSWaitDuration=1", "error -XX:CMSWaitDuration: it was dropped after Java 11"},
	} {
		api, err := jdk.Open(test.release)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range ReadOptions(api, SplitOptions(test.options)).Drafts {
			got = append(got, fmt.Sprintf("%s %s: %s", f.Severity(), f.Subject, f.Finding().Cause))
		}
		if strings.Join(got, "\n") != test.want {
			t.Errorf("Java %d with %s: got %q, want %q", test.release, test.options, got, test.want)
		}
	}
}

func TestCheckFiles(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "file"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		release       int
		options, want string
	}{
		{17, "-Xlog:gc:file=gc.log -Xloggc:./gc.log -Xlog:gc:%p/gc.log -Xshare:on -XX:SharedArchiveFile=file", ""},
		{17, "-Xlog:gc*:file=logs/gc.log:time", "error -Xlog"},
		{17, "-Xlog:gc:file/gc.log", "error -Xlog"},
		{17, "-Xloggc:.", "error -Xloggc"},
		{17, "-Xloggc:logs/gc.log", "error -Xloggc"},
		{17, "-Xloggc:logs/gc.log -Xloggc:gc.log", ""},
		{8, "-Xloggc:logs/gc.log", ""},
		{17, "-Xshare:on -XX:SharedArchiveFile=app.jsa", "error -Xshare:on"},
		{17, "-Xshare:auto -XX:SharedArchiveFile=app.jsa", ""},
		{17, "-agentpath:lib/agent.so=a=b", "warning -agentpath"},
		{17, "-agentpath:./file=a=b -agentpath:agent.so", ""},
	} {
		api, err := jdk.Open(test.release)
		if err != nil {
			t.Fatal(err)
		}
		options := ReadOptions(api, SplitOptions(test.options))
		options.CheckFiles(func(name string) string { return filepath.Join(dir, name) })
		var got []string
		for _, d := range options.Drafts {
			got = append(got, fmt.Sprintf("%s %s", d.Severity(), d.Subject))
		}
		if strings.Join(got, "\n") != test.want {
			t.Errorf("Java %d with %s: got %q, want %q", test.release, test.options, got, test.want)
		}
	}
}

func FuzzReadOptions(f *testing.F) {
	f.Add(`-Xlog:gc*=info,safepoint:file="a:b":time:filecount=2,filesize=1m -Xloggc:gc-%p.log`)
	f.Add("-agentlib:jdwp=transport=dt_socket,server=y,address=host:1 -Xrunjdwp:help -agentpath:a=b")
	f.Add("-XX:+IgnoreUnrecognizedVMOptions --add-opens a/b=c --finalization=x -XX:MaxHeapFreeRatio=1 -Xss1m")
	f.Fuzz(func(t *testing.T, text string) {
		for _, release := range []int{8, 19, 25} {
			api, err := jdk.Open(release)
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range ReadOptions(api, SplitOptions(text)).Drafts {
				if d.Detail == "" || len(d.Fixes) == 0 {
					t.Errorf("Java %d: the draft for %s lacks a cause or a fix", release, d.Subject)
				}
			}
		}
	})
}
