package spark

import (
	"slices"

	"jarscan/jarscan"
)

// An ivyVersion is that of the Ivy with which Spark resolves packages. Its releases differ in when
// they fetch a module's main jar beside one with a classifier. An unknown one counts as the newest.
type ivyVersion string

func (s *installation) ivyVersion() ivyVersion {
	if ivy := s.holder("org/apache/ivy/Ivy.class"); ivy != nil {
		return ivyVersion(ivy.Coordinates().Version)
	}
	return ""
}

func (v ivyVersion) atLeast(least ...int) bool { return jarscan.VersionAtLeast(string(v), least...) }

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
func (v ivyVersion) followed(dependencies []jarscan.Dependency) []jarscan.Dependency {
	if v.atLeast(2, 5, 2) {
		return dependencies
	}
	return slices.DeleteFunc(slices.Clone(dependencies), isMainBesideClassified(dependencies))
}

// fetched gives the jars that Ivy fetches of those that some packages need. From 2.5.2, a classified
// jar hides the main one unless one pom names both.
func (v ivyVersion) fetched(jars []packageJar, packages []cachedPackage) []packageJar {
	if !v.atLeast(2, 5, 2) {
		return jars
	}
	hidden := map[string]bool{}
	for _, jar := range jars {
		if jar.classifier != "" {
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
	return slices.DeleteFunc(jars, func(jar packageJar) bool { return jar.classifier == "" && hidden[moduleOf(jar.Coordinates)] })
}
