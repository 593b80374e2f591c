package maven

import (
	"slices"

	"jarscan/jarscan"
)

// IvyVersion is the release of Ivy whose behaviour is followed. Releases differ in when
// they fetch a module's main jar beside one with a classifier. An unknown one counts as the newest.
type IvyVersion string

func (v IvyVersion) atLeast(least ...int) bool { return jarscan.VersionAtLeast(string(v), least...) }

// jarEnding is what follows the version in the name of a package's jar.
func jarEnding(classifier string) string {
	if classifier == "" {
		return ".jar"
	}
	return "-" + classifier + ".jar"
}

// jarOf names a dependency's jar in any version.
func jarOf(d jarscan.Dependency) string { return moduleOf(d.Coordinates) + ":" + d.Classifier }

// isMainBesideClassified picks the main jar of a module that the same pom also needs with a classifier.
func isMainBesideClassified(dependencies []jarscan.Dependency) func(jarscan.Dependency) bool {
	classified := map[jarscan.Coordinates]bool{}
	for _, d := range dependencies {
		if d.Classifier != "" {
			classified[d.Coordinates] = true
		}
	}
	return func(d jarscan.Dependency) bool { return d.Classifier == "" && classified[d.Coordinates] }
}

// followed gives the dependencies of one pom that Ivy sees. Before 2.5.2, a classified jar hides the main one.
func (v IvyVersion) followed(dependencies []jarscan.Dependency) []jarscan.Dependency {
	if v.atLeast(2, 5, 2) {
		return dependencies
	}
	return slices.DeleteFunc(slices.Clone(dependencies), isMainBesideClassified(dependencies))
}

// fetched gives the jars that Ivy fetches of those that some packages need. From 2.5.2, a classified
// jar hides the main one unless one pom names both.
func (v IvyVersion) fetched(jars []Jar, packages []cachedPackage) []Jar {
	if !v.atLeast(2, 5, 2) {
		return jars
	}
	hidden := map[string]bool{}
	for _, jar := range jars {
		if jar.Classifier != "" {
			hidden[moduleOf(jar.Coordinates)] = true
		}
	}
	for _, p := range packages {
		isNamedBothWays := isMainBesideClassified(p.dependencies)
		for _, d := range p.dependencies {
			if isNamedBothWays(d) {
				delete(hidden, moduleOf(d.Coordinates))
			}
		}
	}
	return slices.DeleteFunc(jars, func(jar Jar) bool { return jar.Classifier == "" && hidden[moduleOf(jar.Coordinates)] })
}
