package main

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/resolvetest/cases"
)

// fake is a program that gives the listed outcome without that jar, or with that artifact first.
func fake(jars []jar, outcomes map[string]outcome) *program {
	run := func(first string, given []jar) (outcome, error) {
		for _, gone := range without(jars, given...) {
			if got, listed := outcomes[gone.name]; listed {
				return got, nil
			}
		}
		return outcomes[first], nil
	}
	return &program{name: "demo", java: 17, launch: "java -cp $L/* Main", folder: "$L", jars: jars, run: run}
}

func wantLines(t *testing.T, step func() ([]string, error), want ...string) {
	t.Helper()
	got, err := step()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestLeastKeepsResources(t *testing.T) {
	jars := []jar{{name: "a"}, {name: "code", loaded: true}, {name: "data"}, {name: "z"}}
	wantLines(t, fake(jars, map[string]outcome{"data": {exit: 1}}).withLeast, "pass 17 :: java -cp $L/code:$L/data Main")
	wantLines(t, fake(jars[1:2], nil).withLeast)
}

func TestWithoutEach(t *testing.T) {
	const missed = "java.lang.NoClassDefFoundError: x/Y"
	holds := map[string]bool{"x.Y": true}
	p := fake([]jar{
		{name: "main", loaded: true, isMain: true, classes: holds},
		{name: "needed", loaded: true, classes: holds},
		{name: "optional", loaded: true},
		{name: "other", loaded: true},
		{name: "hangs", loaded: true, classes: holds},
		{name: "limps", loaded: true, classes: holds},
	}, map[string]outcome{"main": {1, missed}, "needed": {1, missed}, "other": {1, missed}, "hangs": {-1, missed}, "limps": {0, missed}})
	wantLines(t, p.withoutEach,
		"pass 17 :: java -cp $L/main:$L/needed:$L/other:$L/hangs:$L/limps Main",
		"needs 17 $L +main needed +optional +other +hangs +limps :: java -cp {} Main")
}

func TestPickIsBoundedAndIgnoresOrder(t *testing.T) {
	var p program
	for i := range 20 {
		p.jars = append(p.jars, jar{name: fmt.Sprint(i), loaded: i%2 == 0})
	}
	every := func(jar) bool { return true }
	first := p.pick(maxDropped, every)
	slices.Reverse(p.jars)
	if second := p.pick(maxDropped, every); len(first) != maxDropped || pathOf("", first) != pathOf("", second) {
		t.Errorf("picked %v, then %v", first, second)
	}
}

func TestWithOlder(t *testing.T) {
	const guava = "com.google.guava:guava:14.0.1"
	for output, fields := range map[string]string{
		"java.lang.NoSuchMethodError: 'a.b.C com.google.common.X.y(d.e.F)'":                         "NoSuchMethodError com.google.common",
		"java.lang.NoSuchFieldError: UTF_8\njava.lang.NoClassDefFoundError: Could not initialize X": "NoSuchFieldError com.google.common",
		"java.lang.NoClassDefFoundError: a/b/C\nCaused by: java.lang.ClassNotFoundException: a.b.C": "NoClassDefFoundError com.google.common|a.b",
		"java.lang.IllegalStateException":                                                           "",
	} {
		var want []string
		if fields != "" {
			want = []string{"maven OLD1 " + guava + " -*", "fail 17 " + fields + " :: java -cp $OLD1/*:$L/* Main"}
		}
		wantLines(t, fake([]jar{{name: "guava-33.0-jre.jar", loaded: true}}, map[string]outcome{guava: {1, output}}).withOlder, want...)
	}
	wantLines(t, fake([]jar{{name: "guava-33.0-jre.jar", loaded: true}}, nil).withOlder,
		"maven OLD1 "+guava+" -*", "pass 17 :: java -cp $OLD1/*:$L/* Main")
}

func TestOlderThan(t *testing.T) {
	for file, want := range map[string]bool{
		"asm-9.7.jar": true, "asm-10.0.jar": true, "asm-5.0.4.jar": false, "asm-3.3.jar": false, "asm-tree-9.7.jar": false, "x-1.jar": false,
	} {
		if got := olderThan(file) != nil; got != want {
			t.Errorf("%s has an older release: %v, want %v", file, got, want)
		}
	}
}

func TestParseLoadLog(t *testing.T) {
	got := parseLoadLog(`[Loaded java.lang.Object from /jdk/jre/lib/rt.jar]
[Loaded sun.X from file:/jdk/jre/lib/ext/x.jar]
[Loaded a.B$C from file:/my%20lib/a.jar]
[0.1s][info][class,load] java.util.List source: shared objects file
text[0.2s][info][class,load] d.E source: file:/lib/d.jar`)
	if diff := cmp.Diff(map[string][]string{"/my lib/a.jar": {"a.B$C"}, "/lib/d.jar": {"d.E"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSeedOf(t *testing.T) {
	got := string(seedOf([]string{"g:a:1"}, 8, []string{"java", "-cp", "$LIB/*", "Main", "two words"}))
	if want := "maven LIB g:a:1\npass 8 :: java -cp $LIB/* Main 'two words'\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFigures(t *testing.T) {
	r := compareLoads([]string{"a.X", "b.X", "b.Y", "c.X", "c.X"}, []string{"java.lang.Object", "c.X"})
	grades := tally{failing: []cases.Grade{cases.Caught, cases.Silent}, working: []cases.Grade{cases.Passed, noAnswer}, warnings: 3}
	want := ` 25%  1 of 4
     2  b
2 failing: 1 error (50%), 0 warned (0%), 0 stopped (0%), 1 silent (50%)
2 working: 1 pass (50%), 0 incomplete (0%), 0 false error (0%), 1 no answer (50%); 1.5 warnings each`
	if diff := cmp.Diff(want, fmt.Sprintf("%v\n%s%v", r, r.worstPackages(1), grades)); diff != "" {
		t.Error(diff)
	}
}

func TestWithLinesKeepsTheFiles(t *testing.T) {
	got := string(withLines([]byte("jar a\n-- f --\nthe file's text\n"), []string{"pass 8 :: java A"}))
	if want := "jar a\npass 8 :: java A\n-- f --\nthe file's text\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
