package ownership

import (
	"slices"
	"strings"
	"sync"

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
// --own names, wherever they are. With none named, it is each jar or folder that holds an entry class,
// less the libraries that are merged into it. It reads only a class's Name and Entry.
func Code(named []string, entries ...EntryClass) func(*link.Class) bool {
	if len(named) > 0 {
		return func(class *link.Class) bool {
			pkg := classfile.PackageOf(class.Name)
			return class.Entry != nil && slices.ContainsFunc(named, func(name string) bool { return isWithin(pkg, treeRoot(name)) })
		}
	}
	entered := map[*jarscan.Source][]string{}
	for _, entry := range entries {
		if pkg := classfile.PackageOf(classfile.InternalName(entry.Name)); entry.Source != nil && !slices.Contains(entered[entry.Source], pkg) {
			entered[entry.Source] = append(entered[entry.Source], pkg)
		}
	}
	own := map[*jarscan.Source]func() map[string]bool{}
	for source, packages := range entered {
		own[source] = sync.OnceValue(func() map[string]bool { return ownPackages(source, packages) })
	}
	return func(class *link.Class) bool {
		return class.Entry != nil && own[class.Entry.Source] != nil && own[class.Entry.Source]()[classfile.PackageOf(class.Name)]
	}
}

// smallLibrary is the fewest classes that show another organisation's packages to be a library, with no other sign.
const smallLibrary = 50

// ownPackages picks the packages of a jar that are not told apart as a library's. Entered holds those
// of its entry classes.
func ownPackages(source *jarscan.Source, entered []string) map[string]bool {
	holdsEntry := func(tree string) bool {
		return slices.ContainsFunc(entered, func(pkg string) bool { return isWithin(pkg, tree) })
	}
	// Maven leaves the record of each library that it merges in, and a group is mostly the start of its packages.
	var groups []string
	for _, pom := range source.Metadata().POMs {
		groups = append(groups, classfile.InternalName(pom.Group))
	}
	sizes := map[string]int{}
	for _, pkg := range source.Contents() {
		sizes[OrganisationOf(pkg.Name)] += len(pkg.Classes)
	}
	own := map[string]bool{}
	for _, pkg := range source.Contents() {
		organisation := OrganisationOf(pkg.Name)
		claims := func(group string) bool { return isWithin(pkg.Name, group) }
		switch {
		case slices.Contains(entered, pkg.Name), slices.ContainsFunc(groups, func(group string) bool { return claims(group) && holdsEntry(group) }):
			own[pkg.Name] = true
		case slices.ContainsFunc(groups, claims):
		case holdsEntry(organisation):
			// Where a merged jar has a record of the user's own group, its neighbours are others' projects.
			own[pkg.Name] = len(groups) < 2 || !slices.ContainsFunc(groups, holdsEntry)
		default:
			own[pkg.Name] = sizes[organisation] < smallLibrary && len(groups) < 2
		}
	}
	return own
}

// AreRelated reports whether two classes, given by their internal names, come from one organisation.
func AreRelated(a, b string) bool {
	return OrganisationOf(classfile.PackageOf(a)) == OrganisationOf(classfile.PackageOf(b))
}

// OrganisationOf is the start of a package's name up to its first segment that is no domain: com/acme, or scala.
func OrganisationOf(pkg string) string {
	end := 0
	for segment := range strings.SplitSeq(pkg, "/") {
		end += len(segment)
		if !isDomain(segment) {
			return pkg[:end]
		}
		end++
	}
	return pkg
}

// isWithin reports whether a package is, or lies below, another. The unnamed package has none below it.
func isWithin(pkg, tree string) bool { return strings.HasPrefix(pkg+"/", tree+"/") }

// treeRoot is the internal name of a package that a user has written as com.acme or com.acme.*.
func treeRoot(name string) string { return strings.TrimRight(classfile.InternalName(name), "/*") }
