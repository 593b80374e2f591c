package maven

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/pom"
)

func isOptional(d pom.Dependency) bool { return strings.EqualFold(d.Optional, "true") }

// isRunTimeScope counts a scope that Ivy does not know as compile.
func isRunTimeScope(scope string) bool {
	return scope != "test" && scope != "provided" && scope != "system"
}

// jarTypes are the packagings and types whose files are jars.
var jarTypes = []string{"", "jar", "test-jar", "bundle", "ejb", "maven-plugin", "eclipse-plugin", "jbi-component", "jbi-shared-library", "orbit", "hk2-jar"}

func (m *model) descriptor(ivy IvyVersion) descriptor {
	own := m.values.Coordinates(m.project.Coordinates)
	if m.project.Relocation != nil {
		to := m.values.Coordinates(*m.project.Relocation)
		moved := jarscan.Coordinates{Group: cmp.Or(to.Group, own.Group), Artifact: cmp.Or(to.Artifact, own.Artifact), Version: cmp.Or(to.Version, own.Version)}
		return descriptor{jar: noJar, dependencies: []dependency{{Coordinates: moved, forced: true}}}
	}
	d := descriptor{managed: map[module]string{}, partial: m.partial}
	if packaging := m.values.Expand(m.project.Packaging); packaging == "pom" {
		d.jar = optionalJar
	} else if !slices.Contains(jarTypes, packaging) {
		d.jar = noJar
	}
	managed := m.management()
	for name, entry := range managed {
		d.managed[name] = entry.Version
	}
	d.dependencies = slices.DeleteFunc(runTimeDependencies(m.declared(managed), ivy), func(needed dependency) bool {
		return needed.Group == own.Group && needed.Artifact == own.Artifact
	})
	return d
}

// runTimeDependencies follows Ivy 2.5, which makes one dependency of all mentions of a package, whatever their
// scopes. So the exclusions of a later mention for tests hold at run time too.
func runTimeDependencies(declared []pom.Dependency, ivy IvyVersion) (dependencies []dependency) {
	var mentions [][]pom.Dependency
	positions := map[pom.Coordinates]int{}
	for _, d := range declared {
		if at, isRepeated := positions[d.Coordinates]; isRepeated && ivy.atLeast(2, 5) {
			mentions[at] = append(mentions[at], d)
		} else {
			positions[d.Coordinates] = len(mentions)
			mentions = append(mentions, []pom.Dependency{d})
		}
	}
	for _, all := range mentions {
		first := slices.IndexFunc(all, isForRunTime)
		if first < 0 {
			continue
		}
		merged := dependencyOf(all[first], ivy)
		// Before Ivy 2.5.2, a classified jar hides the main one.
		if ivy.atLeast(2, 5, 2) && len(all) > 1 && slices.ContainsFunc(all, func(d pom.Dependency) bool {
			return isForRunTime(d) && dependencyOf(d, ivy).classifiers == nil
		}) {
			merged.classifiers = append(merged.classifiers, "")
		}
		for _, d := range all[first+1:] {
			later := dependencyOf(d, ivy)
			merged.exclusions = append(merged.exclusions, later.exclusions...)
			if isForRunTime(d) {
				merged.classifiers = append(merged.classifiers, later.classifiers...)
				merged.runtimeOnly = merged.runtimeOnly && later.runtimeOnly
			}
		}
		dependencies = append(dependencies, merged)
	}
	return dependencies
}

func isForRunTime(d pom.Dependency) bool { return !isOptional(d) && isRunTimeScope(d.Scope) }

func dependencyOf(declared pom.Dependency, ivy IvyVersion) dependency {
	d := dependency{Coordinates: jarscan.Coordinates(declared.Coordinates), runtimeOnly: declared.Scope == "runtime", forced: true}
	if !slices.Contains(jarTypes, declared.Type) {
		d.classifiers = []string{notAJar}
	} else if declared.Classifier != "" || declared.Type != "" && declared.Type != "jar" {
		d.classifiers = []string{declared.Classifier}
	}
	for _, e := range declared.Exclusions {
		// An older Ivy takes *:* for an ordinary exclusion, which then fits the dependency's own jar too.
		if e.Group == "*" && e.Artifact == "*" && ivy.atLeast(2, 5) {
			d.intransitive = true
		} else {
			d.exclusions = append(d.exclusions, module{e.Group, e.Artifact})
		}
	}
	return d
}
