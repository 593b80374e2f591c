// Package ownership tells the user's code in a job jar from the libraries that are bundled with it.
//
// [Code] tells it in a running process, from the entry classes. Where those are not known, [Projects]
// finds candidates. It sorts the packages into projects by their names, and ranks each by what the jar
// shows: a library is something that a pom.xml depends on, or that other code uses and that does not
// use that code in turn. A launcher then looks for its programs among the best ranks.
package ownership

import (
	"slices"

	"jarscan/jarscan"
)

// Rank says how much speaks against a project being the user's. The least comes first.
type Rank uint8

const (
	// Unused is a project that nothing else in the jar needs.
	Unused Rank = iota
	// Published is unused too, but is well known, and Maven has left its record among others'.
	Published
	// Used is a project that another one refers to, and that does not refer back.
	Used
	// Bundled is the platform itself, or a project on which a pom.xml in the jar depends.
	Bundled
)

// Project is the packages under one root, such as com/acme or org/apache/avro.
type Project struct {
	Root     string
	Packages []*jarscan.Package
	Rank     Rank
	// WellKnown says that the root is of a kind that libraries have, and not the jar's Maven group.
	WellKnown bool
	// UsesOthers says that it refers to another project in the jar.
	UsesOthers bool
}

// Platform describes what a job runs on.
type Platform struct {
	// Tree holds its packages: "org/apache/hadoop/".
	Tree string
	// Marker is a class that only a copy of the platform has.
	Marker string
	// Owns tells the packages of such a copy.
	Owns func(pkg string) bool
}

// Projects ranks what some jars and folders hold.
func Projects(sources []*jarscan.Source, platform Platform) []*Project {
	records := readRecords(sources)
	bundlesPlatform := slices.ContainsFunc(sources, func(s *jarscan.Source) bool { return s.HasClass(platform.Marker, 8) })
	var projects []*Project
	byRoot := map[string]*Project{}
	for _, source := range sources {
		for _, pkg := range source.Contents() {
			root := RootOf(pkg.Name)
			if byRoot[root] == nil {
				byRoot[root] = records.project(root)
				if bundlesPlatform && platform.Owns(pkg.Name) {
					byRoot[root].Rank = Bundled
				}
				projects = append(projects, byRoot[root])
			}
			byRoot[root].Packages = append(byRoot[root].Packages, pkg)
		}
	}
	// Most of a fat jar is bundled, and is read only if it may settle which of the rest is the user's.
	markUsed(Ranked(projects, Unused, Published, Used), byRoot)
	isProgram := func(p *Project) bool { return p.Uses(platform.Tree) || len(p.Mains()) > 0 }
	if len(Filter(Ranked(projects, Unused, Published), isProgram)) > 1 {
		markUsed(projects, byRoot)
	}
	return projects
}

// markUsed ranks down what the users refer to. What a bundled project refers back to is not known
// until it is among them, and makes no difference to its rank.
func markUsed(users []*Project, byRoot map[string]*Project) {
	type use struct{ user, used *Project }
	uses := map[use]bool{}
	jarscan.ReadOutlines(PackagesOf(users))
	for _, user := range users {
		for _, pkg := range user.Packages {
			for _, name := range pkg.Outline().Uses {
				if used := byRoot[RootOf(name)]; used != nil && used != user {
					uses[use{user, used}] = true
				}
			}
		}
	}
	for u := range uses {
		u.user.UsesOthers = true
		if !uses[use{u.used, u.user}] {
			u.used.Rank = max(u.used.Rank, Used)
		}
	}
}

// Uses reports whether the project names a class in a package tree.
func (p *Project) Uses(tree string) bool {
	return slices.ContainsFunc(p.Packages, func(pkg *jarscan.Package) bool { return pkg.Uses(tree) })
}

// Mains lists the project's classes that have a main method.
func (p *Project) Mains() (mains []string) {
	for _, pkg := range p.Packages {
		mains = append(mains, pkg.Outline().Mains...)
	}
	return mains
}

// Filter keeps the projects that wanted accepts.
func Filter(projects []*Project, wanted func(*Project) bool) []*Project {
	return slices.DeleteFunc(slices.Clone(projects), func(p *Project) bool { return !wanted(p) })
}

// Ranked keeps the projects of some ranks.
func Ranked(projects []*Project, ranks ...Rank) []*Project {
	return Filter(projects, func(p *Project) bool { return slices.Contains(ranks, p.Rank) })
}

// PackagesOf lists the packages of some projects.
func PackagesOf(projects []*Project) (packages []*jarscan.Package) {
	for _, p := range projects {
		packages = append(packages, p.Packages...)
	}
	return packages
}

// Trees lists the packages of some sources that are, or lie below, those with these names. The
// unnamed package has none below it.
func Trees(sources []*jarscan.Source, names ...string) (packages []*jarscan.Package) {
	for _, source := range sources {
		for _, pkg := range source.Contents() {
			holds := func(name string) bool { return isWithin(pkg.Name, treeRoot(name)) }
			if slices.ContainsFunc(names, holds) {
				packages = append(packages, pkg)
			}
		}
	}
	return packages
}
