package model

import (
	"slices"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// addCache models the distributed cache. Job's methods take the file last, DistributedCache's first.
func (j *JVM) addCache(m interp.Models) {
	classes := jobClass + " " + hadoop + "filecache/DistributedCache " + hadoop + "mapreduce/filecache/DistributedCache"
	m.Add(classes+" "+hadoop+"mapreduce/JobContext", "getCacheFiles getLocalCacheFiles getCacheArchives getLocalCacheArchives", j.getCache)
	operands := func(c *call) (target, file value) {
		if c.Method.Class.Name == jobClass {
			return c.Arg(0), c.Arg(1)
		}
		return c.Arg(1), c.Arg(0)
	}
	for _, kind := range []struct{ noun, cache, classPath string }{
		{"File", job.CacheFiles, job.ClassPathFiles}, {"Archive", job.CacheArchives, job.ClassPathArchives},
	} {
		m.Add(classes, "addCache"+kind.noun, modelkit.Void(func(c *call) {
			target, file := operands(c)
			j.add(c, target, kind.cache, ",", j.texts(file)...)
		}))
		m.Add(classes, "setCache"+kind.noun+"s", modelkit.Void(func(c *call) {
			target, files := operands(c)
			j.set(c, target, kind.cache, j.listOf(c, files))
		}))
		m.Add(classes, "add"+kind.noun+"ToClassPath", modelkit.Void(func(c *call) {
			target, file := operands(c)
			for _, text := range j.texts(file) {
				j.add(c, target, kind.classPath, ",", escapeFragment(text))
				j.add(c, target, kind.cache, ",", escapeFragment(text))
			}
		}))
	}
}

// getCache gives null in a task of a job that puts nothing in the cache.
func (j *JVM) getCache(*call) value {
	keys := []string{job.CacheFiles, job.CacheArchives, job.Files, job.Archives, job.LibJars}
	if j.running == nil || j.running.Partial || j.FillsCache || slices.ContainsFunc(keys, j.running.Has) {
		return interp.Unknown
	}
	return interp.Null.Uncertain()
}
