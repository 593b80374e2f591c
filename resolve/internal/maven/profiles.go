package maven

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/pom"
)

// isActive reports whether Ivy applies a profile on a Java release. Unlike Maven, it takes any one condition
// to be enough. The files that a profile names, which are those of its build, are taken to be absent.
func isActive(a pom.Activation, java int, properties pom.Properties) bool {
	jdk, notJDK := strings.CutPrefix(strings.TrimSpace(a.JDK), "!")
	name, notProperty := strings.CutPrefix(a.PropertyName, "!")
	value, isDefined := properties[name]
	return strings.EqualFold(a.ByDefault, "true") ||
		jdk != "" && isInRange(java, jdk) != notJDK ||
		name != "" && (isDefined && (a.PropertyValue == "" || a.PropertyValue == value)) != notProperty ||
		isLinux(a.OS) ||
		a.MissingFile != "" && a.ExistingFile == ""
}

// isLinux matches x86-64 Linux as Ivy does, which compares the family with the system's name, so that "unix" fails.
func isLinux(os pom.OS) bool {
	allows := func(wanted, actual string) bool { return wanted == "" || strings.TrimSpace(wanted) == actual }
	return os != pom.OS{} && os.Version == "" && allows(os.Family, "Linux") && allows(os.Name, "Linux") && allows(os.Arch, "amd64")
}

// isInRange matches a release against a version, such as 1.8, or ranges, such as (,1.8],[17,).
func isInRange(java int, ranges string) bool {
	version := strconv.Itoa(java)
	if java <= 8 {
		version = fmt.Sprint("1.", java)
	}
	compare := func(bound string) int { return jarscan.CompareVersions(version, bound) }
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
