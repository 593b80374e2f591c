package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"jarscan/resolve/resolvetest/artifacts"
)

// A jvm is a real launcher, and the flags that it lists.
type jvm struct {
	launcher string
	flags    map[string]flag
}

type flag struct{ kind, access, bounds string }

var (
	flagLine    = regexp.MustCompile(`(?m)^ *(\w+) (\w+) +:?= .*$`)
	rangeLine   = regexp.MustCompile(`(?m)^ *\w+ (\w+) +\[ *(\S+) +\.\.\. +(\S+) *\]`)
	statedRange = regexp.MustCompile(`must be between (\d+) and (\d+)`)
	lock        = regexp.MustCompile(`experimental|diagnostic`)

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
		bounds[match[1]] = boundsOf(match[2], match[3])
	}
	if listing, err = j.run("-XX:+PrintFlagsFinal"); err != nil {
		return nil, fmt.Errorf("%s: %w: %s", launcher, err, listing)
	}
	for _, match := range flagLine.FindAllStringSubmatch(listing, -1) {
		j.flags[match[2]] = flag{kinds[match[1]], cmp.Or(lock.FindString(match[0]), "product"), bounds[match[2]]}
	}
	return j, nil
}

// boundsOf leaves out the ends of a range that are those of its type, or depend on the machine.
func boundsOf(least, most string) string {
	if number, err := strconv.ParseFloat(most, 64); err == nil && (number < math.MaxInt32 || int(number)%(1<<30) == 0 && number <= 1<<32) {
		return least + " " + most
	}
	if number, err := strconv.ParseFloat(least, 64); err == nil && number > 0 {
		return least
	}
	return ""
}

// logTags lists the tags that -Xlog takes. Java 8 has none.
func (j *jvm) logTags() []string {
	help, _ := j.run("-Xlog:help")
	_, tags, _ := strings.Cut(help, "Available log tags:\n")
	tags, _, _ = strings.Cut(tags, "\n")
	return strings.Fields(strings.ReplaceAll(tags, ",", " "))
}

func (j *jvm) run(options ...string) (string, error) {
	words := append([]string{"-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"}, options...)
	// Some values make a JVM hang.
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	output, err := exec.CommandContext(ctx, j.launcher, append(words, "-version")...).CombinedOutput()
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

// probeZero finds the flags that cannot be zero under any collector, on a JVM that prints no ranges.
// It tries those that a later one bounds, since zero makes some of the others crash or hang.
func (j *jvm) probeZero(later *jvm) {
	for name, f := range j.flags {
		least, _, _ := strings.Cut(later.flags[name].bounds, " ")
		if number, _ := strconv.Atoi(least); number <= 0 || f.kind == "double" {
			continue
		}
		refusal := j.refusal("-XX:" + name + "=0")
		if stated := statedRange.FindStringSubmatch(refusal); stated != nil {
			f.bounds = boundsOf(stated[1], stated[2])
		} else if refusal != "" && f.bounds == "" && j.refusal("-XX:"+name+"=1") == "" {
			f.bounds = "1"
		}
		j.flags[name] = f
	}
}

// refusal is what the JVM says of an option that it refuses under every collector, or else empty.
func (j *jvm) refusal(option string) (output string) {
	for _, collector := range []string{"Serial", "Parallel", "ConcMarkSweep", "G1"} {
		var err error
		output, err = j.run("-XX:+SuppressFatalErrorMessage", "-XX:+Use"+collector+"GC", option)
		if exit, failed := errors.AsType[*exec.ExitError](err); !failed || exit.ExitCode() != 1 {
			return ""
		}
	}
	return output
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
