package jar

import (
	"fmt"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/entrypoint"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
)

func (t *target) usesHadoop() bool { return slices.ContainsFunc(t.classes, entrypoint.UsesHadoop) }

// needsCluster reports whether Hadoop's jars go on the class path: the user names a platform, or the user's code uses one.
func (t *target) needsCluster() bool {
	return t.request.Platform != "" || t.request.PlatformClassPath != "" || t.usesHadoop()
}

// bringsHadoop reports whether Hadoop is among the libraries, so that one of them may submit a job.
func (t *target) bringsHadoop() bool {
	return slices.ContainsFunc(t.path.Entries, func(e link.Entry) bool { return entrypoint.HoldsHadoop(e.Source, baseRelease) })
}

func (t *target) openCluster() (err error) {
	if t.needsCluster() {
		t.cluster, err = hadoop.NewCluster(t.request, platform.Options{Job: t.sources[0]})
	} else {
		t.cluster, err = hadoop.NoCluster(t.request)
	}
	if err == nil {
		t.runtime = t.cluster.Runtime
	}
	return err
}

func (t *target) jobJar() hadoop.JobJar {
	return hadoop.JobJar{Jar: t.sources[0], Path: t.path, Classes: t.classes, Program: t.program, Overrides: t.overrides}
}

// submitter is the JVM in which the target's classes run. The drafts are about its class path.
func (t *target) submitter() (hadoop.Submitter, []engine.Draft) {
	submitter, drafts := t.cluster.SubmitterOf(t.jobJar())
	if !t.usesHadoop() {
		submitter.Name = engine.MainName
		submitter.Title = engine.MainTitle
	}
	return submitter, drafts
}

// runOnHadoop checks the target and its jobs, and reports whether it submits any.
func (t *target) runOnHadoop(a *engine.Analysis) bool {
	submitter, drafts := t.submitter()
	a.ReportIn(nil, drafts...)
	found := t.entryPoints(submitter.Loader)
	own, libraryRoots := t.ownCode(submitter.Loader, found)
	submitter.Own = own
	return t.cluster.CheckJar(a, t.jobJar(), submitter, found, libraryRoots)
}

func unfollowedDrivers(target string, drivers []string) engine.Draft {
	first := classfile.BinaryName(drivers[0])
	cause := first + " is a driver, but seems to be part of a bundled library"
	if len(drivers) > 1 {
		cause = fmt.Sprintf("%s and %d more are drivers, but seem to be parts of bundled libraries", first, len(drivers)-1)
	}
	return engine.Draft{
		Rule: hadoop.UnfollowedDriver, Certainty: engine.Possible, Incomplete: true, Subject: first,
		Statement: "none of the drivers in " + target + " was checked", Detail: cause,
	}
}
