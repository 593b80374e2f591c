package hadoop

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
)

// A stray is a jar that the user meant a process to have, and the reason that it does not arrive.
type stray struct {
	open func() *jarscan.Source
	// reason completes "text.jar has the class, but ...".
	reason string
	// cure proposes how to let it through. It is nil where only shipping it anew helps.
	cure cure
}

type cure func(*command, *scene) []engine.Remedy

// strand notes an item that does not reach the tasks.
func (c *cache) strand(it item, reason string, by cure) {
	if it.written.Known() {
		c.strays = append(c.strays, stray{func() *jarscan.Source { source, _ := c.tryOpen(it); return source }, reason, by})
	}
}

// strayWith finds a jar that holds a class and was meant to reach this process. The source is nil if there is none.
func (at *scene) strayWith(class string) (stray, *jarscan.Source) {
	strays := at.lostLibJars()
	if at.cache != nil {
		strays = slices.Concat(strays, at.lateEntries(), at.cache.strays)
	}
	for _, s := range strays {
		if source := s.open(); source != nil && source.HasClass(class, at.release()) {
			return s, source
		}
	}
	return stray{}, nil
}

// lostLibJars are the jars of each -libjars that the scene's job does not get.
func (at *scene) lostLibJars() []stray {
	var submitted *job.Job
	if at.cache != nil {
		submitted = at.cache.job
	}
	lost := at.siteCache()
	for _, option := range job.FindOptions(at.Args) {
		if how := at.lossOf(option, submitted); how != kept && option.Name == "libjars" {
			for _, it := range lost.libJars(option.Value) {
				lost.strand(it, "-libjars does not reach the job: "+how.String(), (*command).keepingOptions)
			}
		}
	}
	return lost.strays
}

// lateEntries are the files that the driver put in the cache after the job had copied its settings.
func (at *scene) lateEntries() []stray {
	late := slices.Clone(at.cache.job.Late)
	slices.Reverse(late) // the last value of a list has all its items
	lost := at.newCache(&job.Job{Base: at.cache.job.Conf(), Settings: late})
	cached := slices.Concat(lost.items(job.CacheFiles, inCache, at.Files.Locate), lost.items(job.CacheArchives, inCache, at.Files.Locate))
	for _, it := range append(cached, lost.uploads()...) {
		if slices.ContainsFunc(late, func(s job.Setting) bool { return strings.Contains(string(s.Value), string(it.written)) }) {
			lost.strand(it, "it is added to the cache too late: "+lateCause, (*command).inTime)
		}
	}
	return lost.strays
}
