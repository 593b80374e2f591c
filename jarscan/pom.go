package jarscan

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/charset"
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

type pomXML struct {
	XMLName xml.Name `xml:"project"`
	Coordinates
	Parent       Coordinates     `xml:"parent"`
	Properties   propertiesXML   `xml:"properties"`
	Dependencies []dependencyXML `xml:"dependencies>dependency"`
	Managed      []dependencyXML `xml:"dependencyManagement>dependencies>dependency"`
	Profiles     []profileXML    `xml:"profiles>profile"`
}

type propertiesXML struct {
	All []struct {
		XMLName xml.Name
		Value   string `xml:",chardata"`
	} `xml:",any"`
}

type dependencyXML struct {
	Coordinates
	Classifier string        `xml:"classifier"`
	Type       string        `xml:"type"`
	Scope      string        `xml:"scope"`
	Optional   string        `xml:"optional"`
	Exclusions []Coordinates `xml:"exclusions>exclusion"`
}

// ParsePOM reads a pom.xml.
func ParsePOM(data []byte) (POM, error) {
	project, err := decodePOM(data)
	return project.pom(), err
}

// maxPOMParents bounds a chain of parents, which may be a loop.
const maxPOMParents = 16

// ReadPOM reads the pom.xml of an artifact in a repository, with the properties, managed versions
// and dependencies that it inherits from those of its parents that are there. The profiles
// that are active on a Java release count as the pom's own; zero activates none.
func ReadPOM(artifact Coordinates, java int, read func(Coordinates) ([]byte, error)) (POM, error) {
	data, err := read(artifact)
	if err != nil {
		return POM{}, err
	}
	project, err := decodePOM(data)
	project.activateProfiles(java)
	for parent, depth := project, 0; parent.Parent.Artifact != "" && depth < maxPOMParents; depth++ {
		data, _ := read(parent.Parent)
		parent, _ = decodePOM(data) // one that cannot be read gives nothing
		parent.activateProfiles(java)
		project.Properties.All = slices.Concat(parent.Properties.All, project.Properties.All)
		project.Managed = slices.Concat(parent.Managed, project.Managed)
		project.Dependencies = slices.Concat(project.Dependencies, parent.Dependencies)
	}
	return project.pom(), err
}

func decodePOM(data []byte) (*pomXML, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader, decoder.Entity = charset.NewReaderLabel, xml.HTMLEntity // Maven allows &oslash;
	var project pomXML
	if err := decoder.Decode(&project); err != nil {
		return &pomXML{}, err
	}
	project.Group, project.Version = cmp.Or(project.Group, project.Parent.Group), cmp.Or(project.Version, project.Parent.Version)
	return &project, nil
}

func (p *pomXML) pom() POM {
	values := p.values()
	pom := POM{Coordinates: values.coordinates(p.Coordinates), Parent: values.coordinates(p.Parent)}
	managed := map[[2]string]dependencyXML{}
	for _, d := range p.Managed {
		managed[[2]string{d.Group, d.Artifact}] = d
	}
	add := func(profile string, dependencies []dependencyXML) {
		for _, d := range dependencies {
			defaults := managed[[2]string{d.Group, d.Artifact}]
			d.Version, d.Scope = cmp.Or(d.Version, defaults.Version), cmp.Or(d.Scope, defaults.Scope)
			if d.Type == "test-jar" {
				d.Classifier = cmp.Or(d.Classifier, "tests")
			}
			pom.Dependencies = append(pom.Dependencies, Dependency{
				Coordinates: values.coordinates(d.Coordinates), Classifier: values.expand(d.Classifier), Scope: values.expand(d.Scope),
				Optional: strings.EqualFold(values.expand(d.Optional), "true"), Profile: profile,
				Exclusions: slices.Concat(d.Exclusions, defaults.Exclusions),
			})
		}
	}
	add("", p.Dependencies)
	for _, profile := range p.Profiles {
		add(cmp.Or(strings.TrimSpace(profile.ID), "default"), profile.Dependencies)
	}
	return pom
}

// pomValues are a pom's properties, by reference: ${name}.
type pomValues map[string]string

func (p *pomXML) values() pomValues {
	values := pomValues{
		"${project.groupId}": p.Group, "${project.artifactId}": p.Artifact, "${project.version}": p.Version,
		"${project.parent.groupId}": p.Parent.Group, "${project.parent.version}": p.Parent.Version,
	}
	for _, property := range p.Properties.All {
		values["${"+property.XMLName.Local+"}"] = strings.TrimSpace(property.Value)
	}
	return values
}

func (v pomValues) coordinates(c Coordinates) Coordinates {
	return Coordinates{Group: v.expand(c.Group), Artifact: v.expand(c.Artifact), Version: v.expand(c.Version)}
}

var pomReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[^}]*}`) })

// A property may refer to itself, so the references replaced in one value and its length are bounded.
const (
	maxPOMExpansions = 16
	maxPOMValue      = 1024
)

func (v pomValues) expand(text string) string {
	for range maxPOMExpansions {
		reference := pomReference().FindString(text)
		value, defined := v[reference]
		if !defined || len(text)+len(value) > maxPOMValue {
			break
		}
		text = strings.Replace(text, reference, value, 1)
	}
	return strings.TrimSpace(text)
}
