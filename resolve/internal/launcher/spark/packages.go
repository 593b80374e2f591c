package spark

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/maven"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// openPackages finds --packages and their dependencies in the local Ivy and Maven caches.
func (b *builder) openPackages() (jars []shipment) {
	var packages []jarscan.Coordinates
	for _, text := range b.settings.list(packagesKey) {
		parts := strings.Split(strings.ReplaceAll(text, "/", ":"), ":")
		if len(parts) != 3 || slices.Contains(parts, "") {
			b.refuse(text, "a package is GROUP:ARTIFACT:VERSION", "correct it")
			return nil
		}
		packages = append(packages, jarscan.Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]})
	}
	if len(packages) == 0 {
		return nil
	}
	resolved := b.resolver().Resolve(packages)
	origin := b.settings.origin(packagesKey)
	for _, jar := range resolved.Jars {
		if !jar.Described {
			b.report(unseen(jar.String(), "the dependencies of "+jar.String()+" are not known", "the caches have its jar alone"))
		}
		name := jar.FileName()
		if jar.Classifier != "" && !b.spark.atLeast(3, 1) {
			b.report(absent(name, "is needed by --packages, but Spark before 3.1 overlooks a jar that has a classifier"))
		} else if source, err := b.request.Opener.Open(jar.Path); err != nil {
			b.report(launch.Unreadable(jar.Path, origin, err))
		} else {
			jars = append(jars, shipment{Entry: link.Entry{Source: source, Origin: origin}, link: name, file: name})
		}
	}
	b.reportAbsentPackages(resolved.Missing)
	return jars
}

// resolver is Ivy as spark-submit sets it up.
func (b *builder) resolver() maven.Resolver {
	home := b.request.Path(b.request.Getenv("HOME"))
	r := maven.Resolver{
		// Spark 4 keeps a folder of its own, since its Ivy cannot share one with older releases.
		IvyHomes:   []string{filepath.Join(home, ".ivy2"), filepath.Join(home, ".ivy2.5.2")},
		Repository: filepath.Join(home, ".m2", "repository"),
		Java:       b.release(),
		Excludes:   b.isExcluded,
	}
	if folder := b.settings.get(ivyKey); folder != "" {
		r.IvyHomes = []string{b.request.Path(folder)}
	}
	if ivy := b.spark.holder("org/apache/ivy/Ivy.class"); ivy != nil {
		r.Ivy = maven.IvyVersion(ivy.Coordinates().Version)
	}
	return r
}

// packageCaches are the folders in which a jar's POM may be found.
func (l *command) packageCaches() []string {
	home := l.request.Path(l.request.Getenv("HOME"))
	return []string{filepath.Join(home, ".m2", "repository"), filepath.Join(home, ".ivy2"), filepath.Join(home, ".ivy2.5.2")}
}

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
		slices.ContainsFunc(b.settings.list(excludesKey), func(glob string) bool { return maven.MatchesModule(glob, c) })
}
