package search

import (
	"maps"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// Details describes a class. Its names are binary names.
type Details struct {
	Match
	// Declaration is what Java source has before the name, such as "public abstract class".
	Declaration string              `json:"declaration"`
	Artifact    jarscan.Coordinates `json:"artifact"`
	// Release is the oldest Java release that loads the class.
	Release    int    `json:"release"`
	Preview    bool   `json:"preview,omitempty"`
	SourceFile string `json:"sourceFile,omitempty"`
	HasMain    bool   `json:"hasMain"`
	// Superclasses are the direct one and then each of its own, as far as they can be found.
	Superclasses []string `json:"superclasses"`
	// Interfaces include the inherited ones.
	Interfaces []string `json:"interfaces"`
	Nested     []string `json:"nested"`
	Needs      []Need   `json:"needs"`
	// Missing are the classes that it refers to and that nothing supplies.
	Missing []string `json:"missing"`
}

// Need is the classes, of those that a class refers to, that one jar or platform supplies.
type Need struct {
	From    string   `json:"from"`
	Classes []string `json:"classes"`
}

// Show describes each copy of a class, named as for [jarscan.ParseName].
func Show(name string, scope Scope) (*Result[Details], error) {
	pattern, err := jarscan.ParseName(name)
	if err != nil {
		return nil, err
	}
	s, err := newSearcher(scope)
	if err != nil {
		return nil, err
	}
	defer s.close()
	copies := s.catalog.Select(pattern.Matches)
	exact := classfile.InternalName(pattern.String())
	if spelled := slices.DeleteFunc(slices.Clone(copies), func(at jarscan.Copy) bool { return at.Name != exact }); len(spelled) > 0 {
		copies = spelled
	}
	result := collect(s, copies, s.details)
	if len(copies) == 0 {
		result.Near = s.near(pattern)
	}
	return result, nil
}

func (s *searcher) details(at jarscan.Copy, class *classfile.Class) Details {
	d := Details{
		Match: s.match(at, class), Declaration: declaration(class), Artifact: at.Source.Coordinates(),
		Release: class.Release(), Preview: class.Preview(), SourceFile: class.SourceFile(),
		HasMain: class.HasMain(),
	}
	superclasses := s.superclasses(at.Source, class)
	interfaces := slices.DeleteFunc(s.wholeHierarchy(at.Source, s.class).Supertypes(class),
		func(name string) bool { return slices.Contains(superclasses, name) })
	nested := withPrefix(s.sortedNames(at.Source), class.Name+"$")
	d.Superclasses = binaryNames(superclasses)
	d.Interfaces = binaryNames(interfaces)
	d.Nested = binaryNames(nested)
	d.Needs, d.Missing = s.needs(at.Source, class)
	return d
}

func withPrefix(sorted []string, prefix string) []string {
	start, _ := slices.BinarySearch(sorted, prefix)
	end := start
	for end < len(sorted) && strings.HasPrefix(sorted[end], prefix) {
		end++
	}
	return sorted[start:end]
}

func (s *searcher) superclasses(source *jarscan.Source, class *classfile.Class) (names []string) {
	seen := map[string]bool{"": true}
	for class != nil && !seen[class.Super] {
		seen[class.Super] = true
		names = append(names, class.Super)
		class = s.lookup(class.Super, source, s.class, s.jdk, s.platform)
	}
	return names
}

func (s *searcher) needs(source *jarscan.Source, class *classfile.Class) (needs []Need, missing []string) {
	bySupplier := map[string][]string{}
	for _, name := range class.References() {
		from := s.supplierOf(name, source)
		bySupplier[from] = append(bySupplier[from], name)
	}
	needs = []Need{}
	for _, from := range slices.Sorted(maps.Keys(bySupplier)) {
		if from != "" {
			needs = append(needs, Need{From: from, Classes: binaryNames(bySupplier[from])})
		}
	}
	return needs, binaryNames(bySupplier[""])
}

// supplierOf names where a class comes from; it is empty if nothing has it.
func (s *searcher) supplierOf(name string, user *jarscan.Source) string {
	if class, from := s.jdk(name); class != nil {
		return from
	}
	if at, found := s.catalog.Locate(name, user); found {
		return at.Source.Path
	}
	_, from := s.platform(name)
	return from
}

func binaryNames(internal []string) []string {
	names := make([]string, len(internal))
	for i, name := range internal {
		names[i] = classfile.BinaryName(name)
	}
	return names
}
