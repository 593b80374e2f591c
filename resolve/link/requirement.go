package link

import (
	"runtime"
	"slices"
	"sync"
	"weak"

	"jarscan/classfile"
)

// A requirement is something that must hold for a method to pass verification. Types are spelt as in
// [classfile.Frame].
type requirement struct {
	kind     requirementKind
	constant uint16
	method   *classfile.Member
	from, to string
	merged   string
}

type requirementKind uint8

const (
	// assignment needs a value of type from to fit type to.
	assignment requirementKind = iota
	// protectedUse needs the member that constant names, if it is an inherited protected one, to be
	// used on the class's own kind. The receiver has type from, and the reference names class to.
	protectedUse
	// superCall needs the class to be a subtype of to, whose method it calls with invokespecial.
	superCall
	// mergeTypes and mergeToAssign need the old verifier to merge from and to into merged.
	mergeTypes
	mergeToAssign
	// malformed cannot be met; from says what is wrong with the code.
	malformed
	// excessive cannot be met either: the method is past a limit, and was not verified.
	excessive
)

// A requirementLog lists requirements in the order in which they are first made.
type requirementLog struct {
	requirements []requirement
	seen         map[requirement]bool
}

// add reports whether the requirement is new.
func (l *requirementLog) add(r requirement) bool {
	key := r
	key.method = nil
	if l.seen[key] {
		return false
	}
	if l.seen == nil {
		l.seen = map[requirement]bool{}
	}
	l.seen[key] = true
	l.requirements = append(l.requirements, r)
	return true
}

// take empties the log, and keeps its memory.
func (l *requirementLog) take() []requirement {
	requirements := slices.Clone(l.requirements)
	l.requirements = l.requirements[:0]
	clear(l.seen)
	return requirements
}

// A requirementCache keeps a class file's requirements for as long as the file lives, so that the VMs of a
// launch's processes, other orders and re-checked fixes go through its code only once.
type requirementCache struct{ byFile sync.Map }

var checkedRequirements, inferredRequirements requirementCache

func (c *requirementCache) get(file *classfile.Class) (requirements []requirement, found bool) {
	known, found := c.byFile.Load(weak.Make(file))
	requirements, _ = known.([]requirement)
	return requirements, found
}

func (c *requirementCache) put(file *classfile.Class, requirements []requirement) {
	key := weak.Make(file)
	if _, known := c.byFile.Swap(key, requirements); !known {
		runtime.AddCleanup(file, func(key weak.Pointer[classfile.Class]) { c.byFile.Delete(key) }, key)
	}
}
