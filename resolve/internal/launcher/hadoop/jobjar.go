package hadoop

import (
	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/entrypoint"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/link"
	"slices"
)

// JobJar is a jar that is checked without a command. Its libraries are taken to reach every process.
type JobJar struct {
	Jar *jarscan.Source
	// Path holds the jar and its libraries, and Classes are the user's own.
	Path    launch.ClassPath
	Classes []*classfile.Class
	// Program is what the jar's Spring Boot launcher runs, or nil.
	Program *launch.Program
	// Overrides are made on each job, to try a fix.
	Overrides []job.Setting
}

// SubmitterOf is the JVM in which a jar's classes run, with the platform before them. The caller sets
// its Own. The drafts are about its class path.
func (c *Cluster) SubmitterOf(j JobJar) (Submitter, []engine.Draft) {
	var path launch.ClassPath
	addPlatform(&path, c.Platform.Client...)
	// Where the platform has the job too, as it has the examples, the copy to check is the user's.
	if len(j.Classes) > 0 && !c.Platform.BuiltIn {
		path.Entries = slices.DeleteFunc(path.Entries, func(e link.Entry) bool {
			return e.Source.HasClass(j.Classes[0].Name, c.release()) && !entrypoint.HoldsHadoop(e.Source, c.release())
		})
	}
	path.Append(j.Path)
	by := Submitter{Loader: c.loader("application", nil, path.Entries, nil), JobJar: j.Jar, Overrides: j.Overrides, servesTasks: true}
	return by, path.Drafts
}

// CheckJar checks a jar's drivers, the jobs that they submit, and the mappers and reducers that no job
// uses. A jar with none of these is entered at libraryRoots. It reports whether any job was submitted.
func (c *Cluster) CheckJar(a *engine.Analysis, j JobJar, by Submitter, found entrypoint.Set, libraryRoots []engine.Root) bool {
	s := c.newSession(a, by, Driver{})
	s.process.Library = found.Others != nil
	roots := slices.Clip(libraryRoots)
	var mains []engine.Root
	for _, name := range found.Drivers {
		roots = append(roots, j.driverRoot(s.jvm, name, nil))
		if class := entrypoint.ClassIn(by.Loader, name, c.release()); class != nil && class.HasMain() {
			mains = append(mains, engine.MainRoot(name, nil))
		}
	}
	s.runClient(roots...)
	s.checkJobs()
	s.checkAlone(found.Workers)
	if c.Platform.None && s.process.Name == clientName {
		s.checkPlatformCode(s.process, mains...)
	}
	return len(s.jvm.Jobs) > 0
}

// driverRoot runs a driver, through the jar's launcher if that is what starts it.
func (j JobJar) driverRoot(jvm *model.JVM, class string, args []job.Text) engine.Root {
	if j.Program != nil && j.Program.Class == classfile.BinaryName(class) {
		return jvm.MainThrough(class, args, j.Program.RunMain)
	}
	return jvm.MainOrTool(class, args)
}

// checkAlone runs the mappers and reducers that no job was seen to use.
func (s *session) checkAlone(workers []string) {
	hierarchy := entrypoint.HierarchyOf(s.submitter.Loader, s.cluster.release())
	used := s.usedWorkers()
	for _, kind := range []jvmKind{mapJVM, reduceJVM} {
		jvm := s.newJVM()
		var roots []engine.Root
		for _, name := range workers {
			class := entrypoint.ClassIn(s.submitter.Loader, name, s.cluster.release())
			if isMapper := class != nil && hierarchy.Has(class, roles.Mapper); isMapper == (kind.name == mapName) && !used[classfile.BinaryName(name)] {
				roots = append(roots, jvm.Alone(classfile.BinaryName(name)))
			}
		}
		if len(roots) > 0 {
			s.run(s.cluster.newProcess(kind.name, kind.title, s.submitter.Loader, s.submitter.Own), jvm, &processContext{session: s}, roots)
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
