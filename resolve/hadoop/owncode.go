package hadoop

import (
	"errors"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/internal/parallel"
	"jarscan/jarscan"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// A survey reads the user's own classes out of some jars and folders.
type survey struct {
	sources []*jarscan.Source
	release int
	// hierarchy sees the sources and their libraries. It needs no platform.
	hierarchy *roles.Hierarchy
	unread    []unreadClass
}

type unreadClass struct {
	source *jarscan.Source
	name   string
	err    error
}

// findings has one for the first class of each source that could not be read, and may be part of a
// program. Real libraries hold damaged classes that nothing loads, so beside readable programs
// those of other packages are left to the check, which reports them if it gets there.
func (v *survey) findings(classes []*classfile.Class) (findings []engine.Draft) {
	if len(v.unread) == 0 {
		return nil
	}
	programs, blamed := map[string]bool{}, map[*jarscan.Source]bool{}
	for _, class := range classes {
		if usesHadoop(class) {
			programs[classfile.PackageOf(class.Name)] = true
		}
	}
	for _, at := range v.unread {
		isLibrarys := errors.Is(at.err, jarscan.ErrDamaged) && len(programs) > 0 && !programs[classfile.PackageOf(at.name)]
		if !isLibrarys && !blamed[at.source] {
			blamed[at.source] = true
			findings = append(findings, launch.Unreadable(classfile.BinaryName(at.name), "in "+at.source.Label(), at.err))
		}
	}
	return findings
}

// within reads the classes of some package trees.
func (v *survey) within(packages ...string) []*classfile.Class {
	return v.read(ownership.Trees(v.sources, packages...))
}

// ownClasses are those of some package trees or, with none given, those that look like the user's.
func (v *survey) ownClasses(packages []string) []*classfile.Class {
	if len(packages) > 0 {
		return v.within(packages...)
	}
	return v.guess().classes
}

// find reads one class, or gives nil.
func (v *survey) find(name string) *classfile.Class {
	for _, source := range v.sources {
		if class, err := source.Class(name, v.release); err == nil {
			return class
		}
	}
	return nil
}

// read parses the classes of some packages, and sorts them by name.
func (v *survey) read(packages []*jarscan.Package) []*classfile.Class {
	type place struct {
		source *jarscan.Source
		name   string
		class  *classfile.Class
		err    error
	}
	var places []place
	for _, pkg := range packages {
		for _, name := range pkg.Classes {
			places = append(places, place{source: pkg.Source, name: name})
		}
	}
	parallel.For(len(places), func(i int) {
		at := &places[i]
		at.class, at.err = at.source.Class(at.name, v.release)
	})
	var classes []*classfile.Class
	for _, at := range places {
		switch {
		case at.err == nil && at.class.Name == at.name:
			classes = append(classes, at.class)
		case at.err != nil && !errors.Is(at.err, jarscan.ErrNoClass): // or it is for a later release
			v.unread = append(v.unread, unreadClass{at.source, at.name, at.err})
		}
	}
	slices.SortStableFunc(classes, func(a, b *classfile.Class) int { return strings.Compare(a.Name, b.Name) })
	return classes
}

func usesHadoop(class *classfile.Class) bool {
	return slices.ContainsFunc(class.References(), func(name string) bool { return strings.HasPrefix(name, hadoopTree) })
}

// claim makes the platform's copies of a class the user's, so that their code is followed: the
// examples jar, for one, lies on Hadoop's own class path.
func (c *Cluster) claim(entries []link.Entry, class string) {
	for i, e := range entries {
		if e.Platform && !c.Platform.BuiltIn && e.Source.HasClass(class, c.release()) {
			entries[i].Platform = false
		}
	}
}

// ownCode is the package tree of each entry class, in every jar of a loader that has that class.
func (c *Cluster) ownCode(loader *link.Loader, classes ...string) func(*link.Class) bool {
	var entries []ownership.EntryClass
	for _, class := range classes {
		for _, at := range loader.Copies(class, c.release()) {
			entries = append(entries, ownership.EntryClass{Source: at.Source, Name: class})
		}
	}
	return ownership.Code(c.request.Own, entries...)
}
