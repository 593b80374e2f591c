package maven

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/pom"
	"jarscan/resolve/internal/texts"
)

// ivyFile is an ivy.xml, as Ivy writes one for a POM, or sbt for a project.
type ivyFile struct {
	XMLName xml.Name `xml:"ivy-module"`
	// Publications is nil if the module has the usual jar.
	Publications *struct {
		Artifacts []ivyArtifact `xml:"artifact"`
	} `xml:"publications"`
	Dependencies []struct {
		ivyName
		Artifact   string        `xml:"name,attr"`
		Conf       string        `xml:"conf,attr"`
		Force      bool          `xml:"force,attr"`
		Transitive string        `xml:"transitive,attr"`
		Artifacts  []ivyArtifact `xml:"artifact"`
		Exclusions []ivyName     `xml:"exclude"`
	} `xml:"dependencies>dependency"`
	Overrides  []ivyName `xml:"dependencies>override"`
	Exclusions []ivyName `xml:"dependencies>exclude"`
}

type ivyName struct {
	Group   string `xml:"org,attr"`
	Module  string `xml:"module,attr"`
	Version string `xml:"rev,attr"`
}

func (n ivyName) module() module { return module{cmp.Or(n.Group, "*"), cmp.Or(n.Module, "*")} }

type ivyArtifact struct {
	Classifier string `xml:"classifier,attr"`
	Extension  string `xml:"ext,attr"`
	Conf       string `xml:"conf,attr"`
}

func (a ivyArtifact) isJar() bool { return cmp.Or(a.Extension, "jar") == "jar" }

// isIn reports whether a mapping such as "compile->master(*);runtime->runtime(*)" is for one of some configurations.
func isIn(mapping string, confs ...string) bool {
	for rule := range strings.SplitSeq(cmp.Or(mapping, "*"), ";") {
		own, _, _ := strings.Cut(rule, "->")
		if slices.ContainsFunc(texts.Items(own, ",", strings.TrimSpace), func(conf string) bool { return conf == "*" || slices.Contains(confs, conf) }) {
			return true
		}
	}
	return false
}

func parseIvyFile(data []byte) (descriptor, error) {
	var f ivyFile
	if err := pom.Unmarshal(data, &f); err != nil {
		return descriptor{}, err
	}
	d := descriptor{managed: map[module]string{}}
	isMainJar := func(a ivyArtifact) bool { return a.isJar() && a.Classifier == "" }
	if f.Publications != nil && !slices.ContainsFunc(f.Publications.Artifacts, isMainJar) {
		d.jar = noJar
	}
	for _, override := range f.Overrides {
		d.managed[override.module()] = cmp.Or(override.Version, d.managed[override.module()])
	}
	for _, listed := range f.Dependencies {
		if !isIn(listed.Conf, "compile", "runtime", "default") {
			continue
		}
		needed := dependency{
			Coordinates: jarscan.Coordinates{Group: listed.Group, Artifact: listed.Artifact, Version: listed.Version},
			runtimeOnly: !isIn(listed.Conf, "compile"), forced: listed.Force, intransitive: listed.Transitive == "false",
		}
		for _, exclusion := range slices.Concat(listed.Exclusions, f.Exclusions) {
			needed.exclusions = append(needed.exclusions, exclusion.module())
		}
		for _, a := range listed.Artifacts {
			if !a.isJar() {
				a.Classifier = notAJar
			}
			if isIn(a.Conf, "compile", "runtime", "default") {
				needed.classifiers = append(needed.classifiers, a.Classifier)
			}
		}
		d.dependencies = append(d.dependencies, needed)
	}
	return d, nil
}
