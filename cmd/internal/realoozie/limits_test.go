package realoozie

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/finding"
)

// repeated writes a text for each number from 1 to n, with that for @i and the next for @j.
func repeated(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		text.WriteString(strings.NewReplacer("@i", fmt.Sprint(i), "@j", fmt.Sprint(i+1)).Replace(format))
	}
	return text.String()
}

// fanningOut makes n workflows, each of which starts the next one twice, with these elements.
func fanningOut(n int, elements string) edit {
	return func(t *testing.T, app files) {
		for i := n; i >= 0; i-- {
			next := fmt.Sprintf("<sub-workflow><app-path>${home}/w%d.xml</app-path>%s</sub-workflow>", i+1, elements)
			if i == n {
				next = "<fs/>"
			}
			all(nodes(node("a", next, "b"), node("b", next, "end")), duplicate(workflow, fmt.Sprintf("w%d.xml", i)))(t, app)
		}
		define("home=${oozie.wf.application.path}")(t, app)
	}
}

// TestLargeApplications holds applications that would take hours or gigabytes if they were read naively.
func TestLargeApplications(t *testing.T) {
	const n = 1000
	large := define("p=" + strings.Repeat("x", 1<<20))
	diamonds := repeated(n, `<decision name="n@i"><switch><case to="m@i">${wf:run() eq 1}</case><default to="n@j"/></switch></decision>`+step("m@i", "n@j"))
	forks := repeated(n, `<fork name="n@i"><path start="m@i"/><path start="j@i"/></fork><join name="j@i" to="n@j"/>`+
		strings.Replace(step("m@i", "j@i"), "fail", "e1", 1)+step("e@i", "e@j"))
	last := step("a", "n1") + step(fmt.Sprint("n", n+1), "end")
	for name, c := range map[string]struct {
		edit edit
		want finding.Verdict
	}{
		"many paths":            {nodes(diamonds, last), finding.Pass},
		"shared error handling": {nodes(forks, last, step(fmt.Sprint("e", n+1), "fail")), finding.Pass},
		"many variables":        {nodes(repeated(n, node("n@i", `<fs><mkdir path="${v@i}"/></fs>`, "n@j")), last), finding.Fail},
		"many settings":         {sub("</configuration>", repeated(6*n, property("k@i", "v"))+"</configuration>"), finding.Incomplete},
		"many launchers": {all(roles, nodes(repeated(n, node("n@i", "<java><main-class>job.NotAMapper</main-class><arg>v@i</arg></java>", "n@j")), last)),
			finding.Incomplete},
		"deep elements":       {value(strings.Repeat("<a>", n)), finding.Fail},
		"deep expression":     {value("${" + strings.Repeat("-", 100*n) + "1}"), finding.Incomplete},
		"repeated variable":   {all(value(strings.Repeat("${p}", 100*n)), large), finding.Incomplete},
		"copied property":     {all(value("x"), large, define(repeated(10*n, "p@i=${p}\n"))), finding.Incomplete},
		"doubling properties": {all(value("x"), define(repeated(60, "p@i=${p@j}${p@j}\n")+"p61=x")), finding.Fail},
		"fan-out":             {fanningOut(40, propagate), finding.Incomplete},
		"doubling downwards":  {all(fanningOut(40, propagate+configuration(map[string]string{"p": "${p}${p}"})), define("p=x")), finding.Incomplete},
	} {
		t.Run(name, func(t *testing.T) {
			dir := write(t, application{name: "large", edits: do(c.edit)}.build(t).under("large"))
			if report := check(t, filepath.Join(dir, "large")); report.Verdict != c.want {
				t.Errorf("got %s, want %s: %.1000v", report.Verdict, c.want, fmt.Sprint(report.Findings))
			}
		})
	}
}
