package jobmodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
)

// addCache models the distributed cache. Job's methods take the file last, DistributedCache's first.
func (j *jobs) addCache(m interp.Models) {
	classes := names.Job + " " + names.Hadoop + "filecache/DistributedCache " + names.Hadoop + "mapreduce/filecache/DistributedCache"
	m.Add(classes+" "+names.Hadoop+"mapreduce/JobContext", "getCacheFiles getLocalCacheFiles getCacheArchives getLocalCacheArchives", j.getCache)
	operands := func(c *call) (target, file value) {
		if c.Method.Class.Name == names.Job {
			return c.Arg(0), c.Arg(1)
		}
		return c.Arg(1), c.Arg(0)
	}
	for _, kind := range []struct{ noun, cache, classPath string }{
		{"File", job.CacheFiles, job.ClassPathFiles}, {"Archive", job.CacheArchives, job.ClassPathArchives},
	} {
		m.Add(classes, "addCache"+kind.noun, modelkit.Void(func(c *call) {
			target, file := operands(c)
			choices := j.texts.Choices(file)
			j.configs.Append(c, target, kind.cache, ",", choices...)
			if len(choices) > 1 { // the list has them all, and a run has one
				j.configs.Change(c, target, kind.cache, func(s job.Setting) job.Setting { s.Unsure = true; return s })
			}
		}))
		m.Add(classes, "setCache"+kind.noun+"s", modelkit.Void(func(c *call) {
			target, files := operands(c)
			j.configs.Set(c, target, kind.cache, j.texts.List(c, files))
		}))
		m.Add(classes, "add"+kind.noun+"ToClassPath", modelkit.Void(func(c *call) {
			target, file := operands(c)
			for _, text := range j.texts.Choices(file) {
				j.configs.Append(c, target, kind.classPath, ",", textmodel.EscapeFragment(text))
				j.configs.Append(c, target, kind.cache, ",", textmodel.EscapeFragment(text))
			}
		}))
	}
}

// getCache gives null in a task of a job that puts nothing in the cache.
func (j *jobs) getCache(c *call) value {
	wanted := []string{job.CacheFiles, job.Files}
	if strings.HasSuffix(c.Method.Name, "Archives") {
		wanted = []string{job.CacheArchives, job.Archives}
	}
	if j.configs.Running() != nil && slices.ContainsFunc(wanted, j.configs.Running().Has) {
		return interp.NonNull.Record() // the job ships them in order to use them
	}
	keys := []string{job.CacheFiles, job.CacheArchives, job.Files, job.Archives, job.LibJars}
	if j.configs.Running() == nil || j.configs.Running().Partial || j.fillsCache || slices.ContainsFunc(keys, j.configs.Running().Has) {
		return interp.Unknown
	}
	return interp.Null.Uncertain()
}
