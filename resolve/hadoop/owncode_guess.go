package hadoop

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/hadoop/model"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/ownership"
)

const hadoopTree = "org/apache/hadoop/"

var hadoopPlatform = ownership.Platform{Tree: hadoopTree, Marker: hadoopTree + "conf/Configuration", Owns: model.IsHadoops}

// A guess finds the user's code where nothing names it.
type guess struct {
	*survey
	projects []*ownership.Project
	// own is the projects that are taken for the user's, and classes what is followed of them.
	own     []*ownership.Project
	classes []*classfile.Class
}

func (v *survey) guess() *guess {
	g := &guess{survey: v, projects: ownership.Projects(v.sources, hadoopPlatform)}
	g.own = g.pickProjects()
	g.classes = v.read(ownership.PackagesOf(g.own))
	g.classes = append(g.classes, g.namedParts()...)
	return g
}

// pickProjects takes, of the projects that nothing else needs, those with jobs. The names of
// well-known libraries decide only where that evidence does not.
func (g *guess) pickProjects() []*ownership.Project {
	free := ownership.Ranked(g.projects, ownership.Unused, ownership.Published)
	picked := ownership.Filter(free, func(p *ownership.Project) bool {
		return !p.WellKnown || p.Rank == ownership.Unused && g.hasJobs(p)
	})
	hasMain := func(p *ownership.Project) bool { return len(p.Mains()) > 0 }
	runsOnHadoop := func(p *ownership.Project) bool { return g.hasJobs(p) || hasMain(p) && p.Uses(hadoopTree) }
	if slices.ContainsFunc(picked, runsOnHadoop) {
		return picked
	}
	rest := ownership.Filter(free, func(p *ownership.Project) bool { return p.WellKnown })
	if jobs := ownership.Filter(rest, g.hasJobs); len(jobs) > 0 {
		return append(picked, jobs...)
	}
	// Code that runs nothing and needs nothing in the jar is not what the jar was built for.
	if slices.ContainsFunc(picked, func(p *ownership.Project) bool { return hasMain(p) || p.UsesOthers || p.Uses(hadoopTree) }) {
		return picked
	}
	if len(free) > 0 {
		return free
	}
	return g.projects
}

// partsOf finds the drivers, mappers and reducers of some projects.
func (g *guess) partsOf(projects ...*ownership.Project) entryPoints {
	packages := ownership.PackagesOf(projects)
	jarscan.ReadOutlines(packages)
	packages = slices.DeleteFunc(packages, func(p *jarscan.Package) bool { return !p.Uses(hadoopTree) })
	aside := survey{release: g.release} // what cannot be read here is not yet the user's
	return findParts(aside.read(packages), g.hierarchy)
}

func (g *guess) hasJobs(p *ownership.Project) bool { return len(g.partsOf(p).all()) > 0 }

// namedParts are the drivers, mappers and reducers that the user's code names in another project.
// It may have more than one root, or only start a driver that lies elsewhere.
func (g *guess) namedParts() (parts []*classfile.Class) {
	hasDriver := len(findParts(g.classes, g.hierarchy).drivers) > 0
	others := map[string]bool{}
	for _, p := range ownership.Ranked(g.projects, ownership.Used) {
		if !slices.Contains(g.own, p) && p.Uses(hadoopTree) && (!p.WellKnown || !hasDriver) {
			others[p.Root] = true
		}
	}
	if len(others) == 0 {
		return nil
	}
	var names []string
	for _, class := range g.classes {
		names = append(names, class.References()...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if !others[ownership.RootOf(classfile.PackageOf(name))] {
			continue
		}
		if class := g.find(name); class != nil && len(findParts([]*classfile.Class{class}, g.hierarchy).all()) > 0 {
			parts = append(parts, class)
		}
	}
	return parts
}

// passedOver lists the drivers that were taken for a library's, if the user's code has none. Those
// that surely are a library's count only where it has no main method and no mapper either.
func (g *guess) passedOver() []string {
	own := findParts(g.classes, g.hierarchy)
	if len(own.drivers) > 0 {
		return nil
	}
	runs := len(own.workers) > 0 || slices.ContainsFunc(g.classes, (*classfile.Class).HasMain)
	return g.partsOf(ownership.Filter(g.projects, func(p *ownership.Project) bool {
		return !slices.Contains(g.own, p) && (p.Rank != ownership.Bundled || !runs && !model.IsHadoops(p.Root))
	})...).drivers
}

// jobsBeside guesses at the user's further classes, if there is a driver among them.
func (v *survey) jobsBeside(known []*classfile.Class) []*classfile.Class {
	aside := *v
	classes := aside.guess().classes
	if len(findParts(classes, v.hierarchy).drivers) == 0 {
		return nil
	}
	*v = aside
	isKnown := map[*classfile.Class]bool{}
	for _, class := range known {
		isKnown[class] = true
	}
	return slices.DeleteFunc(classes, func(class *classfile.Class) bool { return isKnown[class] })
}

func unfollowedDrivers(target string, drivers []string) engine.Draft {
	first := classfile.BinaryName(drivers[0])
	cause := first + " is a driver, but seems to be part of a bundled library"
	if len(drivers) > 1 {
		cause = fmt.Sprintf("%s and %d more are drivers, but seem to be parts of bundled libraries", first, len(drivers)-1)
	}
	return engine.Draft{
		Rule: unfollowedDriverRule, Certainty: engine.Possible, Incomplete: true, Subject: first,
		Statement: "none of the drivers in " + target + " was checked", Detail: cause,
	}
}
