package model

import (
	"fmt"
	"strconv"

	"jarscan/resolve/hadoop/job"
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
func (j *JVM) checkAPI(c *call, submitted *job.Job) {
	least, most := submitted.Reducers()
	mapping, reducing := submitted.MapAPI(), submitted.ReduceAPI()
	refuse := func(tasks string, api *job.API, flag string, keys ...string) {
		for _, key := range keys {
			if setting, found := submitted.Lookup(key); found && !setting.Unsure {
				submitted.Refused = true
				j.fail(c, link.Failure{
					Kind: MixedAPI, Throws: ioException, Subject: key,
					Detail: fmt.Sprintf("%s belongs to the %s API%s, but the job's %s tasks run in the %s API (%s is %t), and Hadoop refuses the mixture",
						key, api.Other().Name, setAt(setting), tasks, api.Name, flag, api == job.New),
				}, mixedAdvice(submitted, api, flag).saying("%s is incompatible with the %s API", key, api.Name))
			}
		}
	}
	other := mapping.Other()
	refuse("map", mapping, job.NewMapper, other.InputFormat, other.Mapper)
	if most == 0 {
		refuse("map", mapping, job.NewMapper, other.OutputFormat)
	} else if least > 0 {
		refuse("map", mapping, job.NewMapper, other.Partitioner)
		refuse("reduce", reducing, job.NewReducer, reducing.Other().OutputFormat, reducing.Other().Reducer)
	}
}

func mixedAdvice(submitted *job.Job, api *job.API, flag string) Advice {
	if setting, _ := submitted.Lookup(flag); api == job.Old && !setting.Implied {
		return Advice{
			Fix:      advise("set " + job.NewMapper + " and " + job.NewReducer + " to true").Fix,
			Settings: []job.Setting{{Key: job.NewMapper, Value: "true"}, {Key: job.NewReducer, Value: "true"}},
		}
	}
	return advise("take all of the job's classes from one API: org.apache.hadoop.mapreduce with Job, or org.apache.hadoop.mapred with JobConf")
}
