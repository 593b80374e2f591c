package hadoop

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// A target is a job jar or a folder, with libraries that are taken to reach every process.
type target struct {
	*Cluster
	sources []*jarscan.Source  // the target's own
	path    launch.ClassPath   // those, what they bring and the libraries
	main    string             // internal name; empty if none was given
	classes []*classfile.Class // the user's own
	// program is what the jar's Spring Boot launcher runs, or nil.
	program *launch.Program
	// passedOver lists the drivers that were taken for a library's, where the user's own code has none.
	passedOver []string
	// overrides are made on each job, to try a fix.
	overrides []job.Setting
}

// ClaimsTarget reports whether the request is for a jar or a folder.
func ClaimsTarget(r *request.Request) bool { return r.Target != "" }

// NewTarget opens a job jar or a folder. An error means that it cannot be read, or holds no classes.
func NewTarget(r *request.Request) (engine.Launch, error) {
	t, err := openTarget(r)
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Against implements [engine.Launch].
func (t *target) Against() string {
	if len(t.request.Libs) == 0 && (len(t.sources) == 1 || t.program != nil) {
		return t.Cluster.Against()
	}
	return t.Cluster.Against() + ", assuming that the libraries are shipped to every process"
}

// Run implements [engine.Launch].
func (t *target) Run(a *engine.Analysis) error {
	by, findings := t.submitter()
	a.ReportIn(nil, findings...)
	found := t.entryPoints(by.Loader)
	by.Own = t.ownCode(by.Loader, found.all()...)
	var roots, mains []engine.Root
	if found.others != nil {
		library := newLibrary(t.classes)
		by.Own = library.narrow(by.Own)
		roots = library.roots()
	}
	s := t.newSession(a, &Driver{Submitter: by})
	s.process.Library = found.others != nil
	for _, name := range found.drivers {
		roots = append(roots, t.driverRoot(s, name, nil))
		if class := classIn(by.Loader, name, t.release()); class != nil && class.HasMain() {
			mains = append(mains, engine.MainRoot(name, nil))
		}
	}
	s.runClient(roots...)
	s.checkJobs()
	s.checkAlone(found.workers)
	if len(t.passedOver) > 0 && len(s.jvm.Jobs) == 0 {
		a.ReportIn(nil, unfollowedDrivers(t.request.Target, t.passedOver))
	}
	if t.Platform.None && by.Name == "" {
		s.checkPlatformCode(s.process, mains...)
	}
	return nil
}

// driverRoot runs a driver, through the jar's launcher if that is what starts it.
func (t *target) driverRoot(s *session, class string, args []job.Text) engine.Root {
	if t.program != nil && t.program.Class == classfile.BinaryName(class) {
		return s.jvm.MainThrough(class, args, t.program.RunMain)
	}
	return s.jvm.MainOrTool(class, args)
}

// submitter is the JVM in which the target's classes run, with the platform before them. It has yet to be told its Own.
func (t *target) submitter() (Submitter, []engine.Draft) {
	var provided launch.ClassPath
	addPlatform(&provided, t.Platform.Client...)
	// Where the platform has the job too, as it has the examples, the copy to check is the user's.
	if len(t.classes) > 0 && !t.Platform.BuiltIn {
		provided.Entries = slices.DeleteFunc(provided.Entries, func(e link.Entry) bool {
			return e.Source.HasClass(t.classes[0].Name, t.release()) && !e.Source.HasClass(hadoopPlatform.Marker, t.release())
		})
	}
	by := Submitter{
		Loader: t.loader("application", nil, slices.Concat(provided.Entries, t.path.Entries), nil),
		JobJar: t.sources[0], Overrides: t.overrides, everywhere: true,
	}
	if !slices.ContainsFunc(t.classes, usesHadoop) {
		by.Name, by.Title = "main", "the program"
	}
	return by, slices.Concat(provided.Findings, t.path.Findings)
}

// entryPoints are the class that was named, or else all that are found.
func (t *target) entryPoints(loader *link.Loader) entryPoints {
	found := findEntryPoints(t.classes, hierarchyOf(loader, t.release()))
	switch {
	case slices.Contains(found.workers, t.main) && !slices.Contains(found.drivers, t.main):
		return entryPoints{workers: []string{t.main}}
	case t.main != "":
		return entryPoints{drivers: []string{t.main}}
	case len(t.sources) == 1 && len(t.request.Own) == 0:
		// The class that the manifest names is run, even if it only hands over to another.
		if main := classfile.InternalName(mainClassOf(t.sources[0], t.release())); main != "" && !slices.Contains(found.drivers, main) {
			found.drivers, found.others = slices.Insert(found.drivers, 0, main), nil
		}
	}
	return found
}

// checkAlone runs the mappers and reducers that no job was seen to use.
func (s *session) checkAlone(workers []string) {
	hierarchy, used := hierarchyOf(s.Loader, s.release()), s.usedWorkers()
	for _, kind := range []jvmKind{mapJVM, reduceJVM} {
		jvm := s.newJVM()
		var roots []engine.Root
		for _, name := range workers {
			class := classIn(s.Loader, name, s.release())
			if isMapper := class != nil && hierarchy.Has(class, roles.Mapper); isMapper == (kind.name == mapName) && !used[classfile.BinaryName(name)] {
				roots = append(roots, jvm.Alone(classfile.BinaryName(name)))
			}
		}
		if len(roots) > 0 {
			s.run(s.newProcess(kind.name, kind.title, s.Loader, s.Own), jvm, &scene{session: s}, roots)
		}
	}
}

// usedWorkers has the binary name of each class that some job runs as its mapper or reducer.
func (s *session) usedWorkers() map[string]bool {
	used := map[string]bool{}
	for _, submitted := range s.jvm.Jobs {
		used[string(submitted.Get(submitted.MapAPI().Mapper))] = true
		if least, _ := submitted.Reducers(); least > 0 {
			used[string(submitted.Get(submitted.ReduceAPI().Reducer))] = true
		}
	}
	return used
}

// Remedies implements [engine.Launch].
func (t *target) Remedies(f *engine.Draft) []engine.Remedy {
	if fix, settings := t.Advice(f); settings != nil {
		changed := *t
		changed.overrides = slices.Concat(t.overrides, settings)
		return []engine.Remedy{{Fix: fix, Launch: &changed}}
	}
	need := f.Need
	switch {
	case need == nil:
		return nil
	case need.Java != 0:
		return []engine.Remedy{rebuilding(t.release())}
	case need.Loaded != nil && need.Loaded.Platform:
		return []engine.Remedy{{Fix: finding.Fix{
			Action: "build against the cluster's " + need.Loaded.Source.Label() + ", relocate your own copy, or check the real command with " + job.JobLoader + "=true",
		}}}
	}
	var remedies []engine.Remedy
	for _, jar := range need.Suppliers {
		changed, entry := *t, link.Entry{Source: jar, Origin: link.Origin{Why: "in --lib"}}
		fix := finding.Fix{Action: "ship " + jar.Path + " with the job, and give it to --lib"}
		changed.path.Entries = append(slices.Clip(t.path.Entries), entry)
		if need.Loaded != nil {
			fix.Action = "use " + jar.Path + " in place of " + need.Loaded.Source.Path
			changed.path.Entries = slices.DeleteFunc(changed.path.Entries, func(e link.Entry) bool { return e.Source == need.Loaded.Source })
		}
		if need.Loaded == nil || !slices.Contains(t.sources[:1], need.Loaded.Source) {
			remedies = append(remedies, engine.Remedy{Fix: fix, Launch: &changed})
		}
	}
	return remedies
}
