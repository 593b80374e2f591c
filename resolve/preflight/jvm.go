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

// JVM pictures the class loaders of one or more processes that have them alike.
type JVM struct {
	Processes []string `json:"processes"`
	Java      int      `json:"java"`
	// Loaders is the tree below the JDK, each loader followed by its descendants.
	Loaders []Loader `json:"loaders"`
	// Summary is set by [Target.Why]: where the class comes from, or why it does not arrive.
	Summary string `json:"summary,omitempty"`
}

// Loader is one class loader of a [JVM].
type Loader struct {
	Name string `json:"name"`
	// Parent is the name of the loader above; empty for the JDK. Depth counts those above.
	Parent  string  `json:"parent,omitempty"`
	Depth   int     `json:"depth"`
	Entries []Entry `json:"entries"`
	// Missing lists the classes of interest that this loader cannot find.
	Missing []string `json:"missing,omitempty"`
}

// Entry is one element of a class path, or a run of the platform's from one folder.
type Entry struct {
	Path string `json:"path"`
	// Count is set for a run, whose Path is the folder.
	Count    int    `json:"count,omitempty"`
	Why      string `json:"why"`
	Platform bool   `json:"platform,omitempty"`
	Mark     Mark   `json:"mark,omitempty"`
}

// Mark says what becomes of an entry's copy of a class of interest.
type Mark string

// The marks. A copy is out of sight if it is in a loader below one that needs it.
const (
	Loaded     Mark = "loaded"
	Shadowed   Mark = "shadowed"
	OutOfSight Mark = "out-of-sight"
)

// marks is what a picture points out.
type marks struct {
	entries map[*jarscan.Source]Mark
	missing map[*link.Loader][]string
}

func newMarks() marks {
	return marks{entries: map[*jarscan.Source]Mark{}, missing: map[*link.Loader][]string{}}
}

// drawGaps pictures each process, and marks where the findings arise.
func (t *Target) drawGaps(findings []engine.Draft) []JVM {
	type likeness struct {
		name   string
		loader *link.Loader
	}
	var jvms []JVM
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
	need, mark := f.Need, OutOfSight
	if need.Loaded != nil {
		m.entries[need.Loaded.Source], mark = Loaded, Shadowed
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

func (m marks) draw(process *engine.Process) JVM {
	jvm := JVM{Processes: []string{process.Name}, Java: process.Java.Release, Loaders: []Loader{}}
	for _, loader := range loadersOf(process) {
		drawn := Loader{Name: loader.Name, Entries: []Entry{}, Missing: m.missing[loader]}
		for above := loader.Parent; above != nil; above = above.Parent {
			drawn.Parent, drawn.Depth = loader.Parent.Name, drawn.Depth+1
		}
		for _, e := range loader.Entries {
			drawn.add(Entry{Path: e.Source.Path, Why: e.Why, Platform: e.Platform, Mark: m.entries[e.Source]})
		}
		jvm.Loaders = append(jvm.Loaders, drawn)
	}
	return jvm
}

func (l *Loader) add(e Entry) {
	if len(l.Entries) > 0 && e.Platform && e.Mark == "" {
		last, folder := &l.Entries[len(l.Entries)-1], filepath.Dir(e.Path)
		if last.Platform && last.Mark == "" && last.Why == e.Why && last.folder() == folder {
			last.Path, last.Count = folder, max(last.Count, 1)+1
			return
		}
	}
	l.Entries = append(l.Entries, e)
}

func (e Entry) folder() string {
	if e.Count > 0 {
		return e.Path
	}
	return filepath.Dir(e.Path)
}

// appendJVM adds a picture, or only its process if an earlier picture is the same.
func appendJVM(jvms []JVM, jvm JVM) []JVM {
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
