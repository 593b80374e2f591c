package main

import (
	"cmp"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"

	"jarscan/resolve/resolvetest/artifacts"
)

// A jvm is a real launcher, and the flags that it lists.
type jvm struct {
	launcher string
	flags    map[string]flag
}

type flag struct{ kind, access, bounds string }

var (
	flagLine  = regexp.MustCompile(`(?m)^ *(\w+) (\w+) +:?= .*$`)
	rangeLine = regexp.MustCompile(`(?m)^ *\w+ (\w+) +\[ *(\S+) +\.\.\. +(\S+) *\]`)
	lock      = regexp.MustCompile(`experimental|diagnostic`)

	kinds = map[string]string{
		"bool": "bool", "double": "double", "ccstr": "string", "ccstrlist": "string", "int": "signed", "intx": "signed",
		"uint": "unsigned", "uintx": "unsigned", "uint64_t": "unsigned", "size_t": "unsigned",
	}
)

func openJVM(release int) (*jvm, error) {
	launcher, err := artifacts.JDKTool(release, "java")
	if err != nil {
		return nil, err
	}
	j := &jvm{launcher: launcher, flags: map[string]flag{}}
	// Java 8 has no ranges to print.
	listing, err := j.run("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+PrintFlagsRanges")
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", launcher, err, listing)
	}
	bounds := map[string]string{}
	for _, match := range rangeLine.FindAllStringSubmatch(listing, -1) {
		// Wider ranges are those of the type, or depend on the machine.
		if most, err := strconv.ParseFloat(match[3], 64); err == nil && most < math.MaxInt32 {
			bounds[match[1]] = match[2] + " " + match[3]
		}
	}
	if listing, err = j.run("-XX:+PrintFlagsFinal"); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", launcher, err, listing)
	}
	for _, match := range flagLine.FindAllStringSubmatch(listing, -1) {
		j.flags[match[2]] = flag{kinds[match[1]], cmp.Or(lock.FindString(match[0]), "product"), bounds[match[2]]}
	}
	return j, nil
}

func (j *jvm) run(options ...string) (string, error) {
	words := append([]string{"-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"}, options...)
	output, err := exec.Command(j.launcher, append(words, "-version")...).CombinedOutput()
	return string(output), err
}

// probeBounds finds the limits of percentages and ages on a JVM that prints no ranges, by trying
// values around the limits of a later one.
func (j *jvm) probeBounds(later *jvm) {
	for name, f := range j.flags {
		var least, most int
		if _, err := fmt.Sscan(later.flags[name].bounds, &least, &most); err != nil || most > 100 || f.kind != "unsigned" {
			continue
		}
		starts := func(value int) bool {
			_, err := j.run(fmt.Sprintf("-XX:%s=%d", name, value))
			return err == nil
		}
		for _, value := range []int{most + 1, most, most - 1} {
			if starts(value) {
				if value <= most {
					f.bounds = fmt.Sprintf("0 %d", value)
					j.flags[name] = f
				}
				break
			}
		}
	}
}

// describe is empty for a flag that this JVM refuses. It asks about one that is not listed, since
// a JVM lets a dropped flag through for some releases.
func (j *jvm) describe(name, kind string) string {
	if f, listed := j.flags[name]; listed {
		return strings.TrimSpace(f.kind + " " + f.access + " " + f.bounds)
	}
	option := "-XX:" + name + "=1"
	if kind == "bool" {
		option = "-XX:+" + name
	}
	// The JVM stops at the first flag that it refuses.
	if output, _ := j.run(option, "-XX:+NoSuchFlag"); strings.Contains(output, "NoSuchFlag") {
		return "obsolete product"
	}
	return ""
}
