package hadoop

import (
	"errors"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

const inJobLib = "in lib/ of the job jar"

// classPath gathers the entries of one loader, and the findings about those that cannot be read.
type classPath struct {
	entries  []link.Entry
	findings []engine.Draft
}

func (p *classPath) add(source *jarscan.Source, why string) {
	p.entries = append(p.entries, link.Entry{Source: source, Origin: link.Origin{Why: why}})
}

func (p *classPath) addAll(other classPath) {
	p.entries, p.findings = append(p.entries, other.entries...), append(p.findings, other.findings...)
}

// dropRepeats keeps the first entry of each source.
func (p *classPath) dropRepeats() {
	seen := map[*jarscan.Source]bool{}
	p.entries = slices.DeleteFunc(p.entries, func(e link.Entry) bool {
		repeated := seen[e.Source]
		seen[e.Source] = true
		return repeated
	})
}

func (p *classPath) addPlatform(entries ...platform.Entry) {
	for _, e := range entries {
		why := "in " + e.Why
		switch {
		case e.Source != nil:
			p.entries = append(p.entries, e.Linked())
		case errors.Is(e.Err, platform.ErrUnknownPlace):
			p.findings = append(p.findings, unknownClassPath(e.Path, e.Path+" is "+why+", and could not be looked into", e.Err.Error()))
		case e.Err != nil:
			p.findings = append(p.findings, launch.Unreadable(e.Path, why, e.Err))
		}
	}
}

// unknownClassPath is only a note, until a class is missing in the same process.
func unknownClassPath(subject, message, cause string) engine.Draft {
	return engine.Draft{Rule: unknownClassPathRule, Certainty: engine.Harmless, Subject: subject, Statement: message, Detail: cause}
}

// addUnpacked adds what Hadoop unpacks from a job jar: classes/, and the files directly in lib/
// that takes accepts. It returns classes/, or nil if the jar has none.
func (p *classPath) addUnpacked(jar *jarscan.Source, takes func(name string) bool) (classes *jarscan.Source) {
	if slices.ContainsFunc(jar.Files(), func(file string) bool { return strings.HasPrefix(file, "classes/") }) {
		classes = jar.Sub("classes/")
		p.add(classes, "classes/ in the job jar")
	}
	p.addNested(jar, "lib/", inJobLib, takes)
	return classes
}

// addNested adds the archives directly in a folder of a jar. They have no defined order.
func (p *classPath) addNested(jar *jarscan.Source, folder, why string, takes func(name string) bool) {
	for _, file := range jar.Files() {
		if name, inside := strings.CutPrefix(file, folder); !inside || name == "" || strings.Contains(name, "/") || !takes(name) {
			continue
		}
		if nested, err := jar.Nested(file); err == nil {
			p.entries = append(p.entries, link.Entry{Source: nested, Origin: link.Origin{Why: why}, Wildcard: jar.PathOf(folder + "*")})
		} else if jarscan.IsJarName(file) {
			p.findings = append(p.findings, launch.Unreadable(jar.PathOf(file), why, err))
		}
	}
}

func anyName(string) bool { return true }

func entriesFor(sources []*jarscan.Source, why string) []link.Entry {
	var path classPath
	for _, source := range sources {
		path.add(source, why)
	}
	return path.entries
}
