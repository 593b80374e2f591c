package maven

import (
	"slices"

	"jarscan/jarscan"
)

// A requirement is a package, with what the packages that led to it have said about its dependencies.
type requirement struct {
	jarscan.Dependency
	parent *requirement
	// siblings are the modules that parent names itself. Their versions hold for all that lies below it.
	siblings map[string]bool
}

func (r *requirement) children(dependencies []jarscan.Dependency) (required []*requirement) {
	siblings := map[string]bool{}
	for _, d := range dependencies {
		siblings[moduleOf(d.Coordinates)] = true
		required = append(required, &requirement{d, r, siblings})
	}
	return required
}

// isPinnedAbove reports whether a package that led here has chosen the module's version.
func (r *requirement) isPinnedAbove() bool {
	return r.anyAbove(func(above *requirement) bool { return above.siblings[moduleOf(r.Coordinates)] })
}

func (r *requirement) isExcludedAbove() bool {
	excludes := func(exclusion jarscan.Coordinates) bool { return MatchesModule(moduleOf(exclusion), r.Coordinates) }
	return r.anyAbove(func(above *requirement) bool { return slices.ContainsFunc(above.Exclusions, excludes) })
}

func (r *requirement) anyAbove(test func(*requirement) bool) bool {
	return r.parent != nil && (test(r.parent) || r.parent.anyAbove(test))
}
