package hadoop

import (
	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"slices"
)

// newCache is the distributed cache of a job, given what the driver has done so far.
func (s *session) newCache(submitted *job.Job) *distcache.Cache {
	return &distcache.Cache{
		Job: submitted, Request: s.cluster.request, Platform: s.cluster.Platform, Files: s.cluster.Files,
		Args: s.driver.Args, Jobs: s.jvm.Jobs, Effects: s.jvm.Effects, Given: s.givenFiles(submitted), ReadErrors: s.cluster.unread,
	}
}

// siteCache serves to look at files that belong to no job yet.
func (s *session) siteCache() *distcache.Cache { return s.newCache(&job.Job{Base: s.cluster.Site}) }

// givenFiles are those of [Submitter.Cache], if the job gets them.
func (s *session) givenFiles(submitted *job.Job) []distcache.Item {
	resources := s.driver.Resources
	if len(resources) > 0 && !slices.ContainsFunc(submitted.Resources, func(path job.Text) bool { return resources[localPath(path)] != nil }) {
		return nil
	}
	items := make([]distcache.Item, len(s.submitter.Cache))
	for i, given := range s.submitter.Cache {
		items[i] = distcache.Item{Written: job.Text(given.Source.Path), Source: given.Source, Name: given.Name, Origin: given.Origin, OnClassPath: true}
	}
	return items
}

// droppedJarWith finds a jar that holds a class and was meant to reach this process. The source is nil if there is none.
func (pc *processContext) droppedJarWith(class string) (distcache.Dropped, *jarscan.Source) {
	all := pc.lostLibJars()
	if pc.cache != nil {
		all = slices.Concat(all, pc.cache.LateFiles(), pc.cache.Dropped)
	}
	for _, dropped := range all {
		if source := dropped.Open(); source != nil && source.HasClass(class, pc.release()) {
			return dropped, source
		}
	}
	return distcache.Dropped{}, nil
}

// lostLibJars are the jars of each -libjars that the process's job does not get.
func (pc *processContext) lostLibJars() []distcache.Dropped {
	var submitted *job.Job
	if pc.cache != nil {
		submitted = pc.cache.Job
	}
	lost := pc.session.siteCache()
	for _, option := range job.FindOptions(pc.session.driver.Args) {
		if how := pc.session.lossOf(option, submitted); how != kept && option.Name == "libjars" {
			for _, it := range lost.LibJars(option.Value) {
				lost.Drop(it, "-libjars does not reach the job: "+how.String(), distcache.OptionLost)
			}
		}
	}
	return lost.Dropped
}
