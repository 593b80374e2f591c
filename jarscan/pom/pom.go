// Package pom decodes Maven's pom.xml, as it is written. Package jarscan reads the one in a jar with
// it, and resolve/internal/maven adds what a POM inherits and imports.
package pom

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"io"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Coordinates name an artifact.
type Coordinates struct {
	Group    string `xml:"groupId"`
	Artifact string `xml:"artifactId"`
	Version  string `xml:"version"`
}

// Project is a whole pom.xml. Its group and version default to its parent's.
type Project struct {
	XMLName xml.Name `xml:"project"`
	Coordinates
	Parent    Coordinates `xml:"parent"`
	Packaging string      `xml:"packaging"`
	// Relocation is set if the artifact has moved. The parts that it leaves out stay the same.
	Relocation *Coordinates `xml:"distributionManagement>relocation"`
	Section
	Profiles []Profile `xml:"profiles>profile"`
}

// Section is what both a project and each of its profiles may declare.
type Section struct {
	Properties   Properties   `xml:"properties"`
	Dependencies []Dependency `xml:"dependencies>dependency"`
	Managed      []Dependency `xml:"dependencyManagement>dependencies>dependency"`
}

// Dependency is a library that a project needs, or whose version it manages.
type Dependency struct {
	Coordinates
	Classifier string        `xml:"classifier"`
	Type       string        `xml:"type"`
	Scope      string        `xml:"scope"`
	Optional   string        `xml:"optional"`
	Exclusions []Coordinates `xml:"exclusions>exclusion"`
}

// Profile is a section that applies only to some builds.
type Profile struct {
	ID         string     `xml:"id"`
	Activation Activation `xml:"activation"`
	Section
}

// Activation says when a profile applies.
type Activation struct {
	ByDefault     string `xml:"activeByDefault"`
	JDK           string `xml:"jdk"`
	PropertyName  string `xml:"property>name"`
	PropertyValue string `xml:"property>value"`
	OS            OS     `xml:"os"`
	MissingFile   string `xml:"file>missing"`
	ExistingFile  string `xml:"file>exists"`
}

// OS is the system that a profile asks for.
type OS struct {
	Name    string `xml:"name"`
	Family  string `xml:"family"`
	Arch    string `xml:"arch"`
	Version string `xml:"version"`
}

// Decode reads a pom.xml. With an error it gives an empty project.
func Decode(data []byte) (*Project, error) {
	var project Project
	if err := Unmarshal(data, &project); err != nil {
		return &Project{}, err
	}
	project.Group, project.Version = cmp.Or(project.Group, project.Parent.Group), cmp.Or(project.Version, project.Parent.Version)
	return &project, nil
}

// Unmarshal is [xml.Unmarshal] for the files of Maven and Ivy, which may be in any encoding.
func Unmarshal(data []byte, into any) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return err
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader, decoder.Entity = charset.NewReaderLabel, xml.HTMLEntity // Maven allows &oslash;
	if !bytes.Equal(text, data) {                                                  // a byte order mark beats the declaration
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	}
	return decoder.Decode(into)
}

// ClassifierOf names the jar that a dependency asks for. It is empty for the main one.
func (p Properties) ClassifierOf(d Dependency) string {
	if p.Expand(d.Type) == "test-jar" {
		return cmp.Or(p.Expand(d.Classifier), "tests")
	}
	return p.Expand(d.Classifier)
}
