package report

import (
	"bufio"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/rules"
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
	*finding.Report
	Conflicts []finding.Conflict
	Style     template.CSS
	Script    template.JS
}

// HTML writes a report as one page that makes no request: the verdict, the findings, each JVM's
// loaders and the conflicts between jars.
func HTML(w io.Writer, r *finding.Report, between []finding.Conflict) error {
	// The template escapes markup. Safe also spells out control and invisible characters.
	page, err := template.New("page").Funcs(template.FuncMap{
		"safe":      Safe,
		"safeLines": safeLines,
		"join":      strings.Join,
		"level":     level,
		"followed":  followed,
		"tally":     tally,
		"step":      stepText,
		"jarName":   jarName,
		"entryName": entryName,
		"markText":  markText,
		"fold":      foldEntries,
		"rule":      rules.ByID,
		"isOpen":    func(i int, f finding.Finding) bool { return i < maxOpenFindings && (r.Fails(f) || f.Incomplete) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	data := htmlData{Report: r, Conflicts: between, Style: template.CSS(pageStyle), Script: template.JS(pageScript)}
	if err := page.Execute(out, data); err != nil {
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
	Shown  []finding.Entry
	Folded int
}

func foldEntries(entries []finding.Entry) foldedEntries {
	shown, folded := notable(entries)
	return foldedEntries{shown, folded}
}
