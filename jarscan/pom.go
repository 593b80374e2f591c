package jarscan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarscan/jarscan/pom"
)

// POM is what one pom.xml says. Its parent is not at hand, so what it inherits is unknown.
type POM struct {
	Coordinates
	Parent       Coordinates
	Dependencies []Dependency
}

// Dependency is a library that a pom names. A ${property} that the pom does not define stays as it is.
type Dependency struct {
	Coordinates
	// Classifier names another jar of the library than its main one, such as linux-x86_64.
	Classifier string
	// Scope is empty if the pom gives none. That means compile, unless its parent manages the scope.
	Scope    string
	Optional bool
	// Profile is the id of the build profile that adds it; empty if it always applies.
	Profile string
	// Exclusions are left out of its own dependencies. They have no version, and either part may be *.
	Exclusions []Coordinates
}

// ParsePOM reads a pom.xml.
func ParsePOM(data []byte) (POM, error) {
	project, err := pom.Decode(data)
	values := project.BuiltIn()
	maps.Copy(values, project.Properties)
	parsed := POM{Coordinates: Coordinates(values.Coordinates(project.Coordinates)), Parent: Coordinates(values.Coordinates(project.Parent))}
	managed := map[[2]string]pom.Dependency{}
	for _, d := range project.Managed {
		managed[[2]string{d.Group, d.Artifact}] = d
	}
	add := func(profile string, dependencies []pom.Dependency) {
		for _, d := range dependencies {
			defaults := managed[[2]string{d.Group, d.Artifact}]
			d.Version, d.Scope = cmp.Or(d.Version, defaults.Version), cmp.Or(d.Scope, defaults.Scope)
			dependency := Dependency{
				Coordinates: Coordinates(values.Coordinates(d.Coordinates)), Classifier: values.ClassifierOf(d), Scope: values.Expand(d.Scope),
				Optional: strings.EqualFold(values.Expand(d.Optional), "true"), Profile: profile,
			}
			for _, exclusion := range slices.Concat(d.Exclusions, defaults.Exclusions) {
				dependency.Exclusions = append(dependency.Exclusions, Coordinates(exclusion))
			}
			parsed.Dependencies = append(parsed.Dependencies, dependency)
		}
	}
	add("", project.Dependencies)
	for _, profile := range project.Profiles {
		add(cmp.Or(strings.TrimSpace(profile.ID), "default"), profile.Dependencies)
	}
	return parsed, err
}
