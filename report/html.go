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

const (
	// maxOpenFindings is how many findings a page shows unfolded.
	maxOpenFindings = 5
	// maxOpenEntries is how many entries a loader lists before it folds the unmarked ones.
	maxOpenEntries = 8
)

type htmlData struct {
	*preflight.Report
	Conflicts []conflicts.Conflict
}

// HTML writes a report as one page that makes no request: the verdict, the findings, each JVM's
// loaders and the conflicts between jars.
func HTML(w io.Writer, r *preflight.Report, between []conflicts.Conflict) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"safe": Safe, "safeLines": safeLines, "level": level, "tally": tally, "step": stepText, "join": strings.Join,
		"jarName": jarName, "entryName": entryName, "markText": markText, "split": splitEntries, "rule": preflight.RuleByID,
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

// foldedEntries is a loader's entries as a page shows them.
type foldedEntries struct{ Shown, All []preflight.Entry }

// splitEntries shows all of a short list. Of a long one it shows the marked entries, and folds the whole.
func splitEntries(entries []preflight.Entry) foldedEntries {
	if len(entries) <= maxOpenEntries {
		return foldedEntries{Shown: entries}
	}
	folded := foldedEntries{All: entries}
	for _, e := range entries {
		if e.Mark != "" {
			folded.Shown = append(folded.Shown, e)
		}
	}
	return folded
}
