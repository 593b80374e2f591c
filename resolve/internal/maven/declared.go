package maven

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/smallfile"
)

// IsRequired reports whether a dependency is needed at run time by whoever uses the package.
func IsRequired(d jarscan.Dependency) bool {
	scope := cmp.Or(d.Scope, "compile")
	return !d.Optional && d.Profile == "" && (scope == "compile" || scope == "runtime")
}

// StoredAs gives the package that a jar's path names in a Maven repository or an Ivy cache. In a
// repository the group is not known, since nothing marks the folder where it starts.
func StoredAs(jar string) (c jarscan.Coordinates, isStored bool) {
	parts := strings.Split(filepath.ToSlash(jar), "/")
	slices.Reverse(parts)
	if len(parts) < 5 {
		return c, false
	}
	rest, isNamed := strings.CutPrefix(strings.TrimSuffix(parts[0], ".jar"), parts[2]+"-")
	switch {
	case isNamed && strings.HasPrefix(rest, parts[1]):
		return jarscan.Coordinates{Artifact: parts[2], Version: parts[1]}, true
	case isNamed && parts[4] == "cache":
		return jarscan.Coordinates{Group: parts[3], Artifact: parts[2], Version: rest}, true
	}
	return c, false
}

// Declared lists the dependencies in the POM of a jar, of every scope. The POM and its parents are looked for
// beside the jar, in the repository or Ivy folder that holds it, and in folders. Failing that, embedded is the POM.
func Declared(c jarscan.Coordinates, jar string, embedded []byte, folders []string) []jarscan.Dependency {
	const deepestGroup = 8
	folders = slices.Clone(folders)
	for folder, depth := filepath.Dir(jar), 0; depth < deepestGroup; depth++ {
		folder = filepath.Dir(folder)
		folders = append(folders, folder)
	}
	pom, _ := jarscan.ReadPOM(c, 0, func(of jarscan.Coordinates) ([]byte, error) {
		var paths []string
		if of == c {
			paths = append(paths, strings.TrimSuffix(jar, ".jar")+".pom", filepath.Join(filepath.Dir(jar), c.Artifact+"-"+c.Version+".pom"))
		}
		for _, folder := range folders {
			paths = append(paths, caches{Resolver: Resolver{Repository: folder}}.inMaven(of, ".pom"),
				filepath.Join(folder, "cache", of.Group, of.Artifact, "ivy-"+of.Version+".xml.original"))
		}
		for _, path := range paths {
			if text, err := smallfile.Read(path); err == nil {
				return []byte(text), nil
			}
		}
		if of == c {
			return embedded, nil
		}
		return nil, fs.ErrNotExist
	})
	return pom.Dependencies
}
