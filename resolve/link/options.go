package link

import (
	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
)

// Options are what the launcher tells a JVM, beside its class path.
type Options struct {
	Java *jdk.API
	// Exports lists the packages that --add-exports or --add-opens gives to class-path code.
	Exports []string
	// Opens lists those that --add-opens gives, with slashes.
	Opens []string
	// DenyInternals is --illegal-access=deny, which matters on Java 9 to 15.
	DenyInternals bool
	// Modules lists what --add-modules names.
	Modules []string
	// Patches is -Xbootclasspath/p. Its classes replace the JDK's, and count as the JDK's.
	Patches []*jarscan.Source
	// Preview is --enable-preview.
	Preview bool
	// Assertions holds the last -ea or -da for each argument: a.B, a... or, for none, the empty one.
	Assertions map[string]bool
	// NoVerify is -noverify.
	NoVerify bool
	// Swap, if set, makes its loser beat its winner: the other order of a wildcard.
	Swap Contest
}

// Asserts reports whether the class's assertions are enabled. The most specific option decides.
func (c *Class) Asserts() bool {
	options := c.vm.Assertions
	if enabled, given := options[c.String()]; given {
		return enabled
	}
	for pkg := classfile.PackageOf(c.Name); ; {
		if enabled, given := options[classfile.BinaryName(pkg)+"..."]; given {
			return enabled
		}
		if pkg = classfile.PackageOf(pkg); pkg == "" {
			return options[""]
		}
	}
}
