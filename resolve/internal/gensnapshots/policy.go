package main

import (
	"slices"
	"strings"

	"jarscan/classfile"
)

const visible = classfile.Public | classfile.Protected

// isNameable leaves out what no source code can refer to.
func isNameable(m *classfile.Member) bool {
	return (!m.Flags.Has(classfile.Synthetic) || m.Flags.Has(visible)) && m.Name != "<clinit>"
}

func isUnder(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// smallBlocksFor makes the packages that every check reads cheap to reach, and packs the rest tightly.
func smallBlocksFor(size int, packages ...string) func(folder string) int {
	return func(folder string) int {
		if folder == "" || isUnder(folder, "META-INF") || isUnder(folder, packages...) {
			return size
		}
		return 512 << 10
	}
}
