package remedy

import (
	"os"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
)

// maxSuppliers is how many of the jars that hold a class are tried.
const maxSuppliers = 3

// Suppliers picks the jars that are worth trying for a class. Of several copies of one jar it keeps
// the first that a command line can name.
func Suppliers(need *engine.Need) []*jarscan.Source {
	var jars []*jarscan.Source
	for _, jar := range need.Suppliers {
		at := slices.IndexFunc(jars, func(other *jarscan.Source) bool { return isCopy(need, jar, other) })
		switch {
		case at < 0:
			jars = append(jars, jar)
		case jars[at].IsNested() || !jarscan.IsJarName(jars[at].Path) && jarscan.IsJarName(jar.Path):
			jars[at] = jar
		}
	}
	return jars[:min(len(jars), maxSuppliers)]
}

// isCopy reports whether two jars have the same files, and the same version of the class.
func isCopy(need *engine.Need, a, b *jarscan.Source) bool {
	release := need.Process.Java.Release
	return SameFile(a, b) ||
		a.ClassChecksum(need.Class, release) == b.ClassChecksum(need.Class, release) && slices.Equal(a.Files(), b.Files())
}

// SameFile reports whether two sources are one jar, perhaps by different paths.
func SameFile(a, b *jarscan.Source) bool {
	first, _ := os.Stat(a.Path)
	second, _ := os.Stat(b.Path)
	return a == b || os.SameFile(first, second)
}
