package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/resolvetest/cases"
)

const (
	maxDropped = 6
	maxOlder   = 2

	noDependencies = "-*" // on a maven line
)

// A program is a launch that works with all the jars of a folder.
type program struct {
	name   string
	java   int
	launch string // as its case spells it
	folder string // the variable, with its dollar sign
	jars   []jar
	whole  outcome // of the run with all the jars
	run    runner
}

type jar struct {
	name    string
	classes map[string]bool
	loaded  bool // the launch loads a class from it
	isMain  bool // the command line names one of its classes
}

// A runner runs the launch with just these jars, or with the artifact first before all of them.
type runner func(first string, jars []jar) (outcome, error)

type outcome struct {
	exit   int // negative if the run was killed
	output string
}

// derive returns the lines that record the changed launches.
func (p *program) derive() ([]string, error) {
	var all []string
	for _, step := range []func() ([]string, error){p.withLeast, p.withoutEach, p.withOlder} {
		lines, err := step()
		if err != nil {
			return nil, err
		}
		all = append(all, lines...)
	}
	return all, nil
}

// withLeast leaves out every jar from which no class is loaded, unless the launch needs its resources.
func (p *program) withLeast() ([]string, error) {
	unloaded := slices.DeleteFunc(slices.Clone(p.jars), func(j jar) bool { return j.loaded })
	least, err := p.shed(p.jars, unloaded)
	if err != nil || len(least) == len(p.jars) {
		return nil, err
	}
	return []string{p.line("pass", pathOf(p.folder, least))}, nil
}

// shed takes from jars as many of the spare ones as the launch can do without, halving them when it cannot.
func (p *program) shed(jars, spare []jar) ([]jar, error) {
	if len(spare) == 0 {
		return jars, nil
	}
	rest := without(jars, spare...)
	got, err := p.run("", rest)
	switch {
	case err != nil || p.works(got):
		return rest, err
	case len(spare) == 1:
		return jars, nil
	}
	half := len(spare) / 2
	if jars, err = p.shed(jars, spare[:half]); err != nil {
		return nil, err
	}
	return p.shed(jars, spare[half:])
}

// withoutEach takes one loaded jar at a time from the whole class path.
func (p *program) withoutEach() ([]string, error) {
	var lines []string
	needed := map[string]bool{}
	for _, gone := range p.pick(maxDropped, func(j jar) bool { return !j.isMain }) {
		rest := without(p.jars, gone)
		got, err := p.run("", rest)
		switch {
		case err != nil:
			return nil, err
		case p.works(got):
			lines = append(lines, p.line("pass", pathOf(p.folder, rest)))
		case got.exit > 0 && slices.ContainsFunc(cases.MissedClasses(got.output), func(class string) bool { return gone.classes[class] }):
			needed[gone.name] = true
		}
	}
	if len(needed) == 0 {
		return lines, nil
	}
	fields := []string{p.folder}
	for _, j := range p.jars {
		if needed[j.name] {
			fields = append(fields, j.name)
		} else {
			fields = append(fields, "+"+j.name)
		}
	}
	return append(lines, p.line("needs", "{}", fields...)), nil
}

// withOlder puts an old release of one loaded library at a time before the whole class path.
func (p *program) withOlder() ([]string, error) {
	var lines []string
	for i, j := range p.pick(maxOlder, func(j jar) bool { return olderThan(j.name) != nil }) {
		old := olderThan(j.name)
		got, err := p.run(old.coordinates, p.jars)
		if err != nil {
			return nil, err
		}
		variable := fmt.Sprint("OLD", i+1)
		fetch := fmt.Sprint("maven ", variable, " ", old.coordinates, " ", noDependencies)
		path := cases.JoinPath("$"+variable+"/*", p.folder+"/*")
		if throwable, message := p.linkageError(got); p.works(got) {
			lines = append(lines, fetch, p.line("pass", path))
		} else if got.exit > 0 && throwable != "" {
			lines = append(lines, fetch, p.line("fail", path, throwable, subject(old.pkg, message)))
		}
	}
	return lines, nil
}

// pick takes up to n of the loaded jars that suit, in an order that only the names decide.
func (p *program) pick(n int, suits func(jar) bool) []jar {
	rank := func(j jar) []byte {
		sum := sha256.Sum256([]byte(p.name + " " + j.name))
		return sum[:]
	}
	picked := slices.DeleteFunc(slices.Clone(p.jars), func(j jar) bool { return !j.loaded || !suits(j) })
	slices.SortFunc(picked, func(a, b jar) int { return bytes.Compare(rank(a), rank(b)) })
	return picked[:min(n, len(picked))]
}

func (p *program) line(verb, path string, fields ...string) string {
	launch := strings.ReplaceAll(p.launch, p.folder+"/*", path)
	return strings.Join(slices.Concat([]string{verb, fmt.Sprint(p.java)}, fields, []string{"::", launch}), " ")
}

// works is false for a run that exits with 0 after it has printed a linkage error: it may have lost its work.
func (p *program) works(got outcome) bool {
	throwable, _ := p.linkageError(got)
	return got.exit == 0 && throwable == ""
}

var (
	linkageLine = regexp.MustCompile(`java\.lang\.((?:NoClassDefFound|NoSuchMethod|NoSuchField|AbstractMethod|IllegalAccess|` +
		`IncompatibleClassChange|Instantiation|Verify)Error|ClassNotFoundException)(?:: (.*))?`)
	returnType  = regexp.MustCompile(`^'\S+ `)
	classPrefix = regexp.MustCompile(`\b([a-z]\w*(?:\.[a-z]\w*)+)\.[A-Z]`)
)

// linkageError returns the last linkage error that this run printed and the whole one did not.
// A ClassNotFoundException counts only where there is no error, of which it would be the cause.
func (p *program) linkageError(got outcome) (throwable, message string) {
	for _, match := range linkageLine.FindAllStringSubmatch(got.output, -1) {
		isEcho := strings.HasPrefix(match[2], "Could not initialize") && throwable != ""
		isCause := strings.HasSuffix(match[1], "Exception") && strings.HasSuffix(throwable, "Error")
		if !isEcho && !isCause && !strings.Contains(p.whole.output, match[0]) {
			throwable, message = match[1], match[2]
		}
	}
	return throwable, message
}

// subject is the replaced library's package, and also that of the class in the message if it lies elsewhere.
func subject(library, message string) string {
	message = strings.ReplaceAll(returnType.ReplaceAllString(message, ""), "/", ".")
	match := classPrefix.FindStringSubmatch(message)
	if match == nil || strings.HasPrefix(match[1], library) || strings.HasPrefix(match[1], "java.") {
		return library
	}
	return library + "|" + match[1]
}

func without(jars []jar, gone ...jar) []jar {
	return slices.DeleteFunc(slices.Clone(jars), func(j jar) bool {
		return slices.ContainsFunc(gone, func(g jar) bool { return g.name == j.name })
	})
}

func pathOf(folder string, jars []jar) string {
	var paths []string
	for _, j := range jars {
		paths = append(paths, folder+"/"+j.name)
	}
	return cases.JoinPath(paths...)
}
