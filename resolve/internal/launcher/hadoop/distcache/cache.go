// Package distcache works out a job's distributed cache: the files that -libjars, -files, -archives and
// the cache API name, which of them exist, and which reach the tasks under what name.
//
// Make a [Cache] for a job, and call [Cache.Links] for a container or [Cache.Contents] for local mode.
// On the way it gathers drafts about files that are absent, and the jars that Hadoop drops.
// A Cache is not safe for concurrent use.
package distcache

import (
	"fmt"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
	"slices"
	"sync"
)

// Cache is a job's distributed cache.
type Cache struct {
	Job *job.Job
	// Request, Platform and Files say where the files lie.
	Request  *request.Request
	Platform *platform.Platform
	Files    *remote.Files
	// Args are the driver's arguments. Jobs and Effects are what it was seen to submit, and to do to files.
	Args    []job.Text
	Jobs    []*job.Job
	Effects []job.Effect
	// Given is what a launcher adds beside the job's settings. Each has its Source.
	Given []Item
	// ReadErrors keeps, by [Item.Written], why a linked file that a task asked for could not be read.
	// It outlives the Cache, as the loaders that hold the files do.
	ReadErrors *sync.Map

	// Drafts and Dropped grow as the files are looked at.
	Drafts  []engine.Draft
	Dropped []Dropped

	// unseen are the items that can hold no class, and whose file system could not be asked.
	unseen []Item
	// tars has the tar archives that were listed, by their file.
	tars parallel.Memo[string, unpack.Folder]
}

// StopsSubmission reports whether the job never gets as far as its tasks.
func (c *Cache) StopsSubmission() bool {
	return slices.ContainsFunc(c.Drafts, engine.Draft.IsError)
}

// defaultFS is where a path with no scheme lies. A built-in platform stands for a cluster, whose
// files are not on this machine.
func (c *Cache) defaultFS() string {
	name := c.Job.Get(job.DefaultFS)
	if !name.Known() || c.Platform.BuiltIn && !c.Job.IsLocal() && name.Scheme() == "file" {
		return "hdfs:///"
	}
	return string(name)
}

// Uploads are the files that the generic options name.
func (c *Cache) Uploads() []Item {
	return slices.Concat(
		c.items(job.Archives, inArchives, c.Files.LocateLocal),
		c.items(job.Files, inFiles, c.Files.LocateLocal),
		c.LibJars(c.Job.Get(job.LibJars)))
}

// added are the files that the cache API names. One that is named only as part of the class path is not fetched.
func (c *Cache) added(cacheKey, classPathKey string) []Item {
	items := c.items(cacheKey, inCache, c.Files.Locate)
	positions := map[string]int{}
	for i, it := range slices.Backward(items) {
		positions[it.identity()] = i
	}
	for _, wanted := range c.items(classPathKey, inCache, c.Files.Locate) {
		if at, cached := positions[wanted.identity()]; cached {
			items[at].OnClassPath = true
		} else {
			c.Drop(wanted, "only "+classPathKey+" names it, which does not put it in the distributed cache", Unreachable)
		}
	}
	return items
}

// Contents lists what reaches the tasks, in the order in which it is linked: archives first.
func (c *Cache) Contents() []Item {
	items := slices.Concat(c.added(job.CacheArchives, job.ClassPathArchives), c.added(job.CacheFiles, job.ClassPathFiles), c.staged(c.Uploads()))
	items = append(items, c.Given...)
	return slices.DeleteFunc(items, func(it Item) bool { return !c.Exists(it) })
}

// Unseen lists the files that have a link, but whose file system could not be asked.
func (c *Cache) Unseen() []Item { return c.unseen }

// Links lists the files that get a link in a container's folder: all of [Cache.Contents] whose name is not taken.
func (c *Cache) Links() []Item {
	contents := c.Contents()
	owners := make(map[string]job.Text, len(contents))
	links := contents[:0]
	for _, it := range contents {
		if owner, taken := owners[it.Name]; !taken {
			owners[it.Name] = it.Written
			links = append(links, it)
		} else if owner != it.Written {
			c.Drop(it, fmt.Sprintf("%s is also linked as %s, and the first one gets the name", owner, it.Name), Unreachable)
		}
	}
	return links
}

// Named lists the files under a key, whose paths with no scheme lie on the default file system.
func (c *Cache) Named(key string, origin link.Origin) []Item {
	return c.items(key, origin, c.Files.Locate)
}

// OpenJobJar opens the local jar that a setting names, or gives nil after noting why not.
func (c *Cache) OpenJobJar(setting job.Setting, origin link.Origin) *jarscan.Source {
	it := c.newItem(setting.Value, origin, c.Files.LocateLocal)
	it.setAt = setting.Origin
	it.OnClassPath = true
	it.Source = launch.SourcesOf(c.Job.Loader)[string(setting.Value)]
	if !c.Exists(it) {
		return nil
	}
	return c.Open(it)
}
