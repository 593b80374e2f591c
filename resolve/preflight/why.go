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
	class := t.identify(name)
	w := &finding.Whereabouts{Class: classfile.BinaryName(class)}
	report, drafts := sift(slices.DeleteFunc(slices.Clone(t.result.Drafts), func(f engine.Draft) bool {
		isGap := f.Incomplete && f.Need == nil
		return !isGap && !isAbout(f, w.Class)
	}), Policy{})
	t.addFixes(drafts, MaxTrials)
	w.Report = *report
	addFindings(&w.Report, drafts)
	finish(&w.Report, t.launch.Against())

	holders := t.holders(class)
	for _, process := range t.result.Processes {
		missed := slices.ContainsFunc(drafts, func(f engine.Draft) bool {
			return f.Rule == string(link.MissingClass) && isAbout(f, w.Class) && slices.Contains(f.Processes, process.Name)
		})
		w.JVMs = appendJVM(w.JVMs, trace(process, class, holders, missed))
	}
	for _, jar := range t.nearby.holders(class) {
		if !slices.ContainsFunc(holders, func(h holder) bool { return remedy.SameFile(h.Source, jar) }) {
			w.Nearby = append(w.Nearby, jar.Path)
		}
	}
	if w.Verdict == finding.Pass && !t.hasClass(class) {
		w.Verdict = finding.Fail
	}
	return request.Hide(t.request.Secrets, w)
}

func isAbout(f engine.Draft, class string) bool {
	return slices.ContainsFunc(f.Subjects(), func(s string) bool { return s == class || strings.HasPrefix(s, class+".") }) ||
		f.Need != nil && classfile.BinaryName(f.Need.Class) == class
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

// identify gives the internal name of the class that the user most likely means.
func (t *Target) identify(name string) string {
	written := classfile.InternalName(jarscan.PastedName(name))
	for class := written; ; {
		if t.hasClass(class) || len(t.nearby.holders(class)) > 0 {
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
	for _, f := range t.result.Drafts {
		if f.Need != nil {
			names = append(names, f.Need.Class)
		}
	}
	seen := map[*jarscan.Source]bool{}
	for _, process := range t.result.Processes {
		for _, loader := range loadersOf(process) {
			for _, e := range loader.Entries {
				if !seen[e.Source] && !e.Platform {
					names, seen[e.Source] = append(names, e.Source.ClassNames(process.Java.Release)...), true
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

// trace pictures one process, with each copy of the class marked.
func trace(process *engine.Process, class string, holders []holder, missed bool) finding.JVM {
	m := newMarks()
	for _, h := range holders {
		m.entries[h.Source] = finding.Shadowed
	}
	summary := "it comes from the JDK"
	if !inJDK(process, class) {
		summary = cmp.Or(m.follow(process, class, missed), absence(holders))
	}
	jvm := m.draw(process)
	jvm.Summary = summary
	return jvm
}

// follow asks each loader for the class, and says what they find; nothing if none finds it.
// Missed says that the process has code that needs the class and does not get it.
func (m marks) follow(process *engine.Process, class string, missed bool) string {
	var said, blind []string
	for _, loader := range loadersOf(process) {
		copies := loader.Copies(class, process.Java.Release)
		if len(copies) == 0 {
			if slices.ContainsFunc(loader.Entries, func(e link.Entry) bool { return !e.Platform }) || loader == process.Loader {
				m.missing[loader], blind = []string{classfile.BinaryName(class)}, append(blind, loader.Name)
			}
			continue
		}
		if winner := copies[0]; m.entries[winner.Source] == finding.Shadowed {
			m.entries[winner.Source] = finding.Loaded
			if missed {
				m.entries[winner.Source] = finding.OutOfSight
			}
			said = append(said, fmt.Sprintf("the %s loader takes it from %s, which is %s", loader.Name, winner.Source.Path, winner.Why))
		}
	}
	if len(said) > 0 && len(blind) > 0 {
		said = append(said, "code in the "+strings.Join(blind, " or ")+" loader cannot see it, since a loader asks only those above it")
	}
	return strings.Join(said, "; ")
}

// absence says why a process has no copy, given those that the launch's other processes have.
func absence(holders []holder) string {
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
