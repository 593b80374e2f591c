package maven

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// resolution gives the jars of the packages that have won.
func (g *graph) resolution() (r Resolution) {
	live := g.live()
	standsFor := map[*node]string{}
	for _, e := range g.unavailable {
		cause := cmp.Or(e.to.err, g.absence())
		switch other := g.selected[moduleOf(e.Coordinates)]; {
		case g.makesDo && !live[e.from]:
		case !g.makesDo || !live[other] || !isAbsence(cause):
			r.miss(Artifact{e.to.Coordinates, strings.TrimPrefix(cmp.Or(e.classifiers...), notAJar)}, cause)
		case other.Version == e.Version || compareVersions(e.to.Version, other.Version) > 0:
			standsFor[other] = e.to.Version
		}
	}
	winners := slices.DeleteFunc(slices.Clone(g.order), func(n *node) bool { return !live[n] })
	g.prefetchJars(winners)
	for _, n := range winners {
		if n.err != nil {
			r.miss(Artifact{Coordinates: n.Coordinates}, n.err)
		}
		for _, classifier := range g.classifiers(n) {
			a := Artifact{n.Coordinates, classifier}
			if found, err := g.jar(a, n.jar == optionalJar); err == nil {
				isStranded := n.jar == requiredJar && n.from.nested && n.from.server == nil && found.from.server != nil
				r.Jars = append(r.Jars, Jar{
					Artifact: a, Path: found.path, From: found.from, Undescribed: n.partial, StandsFor: standsFor[n], IsStranded: isStranded,
				})
			} else if n.jar != optionalJar || classifier != "" || !isAbsence(err) {
				r.miss(a, err)
			}
		}
	}
	return r
}

func (r *Resolution) miss(a Artifact, cause error) {
	if !slices.ContainsFunc(r.Missing, func(m Missing) bool { return m.Artifact == a }) {
		r.Missing = append(r.Missing, Missing{a, cause})
	}
}

// prefetchJars downloads several at once.
func (g *graph) prefetchJars(packages []*node) {
	var group errgroup.Group
	group.SetLimit(maxDownloads)
	for _, n := range packages {
		for _, classifier := range g.classifiers(n) {
			group.Go(func() error {
				_, err := g.jar(Artifact{n.Coordinates, classifier}, n.jar == optionalJar)
				return err
			})
		}
	}
	_ = group.Wait() // the store remembers each error
}

// live gives the selected packages that are still needed, which leaves out those that only losers asked for.
func (g *graph) live() map[*node]bool {
	live := map[*node]bool{g.root: true}
	for pending := []*node{g.root}; len(pending) > 0; pending = pending[1:] {
		for _, e := range pending[0].needs {
			if n := g.selected[moduleOf(e.Coordinates)]; n != nil && !live[n] {
				live[n] = true
				pending = append(pending, n)
			}
		}
	}
	return live
}

// classifiers names the jars that are wanted of a package. Once any dependency names one, the
// main jar is no longer implied by the others, except in Ivy 2.5.0 and 2.5.1.
func (g *graph) classifiers(n *node) (classifiers []string) {
	if g.isExcludedBelow(n, moduleOf(n.Coordinates)) {
		return nil
	}
	addsUp := g.Ivy.atLeast(2, 5) && !g.Ivy.atLeast(2, 5, 2)
	hasClassifier := func(e *edge) bool { return len(e.classifiers) > 0 }
	isClassified := slices.ContainsFunc(n.callers, hasClassifier)
	if isClassified || addsUp {
		for _, e := range n.requests() {
			classifiers = append(classifiers, e.classifiers...)
		}
	}
	if n.jar != noJar && (!isClassified || addsUp && slices.ContainsFunc(n.requests(), func(e *edge) bool { return !hasClassifier(e) })) {
		classifiers = append(classifiers, "")
	}
	slices.Sort(classifiers)
	return slices.DeleteFunc(slices.Compact(classifiers), func(classifier string) bool { return classifier == notAJar })
}
