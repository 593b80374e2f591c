package hadoop

import (
	"slices"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
)

// cache is a job's distributed cache.
type cache struct {
	*session
	job      *job.Job
	findings []engine.Draft
	strays   []stray
	// unseen are the items that can hold no class, and whose file system could not be asked.
	unseen []item
}

func (s *session) newCache(submitted *job.Job) *cache { return &cache{session: s, job: submitted} }

// siteCache serves to look at files that belong to no job yet.
func (s *session) siteCache() *cache { return s.newCache(&job.Job{Base: s.Site}) }

// stopsSubmission reports whether the job never gets as far as its tasks.
func (c *cache) stopsSubmission() bool {
	return slices.ContainsFunc(c.findings, engine.Draft.IsError)
}

// keepsSiteValues reports whether a job leaves some keys as the site files have them.
func (c *cache) keepsSiteValues(keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return string(c.job.Get(key)) != c.Site.Trimmed(key) })
}

// defaultFS is where a path with no scheme lies. A built-in platform stands for a cluster, whose
// files are not on this machine.
func (c *cache) defaultFS() string {
	name := c.job.Get(job.DefaultFS)
	if !name.Known() || c.Platform.BuiltIn && !c.job.IsLocal() && name.Scheme() == "file" {
		return "hdfs:///"
	}
	return string(name)
}

// uploads are the files that the generic options name.
func (c *cache) uploads() []item {
	return slices.Concat(
		c.items(job.Archives, inArchives, c.Files.LocateLocal),
		c.items(job.Files, inFiles, c.Files.LocateLocal),
		c.libJars(c.job.Get(job.LibJars)))
}

// added are the files that the cache API names. One that is named only as part of the class path is not fetched.
func (c *cache) added(cacheKey, classPathKey string) []item {
	items := c.items(cacheKey, inCache, c.Files.Locate)
	positions := map[string]int{}
	for i, it := range slices.Backward(items) {
		positions[it.identity()] = i
	}
	for _, wanted := range c.items(classPathKey, inCache, c.Files.Locate) {
		if at, cached := positions[wanted.identity()]; cached {
			items[at].onClassPath = true
		} else {
			c.strand(wanted, "only "+classPathKey+" names it, which does not put it in the distributed cache", nil)
		}
	}
	return items
}

// contents lists what reaches the tasks, in the order in which it is linked: archives first.
func (c *cache) contents() []item {
	items := slices.Concat(c.added(job.CacheArchives, job.ClassPathArchives), c.added(job.CacheFiles, job.ClassPathFiles), c.staged(c.uploads()))
	if len(c.Resources) == 0 || slices.ContainsFunc(c.job.Resources, func(path job.Text) bool { return c.Resources[localPath(path)] != nil }) {
		items = slices.Grow(items, len(c.Cache))
		for _, given := range c.Cache {
			items = append(items, item{written: job.Text(given.Source.Path), source: given.Source, name: given.Name, origin: given.Origin, onClassPath: true})
		}
	}
	return slices.DeleteFunc(items, func(it item) bool { return !c.exists(it) })
}
