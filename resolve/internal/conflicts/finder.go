package conflicts

import (
	"cmp"
	"path"
	"slices"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/finding"
	"jarscan/resolve/link"
)

// A pair's winner is nil if it is the JDK.
type pair struct{ winner, shadowed *link.Entry }

// A finder pairs each copy of a class with the one that loads, and then compares them.
type finder struct {
	java    *jdk.API
	winners map[string]*link.Entry
	pairs   []pair
	shared  map[pair][]string

	// The loader only supplies supertypes. As a bootstrap one it ignores signatures and sealing,
	// so the order in which classes load cannot change a result.
	loader link.Loader
	mutex  sync.Mutex // guards vm
	vm     *link.VM
}

func newFinder(entries []link.Entry, java *jdk.API) *finder {
	f := &finder{
		java: java, winners: map[string]*link.Entry{}, shared: map[pair][]string{},
		loader: link.Loader{Bootstrap: true}, vm: link.NewVM(link.Options{Java: java}),
	}
	names := make([][]string, len(entries))
	parallel.For(len(entries), func(i int) { names[i] = entries[i].Source.ClassNames(java.Release) })
	for i := range entries {
		known := len(f.winners)
		for _, name := range names[i] {
			f.add(&entries[i], name)
		}
		if len(f.winners) > known {
			f.loader.Entries = append(f.loader.Entries, link.Entry{Source: entries[i].Source})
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

func (f *finder) conflicts() (conflicts []finding.Conflict, unread []error) {
	conflicts = make([]finding.Conflict, len(f.pairs))
	unread = make([]error, len(f.pairs))
	parallel.For(len(f.pairs), func(i int) { conflicts[i], unread[i] = f.compare(f.pairs[i]) })
	slices.SortStableFunc(conflicts, func(a, b finding.Conflict) int { return len(b.Different) - len(a.Different) })
	return conflicts, unread
}

func (f *finder) compare(p pair) (c finding.Conflict, unread error) {
	release := f.java.Release
	shadowed := p.shadowed.Source
	c = finding.Conflict{Winner: finding.Jar{Path: finding.JDK}, Shadowed: jarOf(shadowed), Identical: []string{}, Different: []string{}, Lost: []string{}}
	if p.winner != nil {
		c.Winner = jarOf(p.winner.Source)
		c.Unordered = p.winner.Wildcard != "" && p.winner.Wildcard == p.shadowed.Wildcard
	}
	for _, name := range f.shared[p] {
		if p.winner != nil && p.winner.Source.ClassChecksum(name, release) == shadowed.ClassChecksum(name, release) {
			c.Identical = append(c.Identical, classfile.BinaryName(name))
			continue
		}
		lost, err := f.lostMembers(name, shadowed)
		c.Different = append(c.Different, classfile.BinaryName(name))
		c.Lost = append(c.Lost, lost...)
		unread = cmp.Or(unread, err)
	}
	return c, unread
}

func jarOf(source *jarscan.Source) finding.Jar {
	return finding.Jar{Path: source.Path, Version: source.Coordinates().Version}
}

// lostMembers lists what other packages can use of a shadowed copy, and the loaded copy neither
// declares nor inherits. It is empty where that copy's supertypes are not at hand.
func (f *finder) lostMembers(name string, shadowed *jarscan.Source) (lost []string, err error) {
	hidden, err := shadowed.ClassUncached(name, f.java.Release, nil)
	if err != nil || !hidden.Flags.Has(classfile.Public) {
		return nil, err
	}
	loaded := f.load(name)
	if loaded == nil {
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

// load gives the copy of a class that wins, or nil if it does not load.
func (f *finder) load(name string) *link.Class {
	if winner := f.winners[name]; winner != nil {
		_, _ = winner.Source.Class(name, f.java.Release) // inflates it outside the lock; Load meets any error
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	class, _ := f.vm.Load(&f.loader, name)
	return class
}
