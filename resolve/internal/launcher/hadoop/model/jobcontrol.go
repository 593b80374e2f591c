package model

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// control is what a driver has told JobControl, by ControlledJob.
type control struct {
	needs map[*object][]*object
	of    map[*job.Job]*object
}

// inOrder moves each job behind those that it depends on.
func (ct *control) inOrder(jobs []*job.Job) (ordered []*job.Job) {
	seen := map[*job.Job]bool{}
	var add func(*job.Job)
	add = func(next *job.Job) {
		if seen[next] {
			return
		}
		seen[next] = true
		for _, needed := range ct.needs[ct.of[next]] {
			for _, other := range jobs {
				if ct.of[other] == needed {
					add(other)
				}
			}
		}
		ordered = append(ordered, next)
	}
	for _, next := range jobs {
		add(next)
	}
	return ordered
}

// addJobControl takes a job for submitted once it is handed to a JobControl.
func (j *JVM) addJobControl(m interp.Models) {
	j.control = control{needs: map[*object][]*object{}, of: map[*job.Job]*object{}}
	depend := func(c *call, others ...value) {
		for _, o := range c.Arg(0).Objects() {
			for _, other := range others {
				j.control.needs[o] = append(j.control.needs[o], other.Objects()...)
			}
		}
	}
	const controlled = names.Hadoop + "mapreduce/lib/jobcontrol/ControlledJob"
	wrap := func(c *call, inner value) { modelkit.StoreIn(c, c.Arg(0), confSlot, inner) }
	m.Add(controlled, "<init>", modelkit.Void(func(c *call) {
		if c.ArgType(1) == "L"+names.Job+";" {
			wrap(c, c.Arg(1))
		} else {
			wrap(c, modelkit.Instance(c, names.Job, j.newJob(c)).Value())
		}
		if len(c.Args) > 2 && !c.Arg(2).IsNull() {
			others, _ := elementsOf(c, c.Arg(2))
			depend(c, others...)
		}
	}))
	m.Add(controlled, "addDependingJob", func(c *call) value {
		depend(c, c.Arg(1))
		return interp.Bool(true)
	})
	m.Add(controlled, "setJob", modelkit.Void(func(c *call) { wrap(c, c.Arg(1)) }))
	m.Add(controlled, "getJob", modelkit.ReturnsSlot(confSlot))
	m.Add(names.Hadoop+"mapreduce/lib/jobcontrol/JobControl", "addJob", func(c *call) value {
		c.Concurrently(1, func() {
			c.Each(c.Arg(1), func(o *object) value {
				if o == nil {
					j.unknownJob(c)
				} else {
					earlier := len(j.Jobs)
					j.submit(c, c.Peek(o, confSlot), job.New)
					for _, submitted := range j.Jobs[earlier:] {
						j.control.of[submitted] = o
					}
				}
				return interp.Unknown
			})
		})
		return interp.NonNull
	})
	m.Add(names.Hadoop+"mapreduce/lib/jobcontrol/JobControl", "addJobCollection addJobs", modelkit.Void(func(c *call) {
		jobs, known := elementsOf(c, c.Arg(1))
		if !known {
			j.unknownJob(c)
		}
		for _, each := range jobs {
			c.CallMethod(c.Arg(0), "addJob", "(L"+controlled+";)"+names.StringType, each)
		}
	}))
}

func elementsOf(c *call, collection value) (elements []value, known bool) {
	return c.Elements(c.CallMethod(collection, "toArray", "()[Ljava/lang/Object;"))
}
