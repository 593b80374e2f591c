//go:build unix

package main

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func shell(name, script string) command {
	return command{name: name, args: []string{"sh", "-c", script}}
}

func TestOnlyTheMeantWorkIsMeasured(t *testing.T) {
	commands := []command{
		shell("ours", "echo a.B a.C"),
		shell("another order", "echo a.C a.B a.C"),
		shell("expected exit", "echo a.B a.C; exit 1").expecting(1, "a.B"),
		shell("wrong exit", "echo a.B a.C; exit 1"),
		shell("wrong text", "echo a.B a.C").expecting(0, "found"),
		shell("wrong answer", "echo a.B"),
		{name: "absent", args: []string{"no-such-program"}},
	}
	c, err := meter{runs: 2, limit: time.Hour}.compare(benchmark{
		prepare: func() ([]command, error) { return commands, nil },
		answer:  regexp.MustCompile(`a\.\w`),
	})
	if err != nil {
		t.Fatal(err)
	}
	var failed []string
	for _, peer := range c.peers {
		if peer.failure != nil {
			failed = append(failed, peer.name)
		}
	}
	if diff := cmp.Diff([]string{"wrong exit", "wrong text", "wrong answer", "absent"}, failed); diff != "" {
		t.Error(diff)
	}
	if len(c.own.runs) != 3 {
		t.Errorf("got %d runs, want one to warm up and two more", len(c.own.runs))
	}
}

func TestRunsOfAnEntrant(t *testing.T) {
	for name, test := range map[string]struct {
		runs    []usage
		figures string
		again   bool
	}{
		"the first only warms up": {[]usage{{4, 90, false}, {1, 30, false}, {3, 10, false}, {1.5, 20, false}}, "1.5 s, 20 MiB", true},
		"an even number":          {[]usage{{1, 1, false}, {1, 10, false}, {2, 20, false}}, "1.5 s, 15 MiB", true},
		"a slow one runs once":    {[]usage{{30, 900, false}}, "30 s, 900 MiB", false},
		"stopped at the limit":    {[]usage{{1, 1, false}, {2, 900, true}}, "> 2 s, > 900 MiB", false},
	} {
		e := entrant{runs: test.runs}
		if e.figures() != test.figures || e.runsAgain() != test.again {
			t.Errorf("%s: got %q and %v, want %q and %v", name, e.figures(), e.runsAgain(), test.figures, test.again)
		}
	}
}

func TestComparisonIsWithTheFastestPeerThatWorked(t *testing.T) {
	ran := func(name string, u usage) entrant { return entrant{command: command{name: name}, runs: []usage{u}} }
	var (
		own     = ran("jarscan", usage{1, 100, false})
		fast    = ran("fast", usage{10, 400, false})
		lean    = ran("lean", usage{20, 50, false})
		stopped = ran("slow", usage{50, 1000, true})
		broken  = entrant{command: command{name: "broken"}, runs: []usage{{0.1, 1, false}}, failure: errors.New("exit 2")}
	)
	for _, test := range []struct {
		target target
		own    entrant
		peers  []entrant
		want   string
	}{
		{target{timeRatio: 0.1, memoryRatio: 0.25}, own, []entrant{lean, broken, fast}, "lean: 20 s, 50 MiB<br>broken: failed<br>fast: 10 s, 400 MiB|0.1|0.25|time 0.1, memory 0.25|Yes"},
		{target{timeRatio: 0.09}, own, []entrant{fast}, "|time 0.09|**No**"},
		{target{memoryRatio: 0.2}, own, []entrant{fast}, "|memory 0.2|**No**"},
		{target{seconds: 0.5}, own, []entrant{fast}, "|0.5 s|**No**"},
		{target{mebibytes: 99}, own, []entrant{fast}, "|99 MiB|**No**"},
		{target{timeRatio: 0.1}, own, []entrant{stopped}, "|< 0.02|< 0.1|time 0.1|Yes"},
		{target{timeRatio: 0.1}, own, []entrant{broken}, "|||time 0.1|**No**"},
		{target{timeRatio: 12}, stopped, []entrant{fast}, "|||time 12|**No**"},
		{target{timeRatio: 12}, broken, []entrant{fast}, "|||time 12|**No**"},
	} {
		c := comparison{benchmark{target: test.target}, test.own, test.peers}
		if got := strings.Join(c.cells(), "|"); !strings.HasSuffix(got, test.want) {
			t.Errorf("got %s, want it to end in %s", got, test.want)
		}
	}
}

func TestChoose(t *testing.T) {
	all := []benchmark{{name: "find"}, {name: "find-miss"}, {name: "audit"}}
	for globs, want := range map[string]int{"": 3, "find": 1, "find*": 2, "audit *-miss": 2, "find nothing": 0, "[": 0} {
		if got, err := choose(all, strings.Fields(globs)); len(got) != want || (err != nil) != (want == 0) {
			t.Errorf("%q chose %d, with error %v; want %d", globs, len(got), err, want)
		}
	}
}
