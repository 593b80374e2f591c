package jarscan

import (
	"slices"
	"strings"

	"jarscan/classfile"
)

// Optional quotes the evidence that the jar can do without a class of another library, given its
// internal name. holder is the jar that has the class, or nil. It is empty if there is no evidence.
func (m *Metadata) Optional(class string, holder *Source) string {
	pkg := classfile.PackageOf(class)
	if slices.Contains(m.OptionalImports, pkg) {
		return "its manifest imports " + classfile.BinaryName(pkg) + " as optional"
	}
	likely := m.Suppliers(pkg)
	if holder != nil {
		likely = slices.DeleteFunc(likely, func(d Dependency) bool { return !holder.Metadata().mayHold(d.Coordinates) })
	}
	if len(likely) > 0 && likely[0].optionalAs() != "" {
		return "its pom.xml marks " + likely[0].Artifact + " as " + likely[0].optionalAs()
	}
	if r := m.requirement(pkg); r.Static {
		return "its module-info requires " + r.Module + " only to compile"
	}
	return ""
}

// Required quotes the evidence that the jar needs the library of a class, given its internal name.
// It is empty if there is no evidence.
func (m *Metadata) Required(class string) string {
	pkg := classfile.PackageOf(class)
	if likely := m.Suppliers(pkg); len(likely) > 0 && likely[0].optionalAs() == "" {
		return "its pom.xml requires " + likely[0].Artifact
	}
	if r := m.requirement(pkg); r.Module != "" && !r.Static {
		return "its module-info requires " + r.Module
	}
	return ""
}

// DependsOn reports whether a pom.xml in the jar lists an artifact of a group, other than for tests.
func (m *Metadata) DependsOn(group string) bool {
	return group != "" && slices.ContainsFunc(m.POMs, func(pom POM) bool {
		return slices.ContainsFunc(pom.Dependencies, func(d Dependency) bool { return d.Group == group && d.Scope != "test" })
	})
}

// mayHold reports whether the jar is an artifact or has it merged in, or has no pom.xml to tell by.
func (m *Metadata) mayHold(artifact Coordinates) bool {
	return len(m.POMs) == 0 || slices.ContainsFunc(m.POMs, func(pom POM) bool { return pom.Artifact == artifact.Artifact })
}

// requirement is the required module whose name is the longest start of the package's.
func (m *Metadata) requirement(pkg string) (best classfile.Requirement) {
	if m.Module == nil {
		return best
	}
	for _, r := range m.Module.Requires {
		if len(r.Module) > len(best.Module) && strings.HasPrefix(pkg+"/", classfile.InternalName(r.Module)+"/") {
			best = r
		}
	}
	return best
}

// Suppliers guesses which dependency holds a package: the one whose name the package spells out
// furthest. It gives all that are equally likely, the required ones first.
func (m *Metadata) Suppliers(pkg string) []Dependency {
	var all, best []Dependency
	for _, pom := range m.POMs {
		all = append(all, pom.Dependencies...)
	}
	all = slices.DeleteFunc(all, func(d Dependency) bool { return d.Scope == "test" })
	segments := strings.Split(pkg, "/")
	furthest := 1
	for _, d := range all {
		switch reach := d.reach(segments); {
		case reach > furthest:
			best = []Dependency{d}
			furthest = reach
		case reach == furthest:
			best = append(best, d)
		}
	}
	// A package that spells only the project's name may be in any of its modules.
	if len(best) > 0 && slices.Contains(nameWords(best[0].Group), segments[furthest-1]) && best[0].hasGenericName() {
		for _, d := range all {
			if d.Group == best[0].Group && d.reach(segments) < furthest {
				best = append(best, d)
			}
		}
	}
	slices.SortStableFunc(best, func(x, y Dependency) int { return strings.Compare(x.optionalAs(), y.optionalAs()) })
	return best
}

// optionalAs is the word by which a pom says that it does not require the dependency, if any.
func (d Dependency) optionalAs() string {
	switch {
	case d.Optional:
		return "optional"
	case d.Scope == "provided":
		return d.Scope
	}
	return ""
}

// genericWords mark a project's main artifact, and are seldom in the names of its packages.
var genericWords = []string{"all", "api", "client", "clients", "common", "core", "java", "jni", "jvm", "library", "runtime"}

// isGeneric counts a version too, as in spark-core_2.12.
func isGeneric(word string) bool {
	return slices.Contains(genericWords, word) || strings.Trim(word, "0123456789") == ""
}

func (c Coordinates) hasGenericName() bool {
	return slices.ContainsFunc(nameWords(c.Artifact), isGeneric)
}

func nameWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '.' || r == '-' || r == '_' })
}

// reach is how many of a package's first segments spell the artifact's name, with what leads up to
// it; 0 if they do not. So commons-text fits neither commons/lang3 nor commons/lang3/text.
func (c Coordinates) reach(segments []string) int {
	group, name := nameWords(c.Group), nameWords(c.Artifact)
	if len(group) == 0 {
		return 0
	}
	short := slices.DeleteFunc(slices.Clone(name), isGeneric)
	if len(short) == 0 {
		short = group[len(group)-1:]
	}
	// An artifact with a name of its own, as org.zeromq:jeromq has, lies in its group's package.
	if slices.Equal(group, segments) && !slices.Contains(group, short[0]) {
		return len(segments)
	}
	reach := max(spelt(name, group, segments), spelt(short, group, segments))
	// The package may leave out the last word of a long name, such as jackson-module-jaxb-annotations.
	if len(short) > 3 {
		reach = max(reach, spelt(short[:len(short)-1], group, segments))
	}
	return reach
}

// spelt finds a name in a package, after segments that the group has too. A project may have moved
// to another domain, so any two may come before a name that the group repeats.
func spelt(name, group, segments []string) (end int) {
	for start := 0; len(name) > 0 && start+len(name) <= len(segments); start++ {
		if slices.EqualFunc(name, segments[start:start+len(name)], sameWord) {
			end = start + len(name)
		}
		isDomain := start == 0 || start == 1 && slices.Contains(group, name[0])
		if !isDomain && !slices.Contains(group, segments[start]) {
			break
		}
	}
	return end
}

// sameWord allows for jackson-annotations in jackson/annotation, and spring-web in springframework/web.
func sameWord(word, segment string) bool {
	return word == segment || word == segment+"s" || word+"framework" == segment
}
