package audit

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/texts"
)

// absentPackage names a package of which no jar has any class.
type absentPackage string

func (p absentPackage) String() string { return "no jar has the package " + string(p) }

// wrongVersion says where a class that does not fit comes from. shadowed has a different copy, or is nil.
type wrongVersion struct {
	class            string
	loaded, shadowed *jarscan.Source
}

func (w wrongVersion) String() string {
	from := classfile.BinaryName(w.class) + " comes from " + w.loaded.Label()
	if w.shadowed != nil {
		return from + ", which shadows another copy in " + w.shadowed.Label()
	}
	return from
}

// extent says how many classes run into the same failure, and in which jars.
type extent struct {
	classes int
	jars    []string
}

func (e extent) String() string {
	const maxNamed = 3
	names := e.jars
	if more := len(names) - maxNamed; more > 1 {
		names = append(slices.Clone(names[:maxNamed]), fmt.Sprintf("%d more jars", more))
	}
	return fmt.Sprintf("it affects %d classes of %s", e.classes, texts.And(names))
}
