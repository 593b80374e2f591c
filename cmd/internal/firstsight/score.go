package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/resolvetest/cases"
)

// noAnswer is the grade of a check that gave no report.
const noAnswer cases.Grade = "no answer"

// score prints each miss, the reach in each case, and the totals.
func score(out io.Writer, dir string, globs []string, packages int) error {
	all, err := cases.Load(dir, globs...)
	if err != nil {
		return err
	}
	var grades tally
	var total reach
	var table strings.Builder
	for _, c := range all {
		launches, err := cases.Prepare([]*cases.Case{c})
		if err != nil {
			return err
		}
		for _, l := range launches {
			if err := grades.check(out, l); err != nil {
				return err
			}
		}
		// The first such launch of a recorded case is that of its seed.
		at := slices.IndexFunc(launches, func(l cases.Launch) bool { return !l.Fails && l.Command[0] == "java" })
		if at < 0 {
			continue
		}
		own, err := reachOf(launches[at])
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		fmt.Fprintf(&table, "%-28s %v\n", c.Name, own)
		total.loaded += own.loaded
		total.unreached = append(total.unreached, own.unreached...)
	}
	fmt.Fprintf(out, "\nLoaded classes that the analysis reached:\n%s%-28s %v\n", &table, "all", total)
	fmt.Fprintf(out, "\nPackages with most unreached classes:\n%s\n%v\n", total.worstPackages(packages), grades)
	return nil
}

// A tally counts grades.
type tally struct {
	failing, working []cases.Grade
	warnings         int // of the working launches
}

// check grades one launch, and prints it if it is a miss.
func (t *tally) check(out io.Writer, l cases.Launch) error {
	options, err := l.Options()
	if err != nil {
		return err
	}
	report, err := cases.InProcess(options)
	grade, said := noAnswer, fmt.Sprint(err)
	if err == nil {
		grade, said = l.Grade(report), cases.Describe(report)
	}
	t.add(l.Fails, grade, report)
	if grade != cases.Caught && grade != cases.Passed {
		fmt.Fprintf(out, "%s: %s\n    %s: %s\n", l.Case, abridge(l.Label), grade, said)
	}
	return nil
}

func (t *tally) add(fails bool, grade cases.Grade, report *finding.Report) {
	if fails {
		t.failing = append(t.failing, grade)
		return
	}
	t.working = append(t.working, grade)
	if report == nil {
		return
	}
	for _, f := range report.Findings {
		if f.Severity == finding.Warning {
			t.warnings++
		}
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d failing: %s\n%d working: %s; %.1f warnings each",
		len(t.failing), counts(t.failing, cases.Caught, cases.Warned, cases.Stopped, cases.Silent),
		len(t.working), counts(t.working, cases.Passed, cases.Incomplete, cases.FalseError),
		float64(t.warnings)/float64(max(len(t.working), 1)))
}

func counts(grades []cases.Grade, kinds ...cases.Grade) string {
	count := map[cases.Grade]int{}
	for _, grade := range grades {
		count[grade]++
	}
	if count[noAnswer] > 0 {
		kinds = append(kinds, noAnswer)
	}
	var parts []string
	for _, kind := range kinds {
		parts = append(parts, fmt.Sprintf("%d %s (%s)", count[kind], kind, percent(count[kind], len(grades))))
	}
	return strings.Join(parts, ", ")
}

// abridge keeps both ends of a label, since the jar that is left out comes last.
func abridge(label string) string {
	const kept = 110
	if len(label) <= 2*kept {
		return label
	}
	return label[:kept] + " ... " + label[len(label)-kept:]
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(max(whole, 1)))
}

// reach compares the classes that the analysis loads with those that the JVM took from jars.
type reach struct {
	loaded    int
	unreached []string
}

func reachOf(l cases.Launch) (reach, error) {
	byJar, err := loadedClasses(l)
	if err != nil {
		return reach{}, err
	}
	options, err := l.Options()
	if err != nil {
		return reach{}, err
	}
	target, err := preflight.Open(options)
	if err != nil {
		return reach{}, err
	}
	defer target.Close()
	return compareLoads(slices.Concat(slices.Collect(maps.Values(byJar))...), target.LoadedClasses()), nil
}

func compareLoads(loaded, analysed []string) reach {
	loaded = slices.Compact(slices.Sorted(slices.Values(loaded)))
	analysed = slices.Sorted(slices.Values(analysed))
	r := reach{loaded: len(loaded)}
	for _, class := range loaded {
		if _, found := slices.BinarySearch(analysed, class); !found {
			r.unreached = append(r.unreached, class)
		}
	}
	return r
}

func (r reach) String() string {
	reached := r.loaded - len(r.unreached)
	return fmt.Sprintf("%4s  %d of %d", percent(reached, r.loaded), reached, r.loaded)
}

// worstPackages lists the n packages with most unreached classes, one on each line.
func (r reach) worstPackages(n int) string {
	count := map[string]int{}
	for _, class := range r.unreached {
		count[class[:max(strings.LastIndex(class, "."), 0)]]++
	}
	packages := slices.SortedFunc(maps.Keys(count), func(a, b string) int {
		return cmp.Or(count[b]-count[a], strings.Compare(a, b))
	})
	var lines strings.Builder
	for _, pkg := range packages[:max(min(n, len(packages)), 0)] {
		fmt.Fprintf(&lines, "%6d  %s\n", count[pkg], cmp.Or(pkg, "(no package)"))
	}
	return lines.String()
}
