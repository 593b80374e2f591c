package main

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/texts"
)

const visible = classfile.Public | classfile.Protected

// isNameable leaves out what no source code can refer to.
func isNameable(m *classfile.Member) bool {
	return (!m.Flags.Has(classfile.Synthetic) || m.Flags.Has(visible)) && m.Name != "<clinit>"
}

// smallBlocksFor makes the packages that every check reads cheap to reach, and packs the rest tightly.
func smallBlocksFor(size int, packages ...string) func(folder string) int {
	return func(folder string) int {
		if folder == "" || strings.HasPrefix(folder, "META-INF") || texts.HasAnyPrefix(folder, packages...) {
			return size
		}
		return 512 << 10
	}
}
