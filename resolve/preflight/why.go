package preflight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remedy"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Why traces a class, which may be spelt with slashes, as a file, as Outer.Inner, or without its package.
func (t *Target) Why(name string) *finding.Whereabouts {
	class := t.resolveClassName(name)
	w := &finding.Whereabouts{Class: classfile.BinaryName(class)}
	report, drafts := applyIgnores(slices.DeleteFunc(slices.Clone(t.result.Drafts), func(d engine.Draft) bool {
		isGap := d.Incomplete && d.Need == nil
		return !isGap && !isAbout(d, w.Class)
	}), Policy{})
	t.addFixes(drafts, MaxTrials)
	w.Report = *report
	finishReport(&w.Report, drafts, t.launch.Against())

	holders := t.holders(class)
	for _, process := range t.result.Processes {
		missed := slices.ContainsFunc(drafts, func(d engine.Draft) bool {
			return d.Rule == string(link.MissingClass) && isAbout(d, w.Class) && slices.Contains(d.Processes, process.Name)
		})
		w.JVMs = appendJVM(w.JVMs, locateClass(process, class, holders, missed))
	}
	for _, jar := range t.nearby(class) {
		if !slices.ContainsFunc(holders, func(h holder) bool { return remedy.SameFile(h.Source, jar) }) {
			w.Nearby = append(w.Nearby, jar.Path)
		}
	}
	if w.Verdict == finding.Pass && !t.hasClass(class) {
		w.Verdict = finding.Fail
	}
	return request.Hide(t.request.Secrets, w)
}

func isAbout(d engine.Draft, class string) bool {
	return slices.ContainsFunc(d.Subjects(), func(s string) bool { return s == class || strings.HasPrefix(s, class+".") }) ||
		d.Need != nil && classfile.BinaryName(d.Need.Class) == class
}

// A holder is an entry that has the class, and a process whose class path it is on.
type holder struct {
	*link.Entry
	process *engine.Process
}

func (t *Target) holders(class string) []holder {
	var holders []holder
	for _, process := range t.result.Processes {
		for _, loader := range loadersOf(process) {
			for i := range loader.Entries {
				if e := &loader.Entries[i]; e.Source.HasClass(class, process.Java.Release) {
					holders = append(holders, holder{e, process})
				}
			}
		}
	}
	return holders
}

func (t *Target) hasClass(class string) bool {
	return len(t.holders(class)) > 0 || slices.ContainsFunc(t.result.Processes, func(p *engine.Process) bool { return inJDK(p, class) })
}

func inJDK(process *engine.Process, class string) bool {
	return link.NewVM(process.Options).JDK(class) != nil
}

// resolveClassName gives the internal name of the class that the user most likely means.
func (t *Target) resolveClassName(name string) string {
	written := classfile.InternalName(jarscan.PastedName(name))
	for class := written; ; {
		if t.hasClass(class) || len(t.nearby(class)) > 0 {
			return class
		}
		last := strings.LastIndexByte(class, '/')
		if last < 0 {
			return cmp.Or(t.onlyClassCalled(class), written)
		}
		class = class[:last] + "$" + class[last+1:]
	}
}

// onlyClassCalled completes a name without a package, if just one class that the launch has or
// misses goes by it.
func (t *Target) onlyClassCalled(simple string) string {
	var names []string
	for _, d := range t.result.Drafts {
		if d.Need != nil {
			names = append(names, d.Need.Class)
		}
	}
	seen := map[*jarscan.Source]bool{}
	for _, process := range t.result.Processes {
		for _, loader := range loadersOf(process) {
			for _, e := range loader.Entries {
				if !seen[e.Source] && !e.Platform {
					names = append(names, e.Source.ClassNames(process.Java.Release)...)
					seen[e.Source] = true
				}
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, "/"+simple) })
	slices.Sort(names)
	if len(slices.Compact(names)) != 1 {
		return ""
	}
	return names[0]
}

// locateClass describes one process, with each copy of the class marked.
func locateClass(process *engine.Process, class string, holders []holder, missed bool) finding.JVM {
	a := newAnnotations()
	for _, h := range holders {
		a.entries[h.Source] = finding.Shadowed
	}
	summary := "it comes from the JDK"
	if !inJDK(process, class) {
		summary = cmp.Or(a.askLoaders(process, class, missed), whyAbsent(holders))
	}
	jvm := a.describe(process)
	jvm.Summary = summary
	return jvm
}

// askLoaders asks each loader for the class, and says what they find; nothing if none finds it.
// Missed says that the process has code that needs the class and does not get it.
func (a annotations) askLoaders(process *engine.Process, class string, missed bool) string {
	var clauses, cannotSee []string
	for _, loader := range loadersOf(process) {
		copies := loader.Copies(class, process.Java.Release)
		if len(copies) == 0 {
			if slices.ContainsFunc(loader.Entries, func(e link.Entry) bool { return !e.Platform }) || loader == process.Loader {
				a.missing[loader] = []string{classfile.BinaryName(class)}
				cannotSee = append(cannotSee, loader.Name)
			}
			continue
		}
		if winner := copies[0]; a.entries[winner.Source] == finding.Shadowed {
			a.entries[winner.Source] = finding.Loaded
			if missed {
				a.entries[winner.Source] = finding.OutOfSight
			}
			clauses = append(clauses, fmt.Sprintf("the %s loader takes it from %s, which is %s", loader.Name, winner.Source.Path, winner.Why))
		}
	}
	if len(clauses) > 0 && len(cannotSee) > 0 {
		clauses = append(clauses, "code in the "+strings.Join(cannotSee, " or ")+" loader cannot see it, since a loader asks only those above it")
	}
	return strings.Join(clauses, "; ")
}

// whyAbsent says why a process has no copy, given those that the launch's other processes have.
func whyAbsent(holders []holder) string {
	if len(holders) == 0 {
		return "no entry of its class path has it"
	}
	var reached []string
	for _, h := range holders {
		if h.Source == holders[0].Source {
			reached = texts.AppendNew(reached, h.process.Name)
		}
	}
	return fmt.Sprintf("it does not arrive: %s has it and is %s, which reaches only %s", holders[0].Source.Path, holders[0].Why, strings.Join(reached, ", "))
}
