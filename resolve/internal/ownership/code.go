package ownership

import (
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// EntryClass is a class at which a launch enters the user's code, and a jar or folder that holds it.
type EntryClass struct {
	Source *jarscan.Source
	// Name is a binary or an internal name.
	Name string
}

// Code is the one rule for the user's own code in a running process. It is the package trees that
// --own names, wherever they are. With none named, it is the tree of each entry class within its source.
func Code(named []string, entries ...EntryClass) func(*link.Class) bool {
	type tree struct {
		source *jarscan.Source // nil for a named tree
		root   string
	}
	trees := map[tree]bool{}
	for _, name := range named {
		trees[tree{root: treeRoot(name)}] = true
	}
	for _, entry := range entries {
		if entry.Source != nil {
			trees[tree{entry.Source, classfile.PackageOf(classfile.InternalName(entry.Name))}] = true
		}
	}
	return func(class *link.Class) bool {
		if class.Entry == nil {
			return false
		}
		at := tree{root: classfile.PackageOf(class.Name)}
		if len(named) == 0 {
			at.source = class.Entry.Source
		}
		for !trees[at] {
			if at.root = classfile.PackageOf(at.root); at.root == "" { // the unnamed package has none below it
				return false
			}
		}
		return true
	}
}

// treeRoot is the internal name of a package that a user has written as com.acme or com.acme.*.
func treeRoot(name string) string { return strings.TrimRight(classfile.InternalName(name), "/*") }
