//go:build unix

package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/resolvetest/cases"
)

// printAccuracy scores each judge on the same launches, drawn from each family of cases.
func printAccuracy(out io.Writer, judges []judge, size int, seed uint64) error {
	printHeader(out, "Launches", "Tool", "Failures flagged", "With the right subject", "Working launches flagged", "No answer")
	var drawn []string
	for _, family := range []string{"jvm-*", "real-*"} {
		all, err := plainLaunches(family)
		if err != nil {
			return err
		}
		launches := draw(all, size, seed)
		drawn = append(drawn, fmt.Sprintf("%d of the %d `%s` launches", len(launches), len(all), family))
		for _, j := range judges {
			s, err := j.score(launches)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			printRow(out, append([]string{"`" + family + "`", j.name}, s.cells()...)...)
		}
	}
	fmt.Fprintf(out, "\n%s, with seed %d.\n", strings.Join(drawn, " and "), seed)
	return nil
}

func (j judge) score(launches []plainLaunch) (score, error) {
	byJava := map[int][]plainLaunch{}
	for _, l := range launches {
		byJava[l.Java] = append(byJava[l.Java], l)
	}
	var s score
	for java, group := range byJava {
		answers, err := j.ask(java, group)
		if err != nil {
			return s, err
		}
		for i, l := range group {
			s.add(l.Launch, answers[i])
		}
	}
	return s, nil
}

// A score counts launches.
type score struct {
	failing, caught, named int
	working, accused       int
	unanswered             int
}

func (s *score) add(l cases.Launch, a answer) {
	count := func(tally *int, holds bool) {
		if holds {
			*tally++
		}
	}
	flagged := len(a.findings) > 0
	count(&s.failing, l.Fails)
	count(&s.caught, l.Fails && flagged)
	count(&s.named, l.Fails && flagged && l.Blames(a.subjects()...))
	count(&s.working, !l.Fails)
	count(&s.accused, !l.Fails && flagged)
	count(&s.unanswered, a.crashed)
}

func (s score) cells() []string {
	of := func(part, whole int) string { return fmt.Sprintf("%d of %d", part, whole) }
	return []string{of(s.caught, s.failing), of(s.named, s.failing), of(s.accused, s.working), strconv.Itoa(s.unanswered)}
}

var dottedName = regexp.MustCompile(`[\w$]+(\.[\w$]+)+`)

// subjects gives a tool the benefit of the doubt: a finding's whole text counts, and each name in it.
func (a answer) subjects() []string {
	return slices.Concat(a.findings, dottedName.FindAllString(strings.Join(a.findings, "\n"), -1))
}
