package link

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// Entry is one element of a class path, with the reason that it is there.
type Entry struct {
	Source *jarscan.Source
	Origin
	// Platform marks what the cluster provides, as against what the user brings.
	Platform bool
	// Wildcard is the pattern that the entry came from, if any. Entries of one loader that share
	// it have no defined order.
	Wildcard string
	// Shipped marks a jar that is laid out anew for each launch. Even if it is the platform's, no
	// order of its wildcard is presumed to work.
	Shipped bool
	// Unlisted is set if some of the entry's files are not known.
	Unlisted *Unlisted
}

// Unlisted is the part of an entry whose files are not known.
type Unlisted struct {
	// Paths are those of its files and folders. That of the whole entry is ".".
	Paths []string
	// Asked, if set, is called when the answer to a search depends on them.
	Asked func()
}

// IsWithin reports whether a path is that of a folder, or lies below it. All lie below ".".
func IsWithin(path, folder string) bool {
	return folder == "." || strings.HasPrefix(path+"/", folder+"/")
}

// Origin is the reason that an entry is on a class path.
type Origin struct {
	// Kind is for code to test. Each launcher declares the kinds that it tells apart.
	Kind OriginKind
	// Why is for people. It completes "it is on this path because it is ...": "in -libjars", "the job jar".
	Why string
}

// OriginKind names one way onto a class path.
type OriginKind string

// Order is the way in which a loader searches for one name.
type Order uint8

// The search orders. The JDK's own classes come first under all of them.
const (
	ParentFirst Order = iota
	ChildFirst
	ParentOnly
)

// Loader describes a class loader. It must not change once it is in use; any number of VMs of
// one Java release may then share it. A nil *Loader is the JDK's, and one with no Parent but
// a Bootstrap one is the JVM's application loader.
type Loader struct {
	Name    string
	Parent  *Loader
	Entries []Entry
	// Bootstrap marks what -Xbootclasspath/a adds: those classes may be under java.*, and are not verified.
	Bootstrap bool
	// Extension marks the loader of java.ext.dirs, which lies between that one and the class path's.
	Extension bool
	// Order is asked with a class's internal name or a resource's path. Nil means parent first.
	Order func(name string) Order

	indexed    sync.Once
	byPackage  map[string][]*Entry
	folders    []*Entry // always asked, since listing one costs more than looking into it
	packagings sync.Map // *Entry to *packaging

	probes         atomic.Int64 // look-ups in the entries of crowded packages
	classesIndexed sync.Once
	byClass        map[string][]*Entry
}

// IsBuiltIn reports whether the JVM itself makes the loader.
func (l *Loader) IsBuiltIn() bool { return l.Parent == nil || l.Parent.Bootstrap }

// Location is an entry and the loader that holds it.
type Location struct {
	Loader *Loader
	*Entry
}

// Copies lists each copy of a class that the loader can see, the one that it would load first.
// It leaves out the JDK's.
func (l *Loader) Copies(class string, release int) []Location {
	return l.search(class, release, (*Loader).classCandidates, func(s *jarscan.Source) bool { return s.HasClass(class, release) })
}

// Resources lists the entries that hold a file, in the order of ClassLoader.getResources.
func (l *Loader) Resources(file string, release int) []Location {
	return l.search(file, release, (*Loader).candidates, func(s *jarscan.Source) bool { return s.Has(file) })
}

// MayHold reports whether a file lies in a folder that the loader has, but whose files are not known.
func (l *Loader) MayHold(file string) bool {
	return l != nil && (l.Parent.MayHold(file) || slices.ContainsFunc(l.Entries, func(e Entry) bool {
		if e.Unlisted == nil || !slices.ContainsFunc(e.Unlisted.Paths, func(folder string) bool { return IsWithin(file, folder) }) {
			return false
		}
		if e.Unlisted.Asked != nil {
			e.Unlisted.Asked()
		}
		return true
	}))
}

func (l *Loader) search(name string, release int, candidates func(*Loader, string, int) []*Entry, holds func(*jarscan.Source) bool) []Location {
	if l == nil {
		return nil
	}
	order := ParentFirst
	if l.Order != nil {
		order = l.Order(name)
	}
	inherited := l.Parent.search(name, release, candidates, holds)
	if order == ParentOnly {
		return inherited
	}
	var own []Location
	for _, entry := range candidates(l, name, release) {
		if holds(entry.Source) {
			own = append(own, Location{l, entry})
		}
	}
	if order == ChildFirst {
		return append(own, inherited...)
	}
	return append(inherited, own...)
}

// PackageHolder is a jar that the loader can see, and that has classes in the package of a class.
// It is nil if there is none.
func (l *Loader) PackageHolder(class string, release int) *jarscan.Source {
	holders := l.search(class, release, (*Loader).candidates, func(s *jarscan.Source) bool {
		return !s.IsFolder() && s.Package(classfile.PackageOf(class)) != nil
	})
	if len(holders) == 0 {
		return nil
	}
	return holders[0].Source
}
