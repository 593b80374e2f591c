// Package maven resolves packages and their dependencies as Ivy does, from the local Ivy and Maven
// caches. Start from [Resolver.Resolve]. It downloads nothing.
package maven

import (
	"path"
	"slices"

	"jarscan/jarscan"
)

// Resolver says where packages are looked for, and by which rules.
type Resolver struct {
	// IvyHomes are folders such as ~/.ivy2, and Repository is one such as ~/.m2/repository.
	IvyHomes   []string
	Repository string
	Ivy        IvyVersion
	// Java is the release that activates a POM's profiles.
	Java int
	// Excludes picks the packages that are left out, with their dependencies.
	Excludes func(jarscan.Coordinates) bool
}

// Resolution is what some packages need at run time.
type Resolution struct {
	Jars []Jar
	// Missing are in no cache, in any version that is asked for.
	Missing []jarscan.Dependency
}

// Jar is one of the jars of a package.
type Jar struct {
	jarscan.Coordinates
	Classifier, Path string
	// Described is unset if the caches have no POM or Ivy file for it, so that its dependencies are not known.
	Described bool
}

// FileName is the name under which Ivy retrieves the jar.
func (j Jar) FileName() string {
	return j.Group + "_" + j.Artifact + "-" + j.Version + jarEnding(j.Classifier)
}

// Resolve takes the newest version of each module that is asked for.
func (r Resolver) Resolve(packages []jarscan.Coordinates) Resolution {
	var roots []*requirement
	for _, p := range packages {
		roots = append(roots, &requirement{Dependency: jarscan.Dependency{Coordinates: p}})
	}
	c := caches{r, map[jarscan.Coordinates]cachedPackage{}}
	versions := map[string]string{}
	for { // it ends, since a version only ever rises
		if resolved, isFinal := c.walk(roots, versions); isFinal {
			return resolved
		}
	}
}

// walk visits the dependencies breadth first, and notes the version that it picks of each module.
// Its result is not final if it raised the version of a module that it had already visited.
func (c caches) walk(queue []*requirement, versions map[string]string) (r Resolution, isFinal bool) {
	isFinal = true
	taken := map[string]bool{} // modules, and their jars
	var jars []Jar
	var visited []cachedPackage
	for queue = slices.Clone(queue); len(queue) > 0; queue = queue[1:] {
		wanted := queue[0]
		module := moduleOf(wanted.Coordinates)
		switch isPinned := wanted.isPinnedAbove(); {
		case c.Excludes(wanted.Coordinates), wanted.isExcludedAbove(), isPinned && !taken[module]:
			continue
		case isPinned:
		case !c.has(wanted.Dependency):
			r.Missing = append(r.Missing, wanted.Dependency)
			continue
		case versions[module] == "" || jarscan.CompareVersions(wanted.Version, versions[module]) > 0:
			versions[module] = wanted.Version
			isFinal = isFinal && !taken[module]
		}
		p := c.find(jarscan.Coordinates{Group: wanted.Group, Artifact: wanted.Artifact, Version: versions[module]})
		if !taken[module] {
			taken[module] = true
			visited = append(visited, p)
			queue = append(queue, wanted.children(c.Ivy.followed(p.dependencies))...)
		}
		if jar := jarOf(wanted.Dependency); !taken[jar] {
			taken[jar] = true
			jars = append(jars, Jar{p.Coordinates, wanted.Classifier, c.jar(p.Coordinates, wanted.Classifier), p.described})
		}
	}
	r.Missing = slices.DeleteFunc(r.Missing, func(d jarscan.Dependency) bool { return taken[jarOf(d)] })
	for _, jar := range c.Ivy.fetched(jars, visited) {
		if jar.Path != "" {
			r.Jars = append(r.Jars, jar)
		} else if !c.find(jar.Coordinates).needsNoJar || jar.Classifier != "" {
			r.Missing = append(r.Missing, jarscan.Dependency{Coordinates: jar.Coordinates, Classifier: jar.Classifier})
		}
	}
	return r, isFinal
}

// MatchesModule reports whether a package fits a GROUP:ARTIFACT that may have wildcards.
func MatchesModule(glob string, c jarscan.Coordinates) bool {
	matches, _ := path.Match(glob, moduleOf(c))
	return matches
}

func moduleOf(c jarscan.Coordinates) string { return c.Group + ":" + c.Artifact }
