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
	loader, drafts := container.loaderFor(mapJVM)
	options := container.optionsOf(mapJVM)
	a.ReportIn([]string{mapName}, slices.Concat(cache.Drafts, drafts, options.Drafts)...)
	p := c.newProcess(mapName, "tasks", loader, planner.Own)
	p.Options = options.Options
	p.Properties = options.Properties
	planner.run(s, p, &processContext{session: s, cache: cache}, roots)
	s.checkPlatformCode(p, engine.MainRoot(mapJVM.main, nil))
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
