//go:build unix

package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/resolvetest/cases"
)

func TestScore(t *testing.T) {
	missingMethod := cases.Launch{Fails: true, Subject: "lib.Box.size|lib.Crate"}
	missingJar := cases.Launch{Fails: true, Subject: sample(t, "lib/text.jar")}
	found := func(findings ...string) answer { return answer{findings: findings} }
	for name, test := range map[string]struct {
		launch cases.Launch
		answer answer
		want   score
	}{
		"the member":         {missingMethod, found("a.B", "Method not found: int lib.Box.size()"), score{failing: 1, caught: 1, named: 1}},
		"only its class":     {missingMethod, found("lib.Box"), score{failing: 1, caught: 1}},
		"a class of the jar": {missingJar, found("Class not found: text.Words (package not found)"), score{failing: 1, caught: 1, named: 1}},
		"another class":      {missingJar, found("text.Other"), score{failing: 1, caught: 1}},
		"missed":             {missingMethod, found(), score{failing: 1}},
		"crashed":            {missingMethod, answer{crashed: true}, score{failing: 1, unanswered: 1}},
		"false alarm":        {cases.Launch{}, found("a.B"), score{working: 1, accused: 1}},
		"passed":             {cases.Launch{}, found(), score{working: 1}},
	} {
		var got score
		if got.add(test.launch, test.answer); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestParseAnswers(t *testing.T) {
	got := parseAnswers("a.B\na.C\nend\n\nend\ncrashed\nend\ncut sho", 4)
	want := []answer{{findings: []string{"a.B", "a.C"}}, {}, {crashed: true}, {crashed: true}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPlainLaunches(t *testing.T) {
	for line, jars := range map[string]int{
		"java -cp job.jar:lib/* a.Main x":  2,
		"java -cp job.jar:gone.jar a.Main": 1,
		"java -cp job.jar:lib a.Main":      0,
		"java -cp job.jar -ea a.Main":      0,
		"java -jar job.jar x":              0,
		"hadoop jar job.jar a.Main":        0,
	} {
		l, plain := asPlain(cases.Launch{Dir: sample(t, ""), Command: strings.Fields(line)})
		if plain != (jars > 0) || plain && (len(l.classPath) != jars || l.mainClass != "a.Main") {
			t.Errorf("%s: got %v, with %q and %s", line, plain, l.classPath, l.mainClass)
		}
	}
}

func TestDraw(t *testing.T) {
	items := strings.Split("abcdefghijklmnopqrstuvwxyz", "")
	drawn := draw(items, 10, 1)
	if distinct := slices.Compact(slices.Sorted(slices.Values(drawn))); len(distinct) != 10 {
		t.Errorf("drew %q, want 10 different items", drawn)
	}
	if !slices.Equal(drawn, draw(items, 10, 1)) || slices.Equal(drawn, draw(items, 10, 2)) {
		t.Error("the seed alone should decide the draw")
	}
	if !slices.Equal(draw(items, 0, 1), items) || !slices.Equal(draw(items, 99, 1), items) {
		t.Error("a size of 0, or of more than there are, should take all")
	}
}
