package hadoop

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/model"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// A session is one run of a submitter, and of the jobs that it submits.
type session struct {
	*Cluster
	*Driver
	analysis *engine.Analysis
	process  *engine.Process
	jvm      *model.JVM
	shuffles bool // the latest map tasks were seen to write records
	failed   bool // the submitter's own JVM is predicted to fail
}

func (c *Cluster) newSession(a *engine.Analysis, d *Driver) *session {
	s := &session{Cluster: c, Driver: d, analysis: a}
	s.process = c.newProcess(cmp.Or(d.Name, clientName), cmp.Or(d.Title, "the driver"), d.Loader, d.Own)
	s.process.Options, s.process.Properties, s.process.Getenv = d.Options, d.Properties, d.Getenv
	s.process.Java = c.Runtime.API
	s.jvm = s.newJVM()
	if folder, err := filepath.Abs(c.request.Path(".")); err == nil && s.process.Name == clientName {
		s.jvm.Folder = filepath.ToSlash(folder)
	}
	s.jvm.Overrides, s.process.NameUnknown = d.Overrides, s.jvm.NameUnknown
	c.reportSite(a)
	return s
}

func (s *session) newJVM() *model.JVM {
	site := cmp.Or(s.site, s.Site).Clone()
	site.System = s.Properties
	return &model.JVM{Host: s, Site: site, Version: s.Platform.Version, Complete: s.isReal() && !s.everywhere, FillsCache: len(s.Cache) > 0}
}

func (s *session) runClient(roots ...engine.Root) {
	s.failed = s.run(s.process, s.jvm, &scene{session: s}, roots)
	s.jvm.Finish()
}

// run checks one process, and reports what its models could not work out.
func (s *session) run(p *engine.Process, jvm *model.JVM, at *scene, roots []engine.Root) (fails bool) {
	var vm *link.VM
	p.Explainer, p.Models, p.Roots = at, jvm.Models(), []engine.Root{keepVM(&vm)}
	for _, root := range roots {
		root.Origin = slices.Concat(s.Origin, root.Origin)
		p.Roots = append(p.Roots, root)
	}
	fails = s.analysis.Check(p)
	p.Models, p.Roots = nil, nil // the analysis keeps each process, and these are most of one

	var findings []engine.Draft
	for _, unknown := range jvm.Unknowns {
		findings = append(findings, s.unknown(unknown, fails))
	}
	for _, doubt := range jvm.Doubts {
		findings = append(findings, s.doubtfulFileSystem(p, doubt))
	}
	if jvm.Surplus != nil {
		findings = append(findings, tooManyJobs(*jvm.Surplus))
	}
	if s.Platform.Guessed {
		findings = append(findings, assumedLibraries(vm)...)
	}
	s.analysis.ReportIn([]string{p.Name}, findings...)
	return fails
}

func (s *session) doubtfulFileSystem(p *engine.Process, doubt *link.Failure) engine.Draft {
	return engine.Draft{
		Rule: string(doubt.Kind), Certainty: engine.Possible, Subject: doubt.Subject,
		Who: p.Title, Outcome: "find no file system for " + doubt.Subject + ": paths",
		Detail: doubt.Detail + "; the cluster may provide one that " + s.Platform.String() + " lacks",
	}
}

func tooManyJobs(first finding.Step) engine.Draft {
	first.Action = "submits the first job that was not checked"
	return engine.Draft{
		Rule: engine.ExhaustedBudget, Certainty: engine.Possible, Incomplete: true, Subject: first.Where, Chain: []finding.Step{first},
		Statement: "not every job was checked", Detail: fmt.Sprintf("one check takes at most %d different jobs", model.MaxJobs),
	}
}

// unknown is the finding for a job or a class that could not be worked out. That is to be expected
// where the arguments are not known, or a class literal has failed to load.
func (s *session) unknown(u model.Unknown, fails bool) engine.Draft {
	f := engine.Draft{
		Rule: UnknownSetting, Certainty: engine.Possible, Incomplete: true, Subject: u.Key,
		Statement: "the class under " + u.Key + " could not be worked out", Detail: "its name is known only when the driver runs",
	}
	u.At.Action = "sets it"
	if u.Key == "" {
		f.Subject, f.Statement, u.At.Action = u.At.Where, "a job that "+u.At.Where+" submits could not be followed", "submits it"
		f.Detail = "it is put together where the analysis loses sight of it"
	}
	if s.everywhere || fails || s.failed {
		f.Doubts = append(f.Doubts, engine.Doubt{Kind: engine.MaybeUnused})
		f.Incomplete = false
	}
	f.Chain = []finding.Step{u.At}
	return f
}

// keepVM is a root that notes the VM of a process's first run.
func keepVM(vm **link.VM) engine.Root {
	return engine.Root{Run: func(c *interp.Call) {
		if *vm == nil {
			*vm = c.VM()
		}
	}}
}
