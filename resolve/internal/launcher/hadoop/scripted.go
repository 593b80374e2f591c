package hadoop

import (
	"slices"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// A Planner is a program, such as Hive or Pig, that turns a script into jobs. Its own code is not followed:
// the caller gives the roots of its JVM and of its tasks.
type Planner struct {
	Submitter
	// Options and Getenv are those of its JVM. Getenv may be nil.
	Options *launch.Options
	Getenv  func(string) string
	// Has tells its own classes, wherever they come from.
	Has func(class string) bool
	// Explain is handed each draft, and Hadoop's explanation to apply to it.
	Explain func(d *engine.Draft, byHadoop engine.Explainer)
}

// ClientPaths gives what the hadoop script puts on the class path, and what HADOOP_CLASSPATH adds.
func (c *Cluster) ClientPaths() (provided, users launch.ClassPath) {
	cmd := &command{Cluster: c}
	users, _ = cmd.userClassPaths()
	return cmd.platformPath(), users
}

// CheckPlanner checks a planner's own JVM.
func (c *Cluster) CheckPlanner(a *engine.Analysis, planner Planner, root func(*engine.Process) engine.Root) {
	s := c.newSession(a, planner.Submitter, Driver{Options: planner.Options.Options, Properties: planner.Options.Properties, Getenv: planner.Getenv})
	planner.run(s, s.process, &processContext{session: s}, []engine.Root{root(s.process)})
}

// CheckPlannedTasks checks the tasks of a planner's job on YARN. The submitter's Cache is all that the job ships.
func (c *Cluster) CheckPlannedTasks(a *engine.Analysis, planner Planner, settings *conf.Configuration, roots []engine.Root) {
	s := c.newSession(a, planner.Submitter, Driver{})
	cache := s.newCache(&job.Job{Base: settings, Loader: planner.Loader})
	container := s.newContainer(cache)
	container.layOut()
	a.ReportIn([]string{mapName}, cache.Drafts...)
	pc := &processContext{session: s, cache: cache}
	for _, kind := range []jvmKind{masterJVM, mapJVM} {
		loader, drafts := container.loaderFor(kind)
		options := container.optionsOf(kind)
		p := c.newProcess(kind.name, kind.title, loader, planner.Own)
		p.Options, p.Properties, p.Explainer = options.Options, options.Properties, pc
		if kind.name == mapName { // it stands for reduce tasks too
			p.Title = "tasks"
			a.ReportIn([]string{mapName}, slices.Concat(drafts, options.Drafts)...)
			planner.run(s, p, pc, roots)
		}
		s.checkContainersCode(p, kind)
	}
}

func (planner Planner) run(s *session, p *engine.Process, pc *processContext, roots []engine.Root) {
	isHadoops := p.Opaque
	p.Opaque = func(class *link.Class) bool { return isHadoops(class) || planner.Has(class.Name) }
	s.run(p, s.jvm, pc, roots)
	p.Explainer = &plannerContext{planner, pc}
}

type plannerContext struct {
	planner  Planner
	byHadoop engine.Explainer
}

func (pc *plannerContext) Explain(d *engine.Draft) { pc.planner.Explain(d, pc.byHadoop) }

// BrokenConfiguration is the finding for a planner's site file that could not be read.
func BrokenConfiguration(name string, err error) engine.Draft { return brokenConfiguration(name, err) }
