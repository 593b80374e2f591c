package model

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// addJobControl takes a job for submitted once it is handed to a JobControl.
func (j *JVM) addJobControl(m interp.Models) {
	const controlled = names.Hadoop + "mapreduce/lib/jobcontrol/ControlledJob"
	wrap := func(c *call, inner value) { modelkit.StoreIn(c, c.Arg(0), confSlot, inner) }
	m.Add(controlled, "<init>", modelkit.Void(func(c *call) {
		if c.ArgType(1) == "L"+names.Job+";" {
			wrap(c, c.Arg(1))
		} else {
			wrap(c, modelkit.Instance(c, names.Job, j.newJob(c)).Value())
		}
	}))
	m.Add(controlled, "setJob", modelkit.Void(func(c *call) { wrap(c, c.Arg(1)) }))
	m.Add(controlled, "getJob", modelkit.ReturnsSlot(confSlot))
	m.Add(names.Hadoop+"mapreduce/lib/jobcontrol/JobControl", "addJob", func(c *call) value {
		c.Concurrently(1, func() {
			c.Each(c.Arg(1), func(o *object) value {
				if o == nil {
					j.unknownJob(c)
				} else {
					j.submit(c, c.Peek(o, confSlot), job.New)
				}
				return interp.Unknown
			})
		})
		return interp.NonNull
	})
	m.Add(names.Hadoop+"mapreduce/lib/jobcontrol/JobControl", "addJobCollection addJobs", modelkit.Void(func(c *call) {
		jobs, known := c.Elements(c.CallMethod(c.Arg(1), "toArray", "()[Ljava/lang/Object;"))
		if !known {
			j.unknownJob(c)
		}
		for _, each := range jobs {
			c.CallMethod(c.Arg(0), "addJob", "(L"+controlled+";)"+names.StringType, each)
		}
	}))
}
