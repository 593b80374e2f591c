package preflight

import (
	"path/filepath"
	"reflect"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// marks is what a picture points out.
type marks struct {
	entries map[*jarscan.Source]finding.Mark
	missing map[*link.Loader][]string
}

func newMarks() marks {
	return marks{entries: map[*jarscan.Source]finding.Mark{}, missing: map[*link.Loader][]string{}}
}

// drawGaps pictures each process, and marks where the findings arise.
func (t *Target) drawGaps(findings []engine.Draft) []finding.JVM {
	type likeness struct {
		name   string
		loader *link.Loader
	}
	var jvms []finding.JVM
	drawn := map[likeness]bool{}
	for _, process := range t.result.Processes {
		// The jobs of one launch mostly share their loaders.
		kind := likeness{process.Name, process.Loader}
		if drawn[kind] && len(process.Loaders) == 0 {
			continue
		}
		drawn[kind] = true
		m := newMarks()
		for _, f := range findings {
			if f.Need != nil && f.Severity() != finding.Note && slices.Contains(f.Processes, process.Name) {
				m.addNeed(f, process)
			}
		}
		jvms = appendJVM(jvms, m.draw(process))
	}
	return jvms
}

func (m marks) addNeed(f engine.Draft, process *engine.Process) {
	need, mark := f.Need, finding.OutOfSight
	if need.Loaded != nil {
		m.entries[need.Loaded.Source], mark = finding.Loaded, finding.Shadowed
	}
	for _, supplier := range need.Suppliers {
		if m.entries[supplier] == "" {
			m.entries[supplier] = mark
		}
	}
	for _, loader := range loadersOf(process) {
		// The need is that of the first process. The others' loaders go by the same names.
		if f.Rule == string(link.MissingClass) && need.Loader != nil && loader.Name == need.Loader.Name {
			m.missing[loader] = append(m.missing[loader], classfile.BinaryName(need.Class))
		}
	}
}

// loadersOf lists a process's loaders, each followed by its descendants.
func loadersOf(process *engine.Process) []*link.Loader {
	var loaders []*link.Loader
	var add func(*link.Loader)
	add = func(loader *link.Loader) {
		if loader != nil && !slices.Contains(loaders, loader) {
			add(loader.Parent)
			loaders = slices.Insert(loaders, slices.Index(loaders, loader.Parent)+1, loader)
		}
	}
	// Each goes right after its parent, so the last one added comes first.
	for _, leaf := range slices.Backward(process.Leaves()) {
		add(leaf)
	}
	return loaders
}

func (m marks) draw(process *engine.Process) finding.JVM {
	jvm := finding.JVM{Processes: []string{process.Name}, Java: process.Java.Release, Loaders: []finding.Loader{}}
	for _, loader := range loadersOf(process) {
		drawn := finding.Loader{Name: loader.Name, Entries: []finding.Entry{}, Missing: m.missing[loader]}
		for above := loader.Parent; above != nil; above = above.Parent {
			drawn.Parent, drawn.Depth = loader.Parent.Name, drawn.Depth+1
		}
		for _, e := range loader.Entries {
			addEntry(&drawn, finding.Entry{Path: e.Source.Path, Why: e.Why, Platform: e.Platform, Mark: m.entries[e.Source]})
		}
		jvm.Loaders = append(jvm.Loaders, drawn)
	}
	return jvm
}

// addEntry folds a run of the platform's entries from one folder into one.
func addEntry(l *finding.Loader, e finding.Entry) {
	if len(l.Entries) > 0 && e.Platform && e.Mark == "" {
		last, folder := &l.Entries[len(l.Entries)-1], filepath.Dir(e.Path)
		if last.Platform && last.Mark == "" && last.Why == e.Why && folderOf(*last) == folder {
			last.Path, last.Count = folder, max(last.Count, 1)+1
			return
		}
	}
	l.Entries = append(l.Entries, e)
}

func folderOf(e finding.Entry) string {
	if e.Count > 0 {
		return e.Path
	}
	return filepath.Dir(e.Path)
}

// appendJVM adds a picture, or only its process if an earlier picture is the same.
func appendJVM(jvms []finding.JVM, jvm finding.JVM) []finding.JVM {
	for i, other := range jvms {
		if other.Java == jvm.Java && other.Summary == jvm.Summary && reflect.DeepEqual(other.Loaders, jvm.Loaders) {
			if !slices.Contains(other.Processes, jvm.Processes[0]) {
				jvms[i].Processes = append(jvms[i].Processes, jvm.Processes...)
			}
			return jvms
		}
	}
	return append(jvms, jvm)
}
