package spark

import (
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// A requirement is a package, with what the packages that led to it have said about its dependencies.
type requirement struct {
	jarscan.Dependency
	parent *requirement
	// siblings are the modules that parent names itself. Their versions hold for all that lies below it.
	siblings map[string]bool
}

// A resolution is one walk through the dependencies of --packages.
type resolution struct {
	jars []packageJar
	// missing are in no cache, in any version that is asked for.
	missing []jarscan.Dependency
}

// A packageJar is one of the jars of a package.
type packageJar struct {
	cachedPackage
	classifier, path string
}

// openPackages finds --packages and their dependencies in the local Ivy and Maven caches.
func (b *builder) openPackages() (jars []shipment) {
	var roots []*requirement
	for _, text := range b.settings.list(packagesKey) {
		parts := strings.Split(strings.ReplaceAll(text, "/", ":"), ":")
		if len(parts) != 3 || slices.Contains(parts, "") {
			b.refuse(text, "a package is GROUP:ARTIFACT:VERSION", "correct it")
			return nil
		}
		roots = append(roots, &requirement{Dependency: jarscan.Dependency{Coordinates: jarscan.Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]}}})
	}
	if len(roots) == 0 {
		return nil
	}
	caches, versions := b.caches(), map[string]string{}
	resolved, settled := b.resolvePackages(caches, roots, versions)
	for !settled { // a version only ever rises
		resolved, settled = b.resolvePackages(caches, roots, versions)
	}
	for _, p := range resolved.jars {
		if !p.described {
			b.report(unseen(p.String(), "the dependencies of "+p.String()+" are not known", "the caches have its jar alone"))
		}
		name := p.Group + "_" + p.Artifact + "-" + p.Version + jarEnding(p.classifier)
		if p.classifier != "" && !b.spark.atLeast(3, 1) {
			b.report(absent(name, "is needed by --packages, but Spark before 3.1 overlooks a jar that has a classifier"))
		} else if source, err := b.request.Opener.Open(p.path); err != nil {
			b.report(launch.Unreadable(p.path, b.settings.why(packagesKey), err))
		} else {
			jars = append(jars, shipment{Entry: link.Entry{Source: source, Origin: link.Origin{Why: b.settings.why(packagesKey)}}, link: name, file: name})
		}
	}
	b.reportAbsentPackages(resolved.missing)
	return jars
}

// resolvePackages does as Ivy, which takes the newest version of a module that is asked for. It
// notes each choice in versions, and has not settled if one came too late for this walk.
func (b *builder) resolvePackages(c caches, queue []*requirement, versions map[string]string) (r resolution, settled bool) {
	taken, settled := map[string]bool{}, true // modules, and their jars
	var jars []packageJar
	var described []cachedPackage
	for queue = slices.Clone(queue); len(queue) > 0; queue = queue[1:] {
		wanted, module := queue[0], moduleOf(queue[0].Coordinates)
		switch isPinned := wanted.isPinnedAbove(); {
		case b.isExcluded(wanted.Coordinates), wanted.isExcludedAbove(), isPinned && !taken[module]:
			continue
		case isPinned:
		case !c.has(wanted.Dependency):
			r.missing = append(r.missing, wanted.Dependency)
			continue
		case versions[module] == "" || jarscan.CompareVersions(wanted.Version, versions[module]) > 0:
			versions[module], settled = wanted.Version, settled && !taken[module]
		}
		p := c.find(jarscan.Coordinates{Group: wanted.Group, Artifact: wanted.Artifact, Version: versions[module]})
		if !taken[module] {
			taken[module] = true
			described = append(described, p)
			queue = append(queue, wanted.requiring(c.resolver.followed(p.dependencies))...)
		}
		if jar := jarOf(wanted.Dependency); !taken[jar] {
			taken[jar] = true
			jars = append(jars, packageJar{p, wanted.Classifier, c.jar(p.Coordinates, wanted.Classifier)})
		}
	}
	r.missing = slices.DeleteFunc(r.missing, func(d jarscan.Dependency) bool { return taken[jarOf(d)] })
	for _, jar := range c.resolver.fetched(jars, described) {
		if jar.path != "" {
			r.jars = append(r.jars, jar)
		} else if !jar.needsNoJar || jar.classifier != "" {
			r.missing = append(r.missing, jarscan.Dependency{Coordinates: jar.Coordinates, Classifier: jar.classifier})
		}
	}
	return r, settled
}

func (r *requirement) requiring(dependencies []jarscan.Dependency) (required []*requirement) {
	siblings := map[string]bool{}
	for _, d := range dependencies {
		siblings[moduleOf(d.Coordinates)], required = true, append(required, &requirement{d, r, siblings})
	}
	return required
}

// isPinnedAbove reports whether a package that led here has chosen the module's version.
func (r *requirement) isPinnedAbove() bool {
	return r.anyAbove(func(above *requirement) bool { return above.siblings[moduleOf(r.Coordinates)] })
}

func (r *requirement) isExcludedAbove() bool {
	excludes := func(exclusion jarscan.Coordinates) bool { return matchesModule(moduleOf(exclusion), r.Coordinates) }
	return r.anyAbove(func(above *requirement) bool { return slices.ContainsFunc(above.Exclusions, excludes) })
}

func (r *requirement) anyAbove(test func(*requirement) bool) bool {
	return r.parent != nil && (test(r.parent) || r.parent.anyAbove(test))
}

func matchesModule(glob string, c jarscan.Coordinates) bool {
	matches, _ := path.Match(glob, moduleOf(c))
	return matches
}

func moduleOf(c jarscan.Coordinates) string { return c.Group + ":" + c.Artifact }

func (b *builder) reportAbsentPackages(missing []jarscan.Dependency) {
	var names []string
	for _, d := range missing {
		name := d.String()
		if d.Classifier != "" {
			name += ":jar:" + d.Classifier // as mvn dependency:get takes it
		}
		names = texts.AppendNew(names, name)
	}
	if len(names) > 0 {
		draft := engine.Draft{
			Rule: absentPackage, Certainty: engine.Possible, Subject: names[0], Related: names[1:], Incomplete: true,
			Statement: names[0] + " is needed by --packages, and is in neither the Ivy nor the Maven cache",
			Detail:    "jarscan downloads nothing",
		}
		if b.settings.isUserFirst(driverName) || b.settings.isUserFirst(executorName) {
			draft.MayCure = blamesBundledLibrary
		}
		b.report(draft)
	}
}

// isExcluded picks what spark-submit never resolves: Scala's library, and Spark's own modules.
func (b *builder) isExcluded(c jarscan.Coordinates) bool {
	module, _, _ := strings.Cut(strings.TrimPrefix(c.Artifact, "spark-"), "_")
	own := strings.Fields(`catalyst core graphx kvstore launcher mllib mllib-local network-common network-shuffle repl sketch sql
		streaming tags unsafe`)
	return c.Artifact == "scala-library" || c.Group == "org.apache.spark" && slices.Contains(own, module) ||
		slices.ContainsFunc(b.settings.list(excludesKey), func(glob string) bool { return matchesModule(glob, c) })
}
