// Package builtfor tells which Spark, Scala and Hadoop a library was built for, from its name and
// its POM. That is evidence for naming a cause: many libraries run on other releases too.
package builtfor

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"jarscan/jarscan"
)

// Versions are those that a library was built for. One that is not known is empty.
type Versions struct {
	// Spark is a release line such as 3.4, or only 3. Scala is a binary version such as 2.12.
	// Hadoop is as exact as it is known, since its modules must match to the last number.
	Spark, Scala, Hadoop string
}

func (v Versions) or(other Versions) Versions {
	return Versions{cmp.Or(v.Spark, other.Spark), cmp.Or(v.Scala, other.Scala), cmp.Or(v.Hadoop, other.Hadoop)}
}

// Differs reports whether two versions are known, and disagree in a number that both have.
// So 3.4 differs from 3.5.5, and 3.5 does not.
func Differs(built, actual string) bool {
	built, actual = leadingNumbers(built, 3)+".", leadingNumbers(actual, 3)+"."
	return built != "." && actual != "." && !strings.HasPrefix(built, actual) && !strings.HasPrefix(actual, built)
}

// leadingNumbers is the start of a version, up to a count of numbers: 3.4 of 3.4.1-amzn-0.
func leadingNumbers(version string, count int) string {
	end := len(version) - len(strings.TrimLeft(version, "0123456789."))
	numbers := strings.Split(strings.Trim(version[:end], "."), ".")
	return strings.Join(numbers[:min(count, len(numbers))], ".")
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// These find versions in names such as a_2.12, a-spark-runtime-3.5, a-spark_3-4_2-12 and 1.0-hadoop3.
var (
	scalaInName  = lazily(`(?:_|scala-?)(2[.-]1[0-3])(?:$|[-_])`)
	sparkInName  = lazily(`spark(?:(?:-[a-z]+)?[-_]([1-9][.-]\d)(?:\.\d+)?|([1-9]\.\d)(?:\.\d+)?|[-_]?([1-9]))(?:$|[-_])`)
	hadoopInName = lazily(`hadoop[-_]?([1-9](?:\.\d+)*)(?:$|[-_])`)
)

func find(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return strings.ReplaceAll(cmp.Or(match[1:]...), "-", ".")
	}
	return ""
}

func ofName(name string) Versions {
	return Versions{Spark: find(sparkInName(), name), Scala: find(scalaInName(), name), Hadoop: find(hadoopInName(), name)}
}

// Coordinates gives what the name of a package tells alone.
func Coordinates(c jarscan.Coordinates) Versions {
	return ofModule(c).or(ofName(c.Artifact)).or(ofName(c.Version))
}

// ofModule gives the version of a package that is a part of Spark, Scala or Hadoop.
func ofModule(c jarscan.Coordinates) (v Versions) {
	switch {
	case c.Group == "org.apache.spark":
		v.Spark, v.Scala = leadingNumbers(c.Version, 2), find(scalaInName(), c.Artifact)
	case c.Group == "org.apache.hadoop":
		v.Hadoop = leadingNumbers(c.Version, 3)
	case c.Group == "org.scala-lang" && strings.HasPrefix(c.Artifact, "scala-"):
		v.Scala = leadingNumbers(c.Version, 2)
	}
	return v
}

// Package gives what the name of a package tells, and else the dependencies that its POM declares.
func Package(c jarscan.Coordinates, declared []jarscan.Dependency) Versions {
	var ofPOM Versions
	for _, d := range declared {
		if d.Scope != "test" && d.Profile == "" {
			ofPOM = ofPOM.or(ofModule(d.Coordinates))
		}
	}
	return Coordinates(c).or(ofPOM)
}

// ForScala renames a package for another binary version of Scala. It may not have been published.
func ForScala(c jarscan.Coordinates, scala string) jarscan.Coordinates {
	if artifact, isSuffixed := strings.CutSuffix(c.Artifact, "_"+Coordinates(c).Scala); isSuffixed {
		c.Artifact = artifact + "_" + scala
	}
	return c
}

// Name is a package as people call it: delta-core 2.4.0.
func Name(c jarscan.Coordinates) string {
	artifact := c.Artifact
	if at := scalaInName().FindStringIndex(artifact); at != nil && at[1] == len(artifact) {
		artifact = strings.TrimSuffix(artifact[:at[0]], "-")
	}
	return strings.TrimSpace(artifact + " " + c.Version)
}
