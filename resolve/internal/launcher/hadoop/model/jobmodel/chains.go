package jobmodel

import (
	"strconv"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// The arguments of addMapper and setReducer, after the job. The link's own configuration comes last.
const (
	linkClass = 1 + iota
	linkInputKey
	linkInputValue
	linkOutputKey
	linkOutputValue
	linkByValue // only in the old API
)

// addChains models ChainMapper and ChainReducer.
func (j *jobs) addChains(m interp.Models, api *job.API) {
	mapper, reducer := api.Helper("chain", "ChainMapper"), api.Helper("chain", "ChainReducer")
	addMapper := func(c *call, chain string) {
		size := 0
		j.configs.Change(c, c.Arg(0), api.Chain+chain+names.ChainSize, func(old job.Setting) job.Setting {
			size, _ = strconv.Atoi(string(old.Value))
			return job.Setting{Value: job.Text(strconv.Itoa(size + 1)), Unsure: old.Unsure, Typed: true}
		})
		j.setFromArg(c, api.Chain+chain+names.ChainMapper+strconv.Itoa(size), linkClass)
		j.storeLink(c, api, "mapper", api.Chain+chain+".mapper.config."+strconv.Itoa(size))
	}
	types := func(c *call, key, value string) {
		j.setFromArg(c, key, linkOutputKey)
		j.setFromArg(c, value, linkOutputValue)
	}
	m.Add(mapper, "addMapper", modelkit.Void(func(c *call) {
		j.setClass(c, api.Mapper, mapper)
		types(c, job.MapOutputKey, job.MapOutputValue)
		addMapper(c, names.MapChain)
	}))
	m.Add(reducer, "setReducer", modelkit.Void(func(c *call) {
		j.setClass(c, api.Reducer, reducer)
		types(c, job.OutputKey, job.OutputValue)
		j.setFromArg(c, api.Chain+names.ChainReducer, linkClass)
		j.storeLink(c, api, "reducer", api.Chain+"reducer.reducer.config")
	}))
	m.Add(reducer, "addMapper", modelkit.Void(func(c *call) {
		types(c, job.OutputKey, job.OutputValue)
		addMapper(c, names.ReduceChain)
	}))
}

// storeLink puts a link's own configuration, with its types, under a key of the job. role is "mapper" or "reducer".
func (j *jobs) storeLink(c *call, api *job.API, role, key string) {
	var own *job.Job
	switch given := modelkit.LastArg(c); {
	case confmodel.IsKnown(given):
		own = j.configs.Snapshot(c, given.Object())
	case given.IsNull() && role == "mapper":
		own = &job.Job{Base: j.configs.Site}
	case given.IsNull():
		own = &job.Job{Base: conf.New()}
	default:
		j.configs.NoteUnfollowed(c, c.Arg(0), false)
		return
	}
	set := func(key string, arg int) {
		own.Set(job.Setting{Key: key, Value: j.texts.Arg(c, arg), Origin: engine.CallSite(c), Typed: true})
	}
	for i, part := range []string{"input.key", "input.value", "output.key", "output.value"} {
		set(api.Chain+role+"."+part+".class", linkInputKey+i)
	}
	if role == "reducer" {
		set("maperduce.chain.reducer.input.value.class", linkInputValue) // as Hadoop 2 spells it
	}
	if api == job.Old {
		set("chain."+role+".byValue", linkByValue)
	}
	j.configs.Change(c, c.Arg(0), key, func(job.Setting) job.Setting {
		return job.Setting{Value: j.texts.NewHole(), Link: own}
	})
}
