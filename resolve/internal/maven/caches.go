package maven

import (
	"cmp"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

// caches reads the folders in which Ivy and Maven keep what they have fetched, and remembers what it has read.
type caches struct {
	Resolver
	found map[jarscan.Coordinates]cachedPackage
}

// A cachedPackage is what the caches have of one version of a module.
type cachedPackage struct {
	jarscan.Coordinates
	// dependencies are those that it needs at run time, if it is described.
	dependencies []jarscan.Dependency
	described    bool
	// needsNoJar is set for a package that only lists others.
	needsNoJar bool
}

// has reports whether the caches can supply a dependency.
func (c caches) has(d jarscan.Dependency) bool {
	return c.jar(d.Coordinates, d.Classifier) != "" || d.Classifier == "" && c.find(d.Coordinates).needsNoJar
}

func (c caches) inMaven(p jarscan.Coordinates, extension string) string {
	return filepath.Join(c.Repository, strings.ReplaceAll(p.Group, ".", "/"), p.Artifact, p.Version, p.Artifact+"-"+p.Version+extension)
}

// jar is the path of a package's jar, or empty.
func (c caches) jar(p jarscan.Coordinates, classifier string) string {
	ending := jarEnding(classifier)
	file := p.Artifact + "-" + p.Version + ending
	paths := []string{c.inMaven(p, ending)}
	for _, ivy := range c.IvyHomes {
		module := filepath.Join(ivy, "cache", p.Group, p.Artifact)
		paths = append(paths, filepath.Join(ivy, "jars", p.Group+"_"+file), filepath.Join(module, "jars", file),
			filepath.Join(module, "bundles", file), filepath.Join(module, "test-jars", file),
			filepath.Join(ivy, "local", p.Group, p.Artifact, p.Version, "jars", p.Artifact+ending))
	}
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return ""
}

func (c caches) find(coordinates jarscan.Coordinates) cachedPackage {
	p, known := c.found[coordinates]
	if !known {
		p = cachedPackage{Coordinates: coordinates}
		// Ivy's descriptor is asked first, since its versions are worked out already.
		p.described = slices.ContainsFunc(c.IvyHomes, p.readIvy) || p.readPOM(c)
		c.found[coordinates] = p
	}
	return p
}

func (p *cachedPackage) readPOM(c caches) bool {
	java := 0 // an older Ivy activates no profile by the Java release
	if c.Ivy.atLeast(2, 5, 0) {
		java = c.Java
	}
	pom, err := jarscan.ReadPOM(p.Coordinates, java, func(of jarscan.Coordinates) ([]byte, error) {
		text, err := smallfile.Read(c.inMaven(of, ".pom"))
		p.needsNoJar = p.needsNoJar || of == p.Coordinates && strings.Contains(text, "<packaging>pom</packaging>")
		return []byte(text), err
	})
	for _, d := range pom.Dependencies {
		if scope := cmp.Or(d.Scope, "compile"); !d.Optional && d.Profile == "" && (scope == "compile" || scope == "runtime") {
			p.dependencies = append(p.dependencies, d)
		}
	}
	return err == nil
}

type ivyModule struct {
	// Publications is nil if the module has the usual jar.
	Publications *struct {
		Artifacts []struct{} `xml:"artifact"`
	} `xml:"publications"`
	Dependencies []struct {
		Group    string `xml:"org,attr"`
		Artifact string `xml:"name,attr"`
		Version  string `xml:"rev,attr"`
		Conf     string `xml:"conf,attr"`
		// Jars is empty for the main one alone.
		Jars       []ivyJar `xml:"artifact"`
		Exclusions []struct {
			Group    string `xml:"org,attr"`
			Artifact string `xml:"module,attr"`
		} `xml:"exclude"`
	} `xml:"dependencies>dependency"`
}

type ivyJar struct {
	Classifier string `xml:"classifier,attr"`
	Conf       string `xml:"conf,attr"`
}

func isForRunning(conf string) bool {
	return texts.HasAnyPrefix(cmp.Or(conf, "default"), "compile", "runtime", "default")
}

func (p *cachedPackage) readIvy(home string) bool {
	var module ivyModule
	text, err := smallfile.Read(filepath.Join(home, "cache", p.Group, p.Artifact, "ivy-"+p.Version+".xml"))
	if err != nil || xml.Unmarshal([]byte(text), &module) != nil {
		return false
	}
	p.needsNoJar = module.Publications != nil && len(module.Publications.Artifacts) == 0
	for _, d := range module.Dependencies {
		needed := jarscan.Dependency{Coordinates: jarscan.Coordinates{Group: d.Group, Artifact: d.Artifact, Version: d.Version}}
		for _, e := range d.Exclusions {
			needed.Exclusions = append(needed.Exclusions, jarscan.Coordinates{Group: cmp.Or(e.Group, "*"), Artifact: cmp.Or(e.Artifact, "*")})
		}
		if !isForRunning(d.Conf) {
			continue
		}
		jars := slices.DeleteFunc(d.Jars, func(jar ivyJar) bool { return !isForRunning(jar.Conf) })
		if len(jars) == 0 {
			jars = []ivyJar{{}}
		}
		for _, jar := range jars {
			needed.Classifier = jar.Classifier
			p.dependencies = append(p.dependencies, needed)
		}
	}
	return true
}
