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

// annotations say which entries hold the classes of interest, and which loaders lack them.
type annotations struct {
	entries map[*jarscan.Source]finding.Mark
	missing map[*link.Loader][]string
}

func newAnnotations() annotations {
	return annotations{entries: map[*jarscan.Source]finding.Mark{}, missing: map[*link.Loader][]string{}}
}

// describeJVMs describes the loaders of each process, and marks where the findings arise.
func (t *Target) describeJVMs(drafts []engine.Draft) []finding.JVM {
	type identity struct {
		name   string
		loader *link.Loader
	}
	var jvms []finding.JVM
	described := map[identity]bool{}
	for _, process := range t.result.Processes {
		// The jobs of one launch mostly share their loaders.
		key := identity{process.Name, process.Loader}
		if described[key] && len(process.Loaders) == 0 {
			continue
		}
		described[key] = true
		a := newAnnotations()
		for _, d := range drafts {
			if d.Need != nil && d.Severity() != finding.Note && slices.Contains(d.Processes, process.Name) {
				a.addNeed(d, process)
			}
		}
		jvms = appendJVM(jvms, a.describe(process))
	}
	return jvms
}

func (a annotations) addNeed(d engine.Draft, process *engine.Process) {
	need := d.Need
	mark := finding.OutOfSight
	if need.Loaded != nil {
		a.entries[need.Loaded.Source] = finding.Loaded
		mark = finding.Shadowed
	}
	for _, supplier := range need.Suppliers {
		if a.entries[supplier] == "" {
			a.entries[supplier] = mark
		}
	}
	for _, loader := range loadersOf(process) {
		// The need is that of the first process. The others' loaders go by the same names.
		if d.Rule == string(link.MissingClass) && need.Loader != nil && loader.Name == need.Loader.Name {
			a.missing[loader] = append(a.missing[loader], classfile.BinaryName(need.Class))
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

func (a annotations) describe(process *engine.Process) finding.JVM {
	jvm := finding.JVM{Processes: []string{process.Name}, Java: process.Java.Release, Loaders: []finding.Loader{}}
	for _, loader := range loadersOf(process) {
		described := finding.Loader{Name: loader.Name, Entries: []finding.Entry{}, Missing: a.missing[loader]}
		for above := loader.Parent; above != nil; above = above.Parent {
			described.Parent = loader.Parent.Name
			described.Depth++
		}
		for _, e := range loader.Entries {
			addEntry(&described, finding.Entry{Path: e.Source.Path, Why: e.Why, Platform: e.Platform, Mark: a.entries[e.Source]})
		}
		jvm.Loaders = append(jvm.Loaders, described)
	}
	return jvm
}

// addEntry folds a run of the platform's entries from one folder into one.
func addEntry(l *finding.Loader, e finding.Entry) {
	if len(l.Entries) > 0 && e.Platform && e.Mark == "" {
		last := &l.Entries[len(l.Entries)-1]
		folder := filepath.Dir(e.Path)
		if last.Platform && last.Mark == "" && last.Why == e.Why && folderOf(*last) == folder {
			last.Path = folder
			last.Count = max(last.Count, 1) + 1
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

// appendJVM adds a JVM, or only the name of its process if an earlier JVM is the same.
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
