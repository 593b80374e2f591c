package hadoop

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/link"
)

// A replacement is a jar of the user's whose copy of a class hides a different one of the platform's.
type replacement struct {
	class        string
	user, hidden *jarscan.Source
}

// replacements finds one for each of the user's jars that comes before the platform in a JVM's
// outermost loader. A loader below that cannot change what Hadoop's own code links to.
func (c *Cluster) replacements(loader *link.Loader) []replacement {
	for loader.Parent != nil {
		loader = loader.Parent
	}
	ahead := loader.Entries
	for len(ahead) > 0 && !ahead[len(ahead)-1].Platform {
		ahead = ahead[:len(ahead)-1]
	}
	var found []replacement
	for _, e := range ahead {
		if e.Platform {
			continue
		}
		for class, hidden := range launch.ReplacedClasses(loader, e.Source, c.release()) {
			found = append(found, replacement{class, e.Source, hidden})
			break
		}
	}
	return found
}

// checkPlatformCode runs Hadoop's own code in a process where the user's jars can break it: where
// they replace classes of the platform, or where Hadoop is itself one of the user's libraries.
func (s *session) checkPlatformCode(modelled *engine.Process, roots ...engine.Root) {
	p := *modelled
	p.Models = model.Exits()
	p.Opaque = nil
	p.Concerns = nil
	p.Roots = roots
	p.FollowPlatform = true
	if s.cluster.Platform.None {
		if modelled == s.process {
			s.analysis.Check(&p)
		}
		return
	}
	replaced := s.cluster.replacements(p.Loader)
	if len(replaced) == 0 {
		return
	}
	if s.cluster.Platform.BuiltIn {
		for _, r := range replaced {
			s.analysis.ReportIn([]string{p.Name}, r.unchecked())
		}
		return
	}
	p.Concerns = func(failure *interp.ReachedFailure) bool { return s.isDueTo(failure, replaced) }
	s.analysis.Check(&p)
}

// isDueTo reports whether a failure lies between the platform and a jar that replaces part of it.
func (s *session) isDueTo(failure *interp.ReachedFailure, replaced []replacement) bool {
	replaces := func(e *link.Entry) bool {
		return e != nil && slices.ContainsFunc(replaced, func(r replacement) bool { return r.user == e.Source })
	}
	if failure.Own || failure.Speculative || failure.Class == "" {
		return false
	}
	copies := failure.Loader.Copies(failure.Class, s.cluster.release())
	return replaces(engine.UserOf(failure)) || len(copies) > 0 && replaces(copies[0].Entry)
}

func (r replacement) unchecked() engine.Draft {
	return engine.Draft{
		Rule: replacedClassRule, Certainty: engine.Possible, Incomplete: true, Subject: classfile.BinaryName(r.class),
		Statement: r.user.Label() + " replaces classes that Hadoop's own code uses",
		Detail:    "it comes before " + r.hidden.Label() + ", and a built-in profile has no code with which to try it",
	}
}
