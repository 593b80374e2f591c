package artifacts

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const dependencyPlugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"

// Jar returns the file of one Maven artifact, named group:artifact:version[:type[:classifier]].
func Jar(coordinates string) (string, error) {
	dir, err := Cached("maven/jar", coordinates, func(dir string) error {
		return runAlone("mvn", "-B", "-q", dependencyPlugin+":copy", "-Dartifact="+coordinates, "-DoutputDirectory="+dir)
	})
	if err != nil {
		return "", err
	}
	files, err := filepath.Glob(filepath.Join(dir, "[^.]*"))
	if err != nil || len(files) != 1 {
		return "", fmt.Errorf("%s should hold one artifact, and holds %q", dir, files)
	}
	return files[0], nil
}

// Libs returns a folder that holds the jars of these artifacts, named as for [Jar], and of their
// runtime dependencies. "-GROUP" keeps a group out of the dependencies of the artifact before it.
func Libs(coordinates ...string) (string, error) {
	var project pom
	for _, c := range coordinates {
		if group, excluded := strings.CutPrefix(c, "-"); excluded {
			last := &project.Dependencies[len(project.Dependencies)-1]
			last.Exclusions = append(last.Exclusions, exclusion{Group: group, Artifact: "*"})
		} else {
			project.Dependencies = append(project.Dependencies, parseDependency(c))
		}
	}
	return Cached("maven/libs", project, func(dir string) error {
		jars, err := project.runtimeJars()
		if err != nil {
			return err
		}
		return copyInto(dir, jars...)
	})
}

// pom is the part of a Maven project that decides its class path.
type pom struct {
	XMLName      xml.Name     `xml:"project"`
	ModelVersion string       `xml:"modelVersion"`
	Group        string       `xml:"groupId"`
	Artifact     string       `xml:"artifactId"`
	Version      string       `xml:"version"`
	Managed      []dependency `xml:"dependencyManagement>dependencies>dependency"`
	Dependencies []dependency `xml:"dependencies>dependency"`
}

type dependency struct {
	Group      string `xml:"groupId"`
	Artifact   string `xml:"artifactId"`
	Version    string `xml:"version"`
	Type       string `xml:"type,omitempty"`
	Classifier string `xml:"classifier,omitempty"`
	Scope      string `xml:"scope,omitempty"`

	Exclusions []exclusion `xml:"exclusions>exclusion"`
}

type exclusion struct {
	Group    string `xml:"groupId"`
	Artifact string `xml:"artifactId"`
}

func parseDependency(coordinates string) dependency {
	var parts [5]string
	copy(parts[:], strings.Split(coordinates, ":"))
	return dependency{Group: parts[0], Artifact: parts[1], Version: parts[2], Type: parts[3], Classifier: parts[4]}
}

// runtimeJars has Maven resolve the project, and returns files of the local repository.
func (p pom) runtimeJars() ([]string, error) {
	p.ModelVersion, p.Group, p.Artifact, p.Version = "4.0.0", "jarscan", "fetch", "1"
	text, err := xml.Marshal(p)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "jarscan-pom")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	file, output := filepath.Join(dir, "pom.xml"), filepath.Join(dir, "classpath")
	if err := os.WriteFile(file, text, 0o644); err != nil {
		return nil, err
	}
	err = runAlone("mvn", "-B", "-q", "-f", file, dependencyPlugin+":build-classpath",
		"-DincludeScope=runtime", "-Dmdep.outputFile="+output)
	if err != nil {
		return nil, err
	}
	classPath, err := os.ReadFile(output)
	return filepath.SplitList(string(classPath)), err
}
