// Package jobmodel models the calls that set a job up. Each comes down to settings in its Configuration.
package jobmodel

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
)

type (
	call   = interp.Call
	value  = interp.Value
	object = interp.Object
)

type jobs struct {
	configs    *confmodel.Configurations
	texts      *textmodel.Texts
	fillsCache bool
}

// AddTo adds the models to a table. fillsCache says that the launcher puts files of its own in each
// job's distributed cache.
func AddTo(m interp.Models, configs *confmodel.Configurations, texts *textmodel.Texts, fillsCache bool) {
	j := &jobs{configs: configs, texts: texts, fillsCache: fillsCache}
	j.addSetters(m)
	j.addCache(m)
	j.addHelpers(m)
	j.addLibraries(m)
	j.addSchemas(m)
}

// setFromArg stores argument i under a key, in the job or configuration that is the call's first argument.
func (j *jobs) setFromArg(c *call, key string, i int) {
	j.configs.Set(c, c.Arg(0), key, j.texts.ArgChoices(c, i)...)
}

// setClass is [jobs.setFromArg] for a class with a known internal name.
func (j *jobs) setClass(c *call, key, class string) {
	j.configs.Set(c, c.Arg(0), key, names.Binary(class))
}
