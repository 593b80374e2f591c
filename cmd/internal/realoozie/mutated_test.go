//go:build conformance

package realoozie

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"jarscan/resolve/finding"
)

// wellFormed is a workflow with one element, or one run of them, on each line.
var wellFormed = []string{
	`<parameters><property><name>p</name><value>1</value></property></parameters>`,
	`<global>`, `<job-tracker>j</job-tracker>`, `<name-node>n</name-node>`, `</global>`,
	`<start to="a"/>`,
	`<action name="a" retry-max="1">`, `<java>`, `<job-tracker>j</job-tracker>`, `<name-node>n</name-node>`,
	`<prepare>`, `<delete path="d"/>`, `<mkdir path="m"/>`, `</prepare>`, `<main-class>M</main-class>`, `<java-opt>o</java-opt>`,
	`<arg>a</arg>`, `<file>workflow.xml</file>`, `<capture-output/>`, `</java>`, `<ok to="b"/>`, `<error to="end"/>`, `</action>`,
	`<action name="b">`, `<shell xmlns="uri:oozie:shell-action:0.3">`, `<exec>e</exec>`, `<argument>a</argument>`, `</shell>`,
	`<ok to="end"/>`, `<error to="end"/>`, `</action>`,
	`<end name="end"/>`,
}

// mutated drops, repeats or moves a line, and picks any schema.
func mutated(random *rand.Rand) string {
	lines := slices.Clone(wellFormed)
	schemas := []string{"0.1", "0.2", "0.2.5", "0.3", "0.4", "0.4.5", "0.5", "1.0"}
	at := random.IntN(len(lines))
	for !strings.HasSuffix(lines[at], "/>") && strings.Count(lines[at], "<") == 1 {
		at = random.IntN(len(lines))
	}
	if line := lines[at]; random.IntN(4) > 0 {
		lines = slices.Delete(lines, at, at+random.IntN(2))
		lines = slices.Insert(lines, min(max(at+random.IntN(5)-2, 0), len(lines)), []string{line, ""}[random.IntN(2)])
	}
	return fmt.Sprintf("<workflow-app xmlns='uri:oozie:workflow:%s' name='w'>\n%s\n</workflow-app>",
		schemas[max(random.IntN(len(schemas)), random.IntN(len(schemas)))], strings.Join(lines, "\n"))
}

// tangled makes a graph without cycles of forks, joins, decisions and actions.
func tangled(random *rand.Rand) edit {
	names := []string{"a", "b", "c", "d", "e", "f", "end", "fail"}
	var text []string
	for i, name := range names[:6] {
		next := func() string { return names[i+1+min(random.IntN(len(names)-i-1), random.IntN(3))] }
		text = append(text, []string{
			fmt.Sprintf(`<fork name=%q><path start=%q/><path start=%q/></fork>`, name, next(), next()),
			fmt.Sprintf(`<join name=%q to=%q/>`, name, next()),
			fmt.Sprintf(`<decision name=%q><switch><case to=%q>true</case><default to=%q/></switch></decision>`, name, next(), next()),
			strings.Replace(step(name, next()), `"fail"/>`, fmt.Sprintf("%q/>", next()), 1),
			step(name, next()),
		}[random.IntN(5)])
	}
	return nodes(text...)
}

// TestRandomDefinitions has Oozie validate damaged workflows and tangled graphs.
func TestRandomDefinitions(t *testing.T) {
	const count = 600
	random, dir, tree := rand.New(rand.NewPCG(1, 2)), t.TempDir(), fstest.MapFS{}
	var jobs []string
	for i := range count {
		name := fmt.Sprint(i)
		application := files{workflow: mutated(random), properties: "jobTracker=j\nnameNode=n\noozie.wf.application.path=file://" + filepath.Join(dir, name)}
		if i%2 == 0 {
			tangled(random)(t, application)
		}
		maps.Copy(tree, application.under(name))
		jobs = append(jobs, filepath.Join(dir, name, properties))
	}
	must(0, os.CopyFS(dir, tree))(t)
	accepted := 0
	for i, outcome := range must(Validate(jobs...))(t) {
		// Only a server's defaults could save a workflow with no name node, so that is a warning.
		refused := slices.ContainsFunc(check(t, jobs[i]).Findings, func(f finding.Finding) bool {
			return f.Rule == "invalid-definition" || f.Rule == "broken-transition"
		})
		if refused == outcome.OK() {
			t.Errorf("Oozie says %v of\n%s", outcome, tree[fmt.Sprint(i, "/", workflow)].Data)
		} else if !refused {
			accepted++
		}
	}
	if accepted < count/10 || accepted > count*9/10 {
		t.Errorf("Oozie accepts %d of %d, which tells too little", accepted, count)
	}
}
