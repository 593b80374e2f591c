package jarscan

import (
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/parallel"
)

// Package is the classes of one package in a source, for any Java release.
type Package struct {
	Source *Source
	// Name and Classes are internal names. The latter are sorted.
	Name    string
	Classes []string

	outline func() Outline
}

// Outline is the little that is kept of a package's classes once they have been read.
type Outline struct {
	// Uses lists the packages whose classes they name, sorted.
	Uses []string
	// Mains lists those that have a main method.
	Mains []string
}

// Contents lists the packages that hold classes, by name. It reads no class.
func (s *Source) Contents() []*Package { return s.contents() }

// Package finds one of [Source.Contents], or gives nil.
func (s *Source) Package(name string) *Package {
	packages := s.Contents()
	if i, found := slices.BinarySearchFunc(packages, name, func(p *Package, name string) int { return strings.Compare(p.Name, name) }); found {
		return packages[i]
	}
	return nil
}

func (s *Source) listContents() (packages []*Package) {
	byName := map[string]*Package{}
	for _, class := range s.ClassNames(newestRelease) {
		// A name with a dot is no class's: macOS leaves ._A.class beside A.class.
		if strings.HasSuffix(class, "-info") || strings.Contains(class, ".") {
			continue
		}
		name := classfile.PackageOf(class)
		if byName[name] == nil {
			p := &Package{Source: s, Name: name}
			p.outline = sync.OnceValue(p.readOutline)
			byName[name] = p
			packages = append(packages, p)
		}
		byName[name].Classes = append(byName[name].Classes, class)
	}
	slices.SortFunc(packages, func(a, b *Package) int { return strings.Compare(a.Name, b.Name) })
	return packages
}

// Outline reads the package's classes, once. It passes over those that cannot be read.
func (p *Package) Outline() Outline { return p.outline() }

// Uses reports whether the package names a class in a package tree, given as "org/apache/hadoop/".
func (p *Package) Uses(tree string) bool {
	return slices.ContainsFunc(p.Outline().Uses, func(used string) bool { return strings.HasPrefix(used+"/", tree) })
}

// ReadOutlines reads many packages on all cores, ahead of their use.
func ReadOutlines(packages []*Package) {
	parallel.For(len(packages), func(i int) { packages[i].Outline() })
}

var scratches = sync.Pool{New: func() any { return new(Scratch) }}

func (p *Package) readOutline() (outline Outline) {
	scratch := scratches.Get().(*Scratch)
	defer scratches.Put(scratch)
	seen := map[string]bool{}
	for _, name := range p.Classes {
		class, err := p.Source.ClassUncached(name, newestRelease, scratch)
		if err != nil || class.Name != name {
			continue
		}
		if class.HasMain() {
			outline.Mains = append(outline.Mains, name)
		}
		for _, used := range class.References() {
			if pkg := classfile.PackageOf(used); !seen[pkg] {
				pkg = strings.Clone(pkg) // it is a view of the scratch
				seen[pkg] = true
				outline.Uses = append(outline.Uses, pkg)
			}
		}
	}
	slices.Sort(outline.Uses)
	return outline
}
