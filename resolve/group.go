package resolve

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// cause is what faults have in common when one change would cure them all.
type cause struct {
	source *jarscan.Source // the jar that would supply the class, or whose copy does not fit
	absent bool
	name   string // where no jar tells: a package tree, or a class
}

// group sorts the faults by cause. In each group the best witness comes first.
func (a *Analysis) group() [][]witness {
	slices.SortStableFunc(a.witnesses, func(x, y witness) int {
		return cmp.Or(x.severity.Compare(y.severity), cmp.Compare(y.conviction(), x.conviction()))
	})
	var groups [][]witness
	var causes []cause
	present := map[*link.VM]map[string]bool{}
	for _, w := range a.witnesses {
		if present[w.vm] == nil {
			present[w.vm] = loadedPackages(w.vm)
		}
		c := a.causeOf(w, causes, present[w.vm])
		if i := slices.Index(causes, c); i >= 0 {
			groups[i] = append(groups[i], w)
		} else {
			causes, groups = append(causes, c), append(groups, []witness{w})
		}
	}
	return groups
}

// conviction ranks witnesses. All that are sure rank alike, so that they keep the order of the run.
func (w witness) conviction() float32 {
	if w.Speculative {
		return -1
	}
	return min(w.Likelihood, 0.99)
}

func (a *Analysis) causeOf(w witness, earlier []cause, present map[string]bool) cause {
	release := w.vm.Java.Release
	if w.Kind != link.MissingClass {
		loaded := w.loaded()
		if loaded == nil || w.Kind == link.BrokenProvider {
			return cause{name: w.Class}
		}
		// A jar with no version is seldom one library, so it takes more than one change to mend.
		if loaded.Source.Coordinates().Version == "" && w.Kind != link.NewerClass {
			return cause{source: loaded.Source, name: w.Class}
		}
		return cause{source: loaded.Source}
	}
	for _, c := range earlier {
		if c.absent && c.source != nil && c.source.HasClass(w.Class, release) {
			return c
		}
	}
	if suppliers := a.suppliers(w); len(suppliers) > 0 {
		return cause{source: suppliers[0], absent: true}
	}
	return cause{absent: true, name: cmp.Or(AbsentTree(classfile.PackageOf(w.Class), present), w.Class)}
}

// loadedPackages holds each package that has a loaded class, in itself or below.
func loadedPackages(vm *link.VM) map[string]bool {
	present := map[string]bool{}
	for _, class := range vm.Classes {
		for pkg := classfile.PackageOf(class.Name); !present[pkg]; pkg = classfile.PackageOf(pkg) {
			present[pkg] = true
		}
	}
	return present
}

// umbrellas are packages that many unrelated libraries share. They affect only how findings are grouped.
var umbrellas = []string{
	"javax", "jakarta", "org/apache", "org/apache/commons", "org/codehaus", "org/eclipse", "org/jboss",
	"com/fasterxml", "com/github", "com/google", "com/sun", "io/github", "net/sf",
}

// AbsentTree is the outermost wholly absent package around pkg that can stand for one library.
// present holds the packages that have classes, in themselves or below.
func AbsentTree(pkg string, present map[string]bool) string {
	for {
		outer := classfile.PackageOf(pkg)
		isDomain := len(outer) <= len("org") && !strings.Contains(outer, "/")
		if present[outer] || isDomain || slices.Contains(umbrellas, outer) {
			return pkg
		}
		pkg = outer
	}
}
