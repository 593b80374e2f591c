package app

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
)

// A leftover is a variable that is undefined in the value of a job property. Oozie does not object
// to it, but leaves its ${name} in the text, so the job fails wherever that text ends up.

// namingElements hold the name of a file or a class, in which nothing expands a variable later on.
var namingElements = []string{"app-path", "file", "archive", "script", "job-xml", "jar", "class", "main-class", "config-class"}

var variableName = texts.LazyPattern(`^[A-Za-z_][\w.]*$`)

// leftover is the first undefined variable in a property's expanded value, or empty.
func leftover(value string) string {
	if name := firstVariable(value); variableName().MatchString(name) {
		return name
	}
	return ""
}

// unknownFrom gives a path with its variables unknown, so that no file is looked for under their names.
func unknownFrom(path string) string {
	for _, name := range conf.References(path) {
		path = strings.ReplaceAll(path, "${"+name+"}", el.Unknown)
	}
	return path
}

// checkLeftovers reports the leftovers that some properties have brought into a text, and gives the text to go on with.
func (e evaluator) checkLeftovers(text string, holders []string, at finding.Step) string {
	for _, holder := range holders {
		name := leftover(e.properties.Trimmed(holder))
		switch {
		case name == "" || !strings.Contains(text, "${"+name+"}"):
		case e.naming && e.partial:
			return unknownFrom(text)
		case e.naming:
			e.reportLeftover(name, holder, e.properties, e.certainty, at)
			return unknownFrom(text)
		// Hadoop's keys have dots and the shell's variables capitals, and a coordinator only hands values on.
		case !e.partial && !e.scheduling && !strings.Contains(name, ".") && name != strings.ToUpper(name) && !slices.Contains(e.keys, name):
			e.reportLeftover(name, holder, e.properties, engine.Possible, at)
		}
	}
	return text
}

// checkLibPath reports a folder of oozie.libpath that Oozie skips, since its name has a leftover.
func (r *reader) checkLibPath(properties *conf.Configuration) {
	const key = "oozie.libpath"
	if name := leftover(properties.Trimmed(key)); name != "" && !r.partial {
		p, _ := properties.Property(key)
		r.reportLeftover(name, key, properties, engine.Possible, step(key, "", p.Origin))
	}
}

// HasLeftover reports whether a path still holds a variable, for which Oozie finds nothing there.
func (w *Workflow) HasLeftover(path string) bool { return !w.Partial && leftover(path) != "" }

func (r *reader) reportLeftover(name, holder string, properties *conf.Configuration, certainty engine.Certainty, at finding.Step) {
	p, _ := properties.Property(holder)
	r.report(undefinedVariable, certainty, name, at, "Oozie cannot resolve the variable "+name,
		holder+" needs it ("+p.Origin.String()+"), and keeps ${"+name+"} as it is: "+r.whyUndefined(name), r.suggestProperty(name, properties))
}
