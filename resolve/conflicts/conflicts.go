// Package conflicts finds the classes that more than one jar defines.
//
// Call [Find]. It compares copies by the checksums in the jars' directories, and inflates only
// those that differ.
package conflicts

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/link"
)

// Result lists the conflicts of a class path.
type Result struct {
	// Java is the release whose classes, and whose view of multi-release jars, were used.
	Java    int `json:"java"`
	Jars    int `json:"jars"`
	Classes int `json:"classes"`
	// Conflicts has those with the most differing classes first.
	Conflicts []Conflict `json:"conflicts"`
	// Problems says what could not be read.
	Problems []string `json:"problems"`
}

// Conflict is the classes that one jar hides in another. Classes go by binary name.
type Conflict struct {
	Winner   Jar `json:"winner"`
	Shadowed Jar `json:"shadowed"`
	// Unordered marks two jars of one folder or wildcard. The JVM may take either first.
	Unordered bool     `json:"unordered"`
	Identical []string `json:"identical"`
	Different []string `json:"different"`
	// Lost lists the public and protected members of shadowed copies that the winner's lack.
	Lost []string `json:"lost"`
}

// Jar is one side of a conflict. The JDK's path is "JDK".
type Jar struct {
	Path    string `json:"path"`
	Version string `json:"version,omitempty"`
}

// JDK is the [Jar.Path] of the JDK, which wins over any jar.
const JDK = "JDK"

// Find compares the jars and class folders at or under paths, which are in class-path order.
// It fails if there is no class to compare.
func Find(paths []string, java *jdk.API) (*Result, error) {
	var opener jarscan.Opener
	defer opener.Close()
	entries, problems := open(&opener, paths)
	f := newFinder(entries, java)
	if len(f.winners) == 0 {
		return nil, cmp.Or(errors.Join(problems...), errors.New("those paths hold no classes"))
	}
	conflicts, unread := f.conflicts()
	result := &Result{Java: java.Release, Jars: len(entries), Classes: len(f.winners), Conflicts: conflicts, Problems: []string{}}
	for _, err := range append(problems, unread...) {
		if err != nil {
			result.Problems = append(result.Problems, err.Error())
		}
	}
	return result, nil
}

// Among is [Find] for entries that are open already, in search order. It leaves out what the
// platform hides of its own.
func Among(entries []link.Entry, java *jdk.API) []Conflict {
	conflicts, _ := newFinder(entries, java).conflicts()
	return conflicts
}

func open(opener *jarscan.Opener, paths []string) (entries []link.Entry, problems []error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, unlisted := jarscan.Discover([]string{path})
		sources, unopened := opener.OpenAll(found)
		problems = slices.Concat(problems, unlisted, unopened)
		for _, source := range sources {
			if source == nil {
				continue
			}
			// A file that is named twice, or also by a link, does not conflict with itself.
			file, _ := filepath.Abs(source.Path)
			if file, _ = filepath.EvalSymlinks(file); !seen[file] {
				seen[file] = true
				entries = append(entries, link.Entry{Source: source, Wildcard: path})
			}
		}
	}
	return entries, problems
}

// A pair's winner is nil if it is the JDK.
type pair struct{ winner, shadowed *link.Entry }

type finder struct {
	java    *jdk.API
	loader  link.Loader
	winners map[string]*link.Entry
	pairs   []pair
	shared  map[pair][]string
}

func newFinder(entries []link.Entry, java *jdk.API) *finder {
	f := &finder{java: java, loader: link.Loader{Entries: entries}, winners: map[string]*link.Entry{}, shared: map[pair][]string{}}
	names := make([][]string, len(entries))
	parallel.For(len(entries), func(i int) { names[i] = entries[i].Source.ClassNames(java.Release) })
	for i := range entries {
		for _, name := range names[i] {
			f.add(&entries[i], name)
		}
	}
	return f
}

// add pairs a copy of a class with the one that loads, if that is another.
func (f *finder) add(entry *link.Entry, name string) {
	winner, known := f.winners[name]
	if !known {
		if !f.java.HasClass(name) {
			winner = entry
		}
		f.winners[name] = winner
	}
	base := path.Base(name)
	switch {
	case base == "package-info", base == "module-info":
	case winner != nil && winner.Source == entry.Source:
	case entry.Platform && (winner == nil || winner.Platform):
	default:
		p := pair{winner, entry}
		if f.shared[p] == nil {
			f.pairs = append(f.pairs, p)
		}
		f.shared[p] = append(f.shared[p], name)
	}
}

func (f *finder) conflicts() (conflicts []Conflict, unread []error) {
	conflicts, unread = make([]Conflict, len(f.pairs)), make([]error, len(f.pairs))
	parallel.For(len(f.pairs), func(i int) { conflicts[i], unread[i] = f.compare(f.pairs[i]) })
	slices.SortStableFunc(conflicts, func(a, b Conflict) int { return len(b.Different) - len(a.Different) })
	return conflicts, unread
}

func (f *finder) compare(p pair) (c Conflict, unread error) {
	release, shadowed := f.java.Release, p.shadowed.Source
	c = Conflict{Winner: Jar{Path: JDK}, Shadowed: jarOf(shadowed), Identical: []string{}, Different: []string{}, Lost: []string{}}
	if p.winner != nil {
		c.Winner, c.Unordered = jarOf(p.winner.Source), p.winner.Wildcard != "" && p.winner.Wildcard == p.shadowed.Wildcard
	}
	vm := link.NewVM(link.Options{Java: f.java})
	for _, name := range f.shared[p] {
		if p.winner != nil && p.winner.Source.ClassChecksum(name, release) == shadowed.ClassChecksum(name, release) {
			c.Identical = append(c.Identical, classfile.BinaryName(name))
			continue
		}
		lost, err := f.lostMembers(vm, name, shadowed)
		c.Different, c.Lost, unread = append(c.Different, classfile.BinaryName(name)), append(c.Lost, lost...), cmp.Or(unread, err)
	}
	return c, unread
}

func jarOf(source *jarscan.Source) Jar {
	return Jar{Path: source.Path, Version: source.Coordinates().Version}
}

// lostMembers lists what other packages can use of a shadowed copy, and the loaded copy neither
// declares nor inherits. It is empty where that copy's supertypes are not at hand.
func (f *finder) lostMembers(vm *link.VM, name string, shadowed *jarscan.Source) (lost []string, err error) {
	hidden, err := shadowed.ClassUncached(name, f.java.Release)
	if err != nil || !hidden.Flags.Has(classfile.Public) {
		return nil, err
	}
	loaded, failure := vm.Load(&f.loader, name)
	if failure != nil {
		return nil, nil
	}
	const visible = classfile.Public | classfile.Protected
	for _, m := range hidden.Fields {
		if m.Flags.Has(visible) && loaded.FindField(m.Name, m.Descriptor) == nil {
			lost = append(lost, loaded.String()+"."+m.Name)
		}
	}
	for _, m := range hidden.Methods {
		if m.Flags.Has(visible) && !m.Flags.Has(classfile.Synthetic) && loaded.FindMethod(m.Name, m.Descriptor) == nil {
			lost = append(lost, loaded.String()+"."+m.Name+classfile.ParameterList(m.Descriptor))
		}
	}
	return lost, nil
}
