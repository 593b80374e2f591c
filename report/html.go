package report

import (
	"cmp"
	_ "embed"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"jarscan/resolve/finding"
	"jarscan/resolve/rules"
)

var (
	//go:embed html/page.css
	pageStyle string
	//go:embed html/filter.js
	pageScript string
)

const (
	// maxOpenFindings is how many findings a page shows unfolded.
	maxOpenFindings = 5
	noRequests      = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
)

// A section of the page is left out, with its link, if it has no items.
type section struct {
	id, title string
	items     int
	content   markup
}

// HTML writes a report as one page that makes no request: the verdict, the findings, each JVM's
// loaders and the conflicts between jars.
func HTML(w io.Writer, r *finding.Report, between []finding.Conflict) error {
	sections := []section{
		{"findings", "Findings", len(r.Findings), findingList(r)},
		{"loaders", "Class loaders", len(r.JVMs), loaderDiagrams(r.JVMs)},
		{"conflicts", "Jar conflicts", len(between), conflictTable(between)},
		{"ignored", "Ignored", len(r.Ignored) + len(r.Stale), ignoredTable(r)},
	}
	verdict := string(r.Verdict)
	page := &html.Node{Type: html.DocumentNode}
	page.AppendChild(&html.Node{Type: html.DoctypeNode, Data: "html"})
	tag("html", attr("lang", "en"), pageHead(verdict), tag("body",
		tag("header."+verdict,
			tag("h1", tag("span.verdict", words(verdict)), words(" ", tally(r))),
			tag("p", words("Checked against ", r.Against, ".")),
			tag("nav", each(sections, section.link))),
		tag("main", each(sections, section.body)),
		tag("script", verbatim(pageScript)))).addTo(page)
	verbatim("\n").addTo(page)
	return html.Render(w, page)
}

func pageHead(verdict string) markup {
	return tag("head",
		tag("meta", attr("charset", "utf-8")),
		tag("meta", attr("name", "viewport"), attr("content", "width=device-width, initial-scale=1")),
		tag("meta", attr("http-equiv", "Content-Security-Policy"), attr("content", noRequests)),
		tag("link", attr("rel", "icon"), attr("href", "data:,")),
		tag("title", words("jarscan: ", verdict)),
		tag("style", verbatim(pageStyle)))
}

func (s section) link() markup {
	return when(s.items > 0, tag("a", attr("href", "#"+s.id), words(s.title)))
}

func (s section) body() markup {
	return when(s.items > 0, tag("section", attr("id", s.id), tag("h2", words(s.title)), s.content))
}

func findingList(r *finding.Report) markup {
	option := func(level string) markup { return tag("option", words(level)) }
	var list markup
	for i, f := range r.Findings {
		list = append(list, findingDetails(f, i < maxOpenFindings && (r.Fails(f) || f.Incomplete))...)
	}
	return group(
		tag("div", attr("id", "filter"), attr("hidden", ""),
			tag("input", attr("type", "search"), attr("aria-label", "Filter findings"), attr("placeholder", "Filter by class, jar or rule")),
			tag("select", attr("aria-label", "Severity"),
				tag("option", attr("value", ""), words("All severities")),
				each([]string{"error", "unchecked", "warning", "note"}, option)),
			tag("output", attr("aria-live", "polite"))),
		tag("div.list", list))
}

func findingDetails(f finding.Finding, open bool) markup {
	return tag("details.finding."+level(f), when(open, attr("open", "")),
		tag("summary",
			tag("span.level", words(level(f))), words(" "), tag("span.message", words(f.Message)), words(" "),
			tag("code", attr("title", rules.ByID(f.Rule).Summary), words(f.Rule))),
		tag("dl",
			when(f.Cause != "", field("Cause", words(f.Cause))),
			fixFields(f.Fixes),
			when(len(f.Processes) > 0, field("In", words(strings.Join(f.Processes, ", ")))),
			when(len(f.Chain) > 0, field("Reached", tag("ol", each(f.Chain, chainItem)))),
			when(len(f.Related) > 0, field("Also", tag("details",
				tag("summary", words(strconv.Itoa(len(f.Related)), " more with this cause")),
				each(f.Related, func(subject string) markup { return tag("div", code(subject)) }))))))
}

func field(name string, content markup) markup {
	return group(tag("dt", words(name)), tag("dd", content))
}

func fixFields(fixes []finding.Fix) (fields markup) {
	name := "Fix"
	for _, fix := range fixes {
		fields, name = group(fields, field(name, fixText(fix))), "Or"
	}
	return fields
}

func fixText(fix finding.Fix) markup {
	line := func(text string) markup { return group(words(text), verbatim("\n")) }
	return group(words(fix.Action),
		when(fix.Checked, badge("loaded", "re-checked")),
		when(fix.Command != "", tag("pre", each(strings.Split(fix.Command, "\n"), line))))
}

func chainItem(step finding.Step) markup {
	return tag("li", code(stepText(step)),
		when(step.Jar != "", words(" "), tag("small", attr("title", step.Jar), words(jarName(step.Jar)))))
}

func loaderDiagrams(jvms []finding.JVM) markup {
	return group(
		tag("p.hint", words("Each arrow points to a loader's parent. Code sees its own loader and its parents, never a child.")),
		tag("div.jvms", each(jvms, loaderDiagram)))
}

func loaderDiagram(jvm finding.JVM) markup {
	figure := []markup{
		tag("figcaption", words(strings.Join(jvm.Processes, ", "))),
		tag("div.loader", tag("h3", words("JDK ", strconv.Itoa(jvm.Java)))),
	}
	above := ""
	for _, loader := range jvm.Loaders {
		arrow := tag("div.arrow", words("↑"), when(loader.Parent != above, words(" past it, to ", cmp.Or(loader.Parent, "the JDK"))))
		figure, above = append(figure, arrow, loaderBox(loader)), loader.Name
	}
	return tag("figure", figure...)
}

func loaderBox(loader finding.Loader) markup {
	box, hasGap := "div.loader", len(loader.Missing) > 0
	if hasGap {
		box += ".gap"
	}
	shown, folded := notable(loader.Entries)
	return tag(box,
		tag("h3", words(loader.Name, " loader")),
		tag("ul", each(shown, entryItem)),
		when(folded > 0, tag("details",
			tag("summary", words("The whole path, with ", strconv.Itoa(folded), " more")),
			tag("ul", each(loader.Entries, entryItem)))),
		when(hasGap, tag("p.missing", words("Does not find "), code(strings.Join(loader.Missing, ", ")))))
}

func entryItem(entry finding.Entry) markup {
	return tag("li", code(entryName(entry)), words(" "), tag("small", words(entry.Why)),
		when(entry.Mark != "", badge(string(entry.Mark), markText(entry.Mark))))
}

func conflictTable(between []finding.Conflict) markup {
	return group(
		tag("p.hint", words("Pairs of jars that define the same classes, where one of the two is yours.")),
		grid([]string{"Wins", "Shadowed", "Classes that differ", "Identical"}, each(between, conflictRow)))
}

func conflictRow(c finding.Conflict) markup {
	different := words(strconv.Itoa(len(c.Different)))
	if len(c.Different) > 0 {
		different = group(different, words(" "), tag("small", words("such as ", c.Different[0])))
	}
	return row(code(c.Winner.Path), group(code(c.Shadowed.Path), when(c.Unordered, badge("shadowed", "order undefined"))),
		different, words(strconv.Itoa(len(c.Identical))))
}

func ignoredTable(r *finding.Report) markup {
	return grid([]string{"Finding", "Reason"},
		each(r.Stale, func(entry finding.Ignore) markup {
			return row(group(code(entry.String()), badge("shadowed", "stale entry")), words(entry.Reason))
		}),
		each(r.Ignored, func(f finding.Ignored) markup { return row(code(f.Rule+" "+f.Subject), words(f.Reason)) }))
}

func grid(headings []string, rows ...markup) markup {
	heading := func(text string) markup { return tag("th", words(text)) }
	return tag("div.list", tag("table", tag("tr", each(headings, heading)), group(rows...)))
}

func row(cells ...markup) markup {
	return tag("tr", each(cells, func(cell markup) markup { return tag("td", cell) }))
}

func code(text string) markup { return tag("code", words(text)) }

func badge(class, text string) markup { return group(words(" "), tag("span.tag."+class, words(text))) }
