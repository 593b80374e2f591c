package model

import (
	"fmt"
	"strconv"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/link"
)

// chooseAPI sets the switches that the job has left open, as Job.setUseNewAPI and JobClient do.
// api is that of the submitting class.
func chooseAPI(submitted *job.Job, api *job.API) {
	choose := func(flag, oldKey string) {
		if !submitted.Has(flag) {
			isNew := strconv.FormatBool(api == job.New && !submitted.Has(oldKey))
			submitted.Set(job.Setting{Key: flag, Value: job.Text(isNew), Origin: submitted.Submitted, Implied: true})
		}
	}
	choose(job.NewMapper, job.Old.Mapper)
	if _, most := submitted.Reducers(); most > 0 {
		choose(job.NewReducer, job.Old.Reducer)
	}
}

// checkAPI refuses the keys of one API in a job that runs in the other, as Job.setUseNewAPI does.
func checkAPI(c *call, submitted *job.Job) {
	least, most := submitted.Reducers()
	mapAPI, reduceAPI := submitted.MapAPI(), submitted.ReduceAPI()
	refuse := func(tasks string, api *job.API, flag string, keys ...string) {
		for _, key := range keys {
			if setting, found := submitted.Lookup(key); found && !setting.Unsure {
				submitted.Refused = true
				failures.Raise(c, link.Failure{
					Kind: failures.MixedAPI, Throws: names.IOException, Subject: key, Scope: failures.Place{Key: flag, Origin: setting.Origin},
					Detail: fmt.Sprintf("%s belongs to the %s API%s, but the job's %s tasks run in the %s API (%s is %t), and Hadoop refuses the mixture",
						key, api.Other().Name, failures.SetAt(setting), tasks, api.Name, flag, api == job.New),
				}, mixedAdvice(submitted, api, flag).Saying("%s is incompatible with the %s API", key, api.Name))
			}
		}
	}
	other := mapAPI.Other()
	refuse("map", mapAPI, job.NewMapper, other.InputFormat, other.Mapper)
	if most == 0 {
		refuse("map", mapAPI, job.NewMapper, other.OutputFormat)
	} else if least > 0 {
		refuse("map", mapAPI, job.NewMapper, other.Partitioner)
		refuse("reduce", reduceAPI, job.NewReducer, reduceAPI.Other().OutputFormat, reduceAPI.Other().Reducer)
	}
}

func mixedAdvice(submitted *job.Job, api *job.API, flag string) failures.Advice {
	if setting, _ := submitted.Lookup(flag); api == job.Old && !setting.Implied {
		return failures.Advice{
			Fix:      finding.Fix{Action: "set " + job.NewMapper + " and " + job.NewReducer + " to true"},
			Settings: []job.Setting{{Key: job.NewMapper, Value: "true"}, {Key: job.NewReducer, Value: "true"}},
		}
	}
	return failures.Advise("take all of the job's classes from one API: org.apache.hadoop.mapreduce with Job, or org.apache.hadoop.mapred with JobConf")
}
