package hadoop

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/entrypoint"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// checkJobs checks each different job that the submitter was seen to submit.
func (s *session) checkJobs() {
	seen := map[string]bool{}
	for _, submitted := range s.jvm.Jobs {
		if key := fingerprint(submitted); !seen[key] && !submitted.Refused {
			seen[key] = true
			s.checkJob(submitted)
		}
		s.analysis.ReportIn([]string{s.process.Name}, s.lateSettings(submitted)...)
	}
}

// fingerprint is the same for jobs that load the same classes, such as the rounds of a loop.
func fingerprint(submitted *job.Job) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%p %v %v", submitted.Loader, submitted.Resources, submitted.Partial)
	for _, setting := range submitted.Settings {
		value, _ := job.Fingerprint(setting.Key, setting.Value)
		if !value.Known() {
			value = ""
		}
		fmt.Fprintf(&key, " %s=%q%v%v", setting.Key, value, setting.Others, setting.Unsure)
	}
	return key.String()
}

func (s *session) checkJob(submitted *job.Job) {
	if submitted.Loader == nil {
		submitted.Loader = s.Loader
	}
	cache := s.newCache(submitted)
	cache.checkValues()
	switch {
	case cache.stopsSubmission():
	case s.everywhere:
		s.checkContainerOptions(cache)
		s.checkInPlace(cache, s.Loader)
	case submitted.IsLocal():
		s.checkInPlace(cache, cache.localLoader())
	default:
		s.checkOnYARN(cache)
	}
	for _, f := range cache.findings {
		if submitted.Doubtful {
			f.Doubts = append(f.Doubts, engine.Doubt{Kind: engine.MaybeUnused})
			f.Incomplete = false
		}
		if f.Rule == absentFileRule || f.Rule == refusedValueRule {
			s.analysis.ReportIn([]string{s.process.Name}, f)
		} else {
			s.analysis.ReportIn(s.processesOf(submitted), f)
		}
	}
}

// localLoader is the context loader of LocalJobRunner's tasks: a child of the submitter's.
func (c *cache) localLoader() *link.Loader {
	var path launch.ClassPath
	for _, it := range c.contents() {
		if !it.onClassPath {
			c.strand(it, "it is only "+it.origin.Why+", and local mode puts none but class-path entries in a loader", nil)
		} else if source := c.open(it); source != nil {
			path.AddSource(source, it.origin)
		}
	}
	if len(path.Entries) == 0 {
		return c.job.Loader
	}
	return c.loader("cache", c.job.Loader, path.Entries, nil)
}

// checkContainerOptions judges the options of a job's JVMs, where their class paths are not laid out.
func (s *session) checkContainerOptions(cache *cache) {
	if cache.job.IsLocal() || s.Platform.None {
		return
	}
	k := container{cache: cache}
	for _, kind := range append([]jvmKind{masterJVM}, s.jvmsOf(cache.job)...) {
		s.analysis.ReportIn([]string{kind.name}, k.optionsOf(kind).Findings...)
	}
}

// checkInPlace runs a job's tasks with the submitter's own loaders.
func (s *session) checkInPlace(cache *cache, context *link.Loader) {
	if cache.stopsSubmission() {
		return
	}
	for _, kind := range s.jvmsOf(cache.job) {
		p := s.newProcess(kind.name, kind.title, context, s.Own)
		p.Options, p.Properties, p.Getenv = s.process.Options, s.Properties, s.Getenv
		if s.everywhere && !s.Platform.None { // no command says where the job runs, so take its containers' options
			p.Options = (&container{cache: cache}).optionsOf(kind).Options
		}
		s.runTask(p, kind, cache, cache.job.Loader)
	}
}

// checkOnYARN runs each of a job's JVMs in a container.
func (s *session) checkOnYARN(cache *cache) {
	container := cache.newContainer()
	if cache.stopsSubmission() {
		return
	}
	if cache.job.Partial {
		cache.findings = append(cache.findings, unknownClassPath(cache.job.Submitted.Where,
			"a job's distributed cache may hold more than was seen", "some of its settings are made out of the analysis' sight"))
	}
	for _, kind := range s.jvmsOf(cache.job) {
		loader, findings := container.loaderFor(kind)
		p := s.newProcess(kind.name, kind.title, loader, s.Own)
		options := container.optionsOf(kind)
		s.analysis.ReportIn([]string{kind.name}, slices.Concat(findings, options.Findings)...)
		p.Options, p.Properties = options.Options, options.Properties
		if failure := container.startFailure(p, kind.main); failure != nil {
			s.run(p, s.newJVM(), &scene{session: s, cache: cache, unstarted: container.whyUnstarted(kind)}, []engine.Root{failing(failure)})
			return
		}
		s.runTask(p, kind, cache, loader)
		switch kind.name {
		case masterName:
			// Its main method catches everything, and Guice starts its web interface by reflection.
			s.checkPlatformCode(p, entrypoint.Root(kind.main, "initAndStartAppMaster"), entrypoint.Root(kind.main, "serviceInit"), entrypoint.Root(masterWebApp, "setup"))
		case mapName: // reduce tasks start in the same way
			s.checkPlatformCode(p, engine.MainRoot(kind.main, nil))
		}
	}
	container.noteUnread()
}

func (s *session) runTask(p *engine.Process, kind jvmKind, cache *cache, confLoader *link.Loader) {
	jvm := s.newJVM()
	jvm.Shuffles = kind.name == reduceName && s.shuffles
	s.run(p, jvm, &scene{session: s, cache: cache}, kind.roots(jvm, s.onNode(cache.job), confLoader))
	s.shuffles = jvm.Shuffles
}

// onNode is a job as its tasks read it: as a resource, which cannot override what the site made final.
func (s *session) onNode(submitted *job.Job) *job.Job {
	read := *submitted
	for _, setting := range submitted.Settings {
		if final, isFinal := s.Site.Final(setting.Key); isFinal && final.Value != "" {
			read.Set(job.FromProperty(final))
		}
	}
	return &read
}
