package pyspark_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/resolve/internal/python/pyspark"
)

// A statement is a piece of a random script, with what Python does for it.
type statement struct {
	source string
	run    func(r *realRun) (jump string)
}

// A realRun is one way through a script. Each bit of its answers decides one test that a check cannot.
type realRun struct {
	answers int
	format  string
	// reads has each read's table and format.
	reads []string
}

const unknownTests = 3

func indented(source string) string { return " " + strings.ReplaceAll(source, "\n", "\n ") }

type generator struct {
	*rapid.T
	names int
}

func (g *generator) block(depth int, jumps []string) statement {
	var sources []string
	var list []statement
	for range rapid.IntRange(1, 3).Draw(g.T, "length") {
		list = append(list, g.statement(depth, jumps))
		sources = append(sources, list[len(list)-1].source)
	}
	return statement{strings.Join(sources, "\n"), func(r *realRun) (jump string) {
		for i := 0; i < len(list) && jump == ""; i++ {
			jump = list[i].run(r)
		}
		return jump
	}}
}

func (g *generator) statement(depth int, jumps []string) statement {
	g.names++
	name, format := fmt.Sprint("n", g.names), rapid.SampledFrom([]string{"a", "b", "c"}).Draw(g.T, "format")
	switch kind := rapid.IntRange(0, min(2+4*depth, 6)).Draw(g.T, "kind"); kind {
	case 0:
		return statement{"state['format'] = '" + format + "'", func(r *realRun) string { r.format = format; return "" }}
	case 1:
		return statement{"spark.read.format(state['format']).table('" + name + "')", func(r *realRun) string {
			r.reads = append(r.reads, r.format+" "+name)
			return ""
		}}
	case 2:
		jump := rapid.SampledFrom(jumps).Draw(g.T, "jump")
		return statement{jump, func(*realRun) string { return jump }}
	case 3, 4:
		bit := rapid.IntRange(0, unknownTests-1).Draw(g.T, "bit")
		test, holds := fmt.Sprintf("unknown(%d)", bit), func(r *realRun) bool { return r.answers>>bit&1 == 1 }
		if kind == 4 {
			test, holds = "state['format'] == '"+format+"'", func(r *realRun) bool { return r.format == format }
		}
		then, otherwise := g.block(depth-1, jumps), g.block(depth-1, jumps)
		return statement{"if " + test + ":\n" + indented(then.source) + "\nelse:\n" + indented(otherwise.source), func(r *realRun) string {
			if holds(r) {
				return then.run(r)
			}
			return otherwise.run(r)
		}}
	case 5:
		body := g.block(depth-1, append([]string{"break", "continue"}, jumps...))
		return statement{"for _ in range(2):\n" + indented(body.source), func(r *realRun) string {
			for range 2 {
				if jump := body.run(r); jump == "break" {
					break
				} else if jump != "" && jump != "continue" {
					return jump
				}
			}
			return ""
		}}
	}
	body := g.block(depth-1, []string{"return", "exit(0)"})
	return statement{"def " + name + "():\n" + indented(body.source) + "\n" + name + "()", func(r *realRun) string {
		return strings.TrimPrefix(body.run(r), "return")
	}}
}

// Each read of any real run is listed, and each that is listed as sure is in every run.
func TestStepsBoundTheRealRuns(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		script := (&generator{T: t}).block(3, []string{"exit(0)"})
		source := "state = {'format': 'a'}\n" + script.source + "\n"
		var listed, sure []string
		for _, step := range read([]byte(source), nil).Steps {
			access := step.Request.(pyspark.Access)
			if listed = append(listed, access.Format+" "+access.Table); step.Condition() == nil {
				sure = append(sure, access.Format+" "+access.Table)
			}
		}
		for answers := range 1 << unknownTests {
			r := &realRun{answers: answers, format: "a"}
			script.run(r)
			for _, read := range slices.Concat(r.reads, sure) {
				if !slices.Contains(listed, read) || !slices.Contains(r.reads, read) {
					t.Fatalf("%s\nwith the answers %b it reads %q, but %q are listed and %q sure", source, answers, r.reads, listed, sure)
				}
			}
		}
	})
}
