package report

import (
	"bufio"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/conflicts"
	"jarscan/resolve/preflight"
)

var (
	//go:embed html/page.html
	pageTemplate string
	//go:embed html/page.css
	pageStyle string
	//go:embed html/filter.js
	pageScript string
)

// maxOpenFindings is how many findings a page shows unfolded.
const maxOpenFindings = 5

type htmlData struct {
	*preflight.Report
	Conflicts []conflicts.Conflict
}

// HTML writes a report as one page that makes no request: the verdict, the findings, each JVM's
// loaders and the conflicts between jars.
func HTML(w io.Writer, r *preflight.Report, between []conflicts.Conflict) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"safe": Safe, "safeLines": safeLines, "level": level, "tally": tally, "step": stepText, "join": strings.Join,
		"jarName": jarName, "entryName": entryName, "markText": markText, "fold": foldEntries, "rule": preflight.RuleByID,
		"isOpen": func(i int, f resolve.Finding) bool { return i < maxOpenFindings && (r.Fails(f) || f.Incomplete) },
		"style":  func() template.CSS { return template.CSS(pageStyle) },
		"script": func() template.JS { return template.JS(pageScript) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := page.Execute(out, htmlData{r, between}); err != nil {
		return err
	}
	return out.Flush()
}

func safeLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

// foldedEntries is a loader's entries as a page shows them: the notable ones, and a count of the rest.
type foldedEntries struct {
	Shown  []preflight.Entry
	Folded int
}

func foldEntries(entries []preflight.Entry) foldedEntries {
	shown, folded := notable(entries)
	return foldedEntries{shown, folded}
}
