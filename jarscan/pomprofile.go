package jarscan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type profileXML struct {
	ID           string          `xml:"id"`
	Activation   activationXML   `xml:"activation"`
	Properties   propertiesXML   `xml:"properties"`
	Dependencies []dependencyXML `xml:"dependencies>dependency"`
	Managed      []dependencyXML `xml:"dependencyManagement>dependencies>dependency"`
}

type activationXML struct {
	ByDefault     string `xml:"activeByDefault"`
	JDK           string `xml:"jdk"`
	PropertyName  string `xml:"property>name"`
	PropertyValue string `xml:"property>value"`
	OS            osXML  `xml:"os"`
	MissingFile   string `xml:"file>missing"`
	ExistingFile  string `xml:"file>exists"`
}

type osXML struct {
	Name    string `xml:"name"`
	Family  string `xml:"family"`
	Arch    string `xml:"arch"`
	Version string `xml:"version"`
}

// activateProfiles merges the profiles that Ivy would on a Java release. Unlike Maven, it takes any
// one condition to be enough, and lets a profile override none of the pom's own properties.
func (p *pomXML) activateProfiles(java int) {
	var inactive []profileXML
	for _, profile := range p.Profiles {
		if java == 0 || !profile.Activation.holds(java, p.values()) {
			inactive = append(inactive, profile)
			continue
		}
		p.Properties.All = slices.Concat(profile.Properties.All, p.Properties.All)
		p.Managed = append(p.Managed, profile.Managed...)
		p.Dependencies = append(p.Dependencies, profile.Dependencies...)
	}
	p.Profiles = inactive
}

// holds takes the files that a profile names, which are those of its build, to be absent.
func (a activationXML) holds(java int, properties pomValues) bool {
	jdk, notJDK := strings.CutPrefix(strings.TrimSpace(a.JDK), "!")
	name, notProperty := strings.CutPrefix(a.PropertyName, "!")
	value, isDefined := properties["${"+name+"}"]
	return strings.EqualFold(a.ByDefault, "true") ||
		jdk != "" && isInRange(java, jdk) != notJDK ||
		name != "" && (isDefined && (a.PropertyValue == "" || a.PropertyValue == value)) != notProperty ||
		a.OS.isLinux() ||
		a.MissingFile != "" && a.ExistingFile == ""
}

// isLinux matches x86-64 Linux as Ivy does, which compares the family with the system's name, so that "unix" fails.
func (os osXML) isLinux() bool {
	allows := func(wanted, actual string) bool { return wanted == "" || strings.TrimSpace(wanted) == actual }
	return os != osXML{} && os.Version == "" && allows(os.Family, "Linux") && allows(os.Name, "Linux") && allows(os.Arch, "amd64")
}

// isInRange matches a release against a version, such as 1.8, or ranges, such as (,1.8],[17,).
func isInRange(java int, ranges string) bool {
	version := strconv.Itoa(java)
	if java <= 8 {
		version = fmt.Sprint("1.", java)
	}
	compare := func(bound string) int { return CompareVersions(version, bound) }
	if !strings.Contains(ranges, ",") {
		return compare(ranges) == 0
	}
	bounds := regexp.MustCompile(`([\[(])([\d.]*),([\d.]*)([\])]?)`).FindAllStringSubmatch(strings.ReplaceAll(ranges, " ", ""), -1)
	return slices.ContainsFunc(bounds, func(match []string) bool {
		lower, upper := match[2], match[3]
		return (lower == "" || compare(lower) > 0 || compare(lower) == 0 && match[1] != "(") &&
			(upper == "" || compare(upper) < 0 || compare(upper) == 0 && match[4] != ")")
	})
}
