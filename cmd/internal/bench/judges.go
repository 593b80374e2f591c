//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A judge is a tool in one configuration. It is asked about launches of one Java release at a time.
type judge struct {
	name string
	ask  func(java int, launches []plainLaunch) ([]answer, error)
}

// An answer has a line for each finding, which names what is wrong.
type answer struct {
	findings []string
	crashed  bool
}

func judges(binary string) []judge {
	fromMain := func(l plainLaunch) (request, error) {
		_, mainOnly, err := l.start()
		return request{[]string{mainOnly}, l.classPath}, err
	}
	jobJarAlone := func(l plainLaunch) (request, error) {
		jobJar, _, err := l.start()
		return request{[]string{jobJar}, l.classPath}, err
	}
	allJars := func(l plainLaunch) (request, error) { return request{l.classPath, l.classPath}, nil }
	return []judge{
		{"jarscan", oneByOne(askJarscan(binary, "error"))},
		{"jarscan, with warnings", oneByOne(askJarscan(binary, "error", "warning"))},
		{"jdeps", oneByOne(askJdeps)},
		{"Linkage Checker", inOneJVM(linkageChecker.checking, fromMain)},
		{"JarHC, job jar", inOneJVM(jarHCChecking, jobJarAlone)},
		{"JarHC, all jars", inOneJVM(jarHCChecking, allJars)},
	}
}

func oneByOne(ask func(plainLaunch) (answer, error)) func(int, []plainLaunch) ([]answer, error) {
	return func(_ int, launches []plainLaunch) ([]answer, error) { return each(launches, ask) }
}

func each[T any](launches []plainLaunch, do func(plainLaunch) (T, error)) ([]T, error) {
	results := make([]T, len(launches))
	for i, l := range launches {
		var err error
		if results[i], err = do(l); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", l.Case, l.Label, err)
		}
	}
	return results, nil
}

func askJarscan(binary string, severities ...string) func(plainLaunch) (answer, error) {
	return func(l plainLaunch) (answer, error) {
		subjects, err := l.Subjects(binary, severities...)
		return answer{subjects, err != nil}, nil
	}
}

var missedByJdeps = regexp.MustCompile(`-> (\S+) +` + notFound)

// askJdeps lists every reference, because Java 8's jdeps has no --missing-deps.
func askJdeps(l plainLaunch) (answer, error) {
	_, mainOnly, err := l.start()
	if err != nil {
		return answer{}, err
	}
	args := []string{"-J-XX:TieredStopAtLevel=1", "-R", "-verbose:class", "-filter:none", "-cp", joinPath(l.classPath)}
	if l.Java > 8 {
		args = append(args, "--multi-release", strconv.Itoa(l.Java))
	}
	c, err := jdeps(l.Java, append(args, mainOnly)...)
	if err != nil {
		return answer{}, err
	}
	output, failed, err := remembered(c)
	got := answer{crashed: failed}
	for _, match := range missedByJdeps.FindAllStringSubmatch(output, -1) {
		got.findings = append(got.findings, match[1])
	}
	return got, err
}

func inOneJVM(peer func(int, ...request) (command, error), question func(plainLaunch) (request, error)) func(int, []plainLaunch) ([]answer, error) {
	return func(java int, launches []plainLaunch) ([]answer, error) {
		requests, err := each(launches, question)
		if err != nil {
			return nil, err
		}
		c, err := peer(java, requests...)
		if err != nil {
			return nil, err
		}
		output, _, err := remembered(c)
		return parseAnswers(output, len(requests)), err
	}
}

// parseAnswers reads what Requests.java writes. If the JVM died, the rest count as crashes.
func parseAnswers(output string, count int) []answer {
	var answers []answer
	var next answer
	for line := range strings.Lines(output) {
		switch line = strings.TrimSpace(line); line {
		case "":
		case "crashed":
			next.crashed = true
		case "end":
			answers, next = append(answers, next), answer{}
		default:
			next.findings = append(next.findings, line)
		}
	}
	return append(answers, slices.Repeat([]answer{{crashed: true}}, count-len(answers))...)
}

// remembered runs a peer, unless it has been given the same command before. Every path in a
// command names its content, so the answer cannot have changed.
func remembered(c command) (output string, failed bool, err error) {
	dir, err := cached("answer", c, func(dir string) error {
		out, err := c.process(context.Background(), "").Output()
		if exit := (*exec.ExitError)(nil); errors.As(err, &exit) && exit.Exited() {
			fmt.Fprintf(os.Stderr, "%s failed: %.300s\n", c.name, exit.Stderr)
			err = os.WriteFile(filepath.Join(dir, "stderr"), exit.Stderr, 0o644)
		}
		return errors.Join(err, os.WriteFile(filepath.Join(dir, "stdout"), out, 0o644))
	})
	if err != nil {
		return "", false, err
	}
	_, noStderr := os.Stat(filepath.Join(dir, "stderr"))
	out, err := os.ReadFile(filepath.Join(dir, "stdout"))
	return string(out), noStderr == nil, err
}
