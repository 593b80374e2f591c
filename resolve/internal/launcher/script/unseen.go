package script

import (
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Unseen describes the part of a tool's class path that is not known.
type Unseen struct {
	// Cause says why, and Fix how to make it known.
	Cause, Fix string
	// IsStock says that it is taken to hold only the libraries that HBase or HCatalog comes with.
	IsStock bool
}

// stockPackages cover the libraries that come with HBase and HCatalog.
var stockPackages = []string{
	"au/com/bytecode/", "com/codahale/", "com/esotericsoftware/", "com/fasterxml/", "com/google/", "dk/brics/", "groovy/", "io/netty/",
	"javax/", "javolution/", "jline/", "jodd/", "net/sf/", "org/antlr/", "org/apache/", "org/codehaus/", "org/datanucleus/", "org/iq80/",
	"org/joda/", "org/jruby/", "org/json/", "org/python/", "org/slf4j/", "org/stringtemplate/", "org/xerial/", "parquet/",
}

func (u *Unseen) mayHave(class string) bool {
	return u != nil && (!u.IsStock || texts.HasAnyPrefix(class, stockPackages...))
}

// needsUnseenTool reports whether a class is one of the tool's or extends one, where those cannot be seen.
func (s *Session) needsUnseenTool(class *link.Class, failure *link.Failure) bool {
	if s.Unseen == nil || s.HasTool() {
		return false
	}
	if failure != nil {
		return failure.Kind == link.MissingClass && s.tool.has(failure.Class)
	}
	return slices.ContainsFunc(class.Lineage(), func(c *link.Class) bool { return s.tool.has(c.Name) })
}

func (s *Session) reportUnseenTool(name string) {
	s.report(engine.Draft{
		Rule: unknownInstallation, Certainty: engine.Possible, Subject: s.tool.Name, Incomplete: true,
		Statement: name + " could not be checked, since " + s.tool.Name + "'s own classes are not known",
		Detail:    s.Unseen.Cause, Fixes: []finding.Fix{{Action: s.Unseen.Fix}},
	})
}

// doubtAbsence withdraws the error for a class or a file system that may be in what was not seen.
func (k *check) doubtAbsence(d *engine.Draft, name string) {
	isAbsence := d.Rule == string(link.MissingClass) || d.Rule == string(failurekind.MissingFileSystem)
	if isAbsence && d.IsError() && k.Unseen.mayHave(name) {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Unseen, Reason: k.Unseen.Cause + ", so " + k.tool.Name + " may have it"})
		d.Incomplete = true
		d.Fixes = append(d.Fixes, finding.Fix{Action: k.Unseen.Fix})
	}
}
