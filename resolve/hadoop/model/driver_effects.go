package model

import (
	"slices"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// addEffects notes what a driver does to files.
func (j *JVM) addEffects(m interp.Models) {
	for action, methods := range map[string]string{
		job.Writes: "create createNewFile append mkdirs rename",
		"deletes":  "delete deleteOnExit", "reads": "open copyToLocalFile",
	} {
		m.Add(fileSystemClass, methods, j.fileAction(action))
	}
	m.Add(fileSystemClass, "copyFromLocalFile moveFromLocalFile", modelkit.Void(func(c *call) {
		j.note(c, job.Effect{Action: job.Writes, Path: j.text(modelkit.LastArg(c)), From: j.textOf(c, len(c.Args)-2)})
	}))
	m.Add(hadoop+"io/SequenceFile", "createWriter", j.fileAction(job.Writes))
	m.Add(modelkit.In(hadoop+"io/", "SequenceFile$Writer MapFile$Writer"), "<init>", j.fileAction(job.Writes))
	m.Add(modelkit.In(hadoop+"io/", "SequenceFile$Reader MapFile$Reader"), "<init>", j.fileAction("reads"))
	m.Add(hadoop+"fs/FileUtil", "copy copyMerge", j.fileAction(job.Writes))
	m.Add(hadoop+"mapreduce/lib/partition/InputSampler "+hadoop+"mapred/lib/InputSampler", "writePartitionFile", j.fileAction(job.Writes))
	m.Add("java/io/FileOutputStream java/io/FileWriter", "<init>", modelkit.Void(func(c *call) { j.effect(c, job.Writes, j.textOf(c, 1)) }))
	m.Add("java/nio/file/Files", "write writeString copy move newOutputStream newBufferedWriter", func(c *call) value {
		j.effect(c, job.Writes, j.newHole())
		return c.Proceed()
	})
}

// fileAction models a method that acts on its last Path.
func (j *JVM) fileAction(action string) interp.Model {
	return func(c *call) value {
		for i := range slices.Backward(c.Args) {
			if c.ArgType(i) == pathType {
				j.effect(c, action, j.textOf(c, i))
				return c.Proceed()
			}
		}
		j.effect(c, action, j.newHole())
		return c.Proceed()
	}
}

func (j *JVM) effect(c *call, action string, path job.Text) {
	j.note(c, job.Effect{Action: action, Path: path})
}

func (j *JVM) note(c *call, effect job.Effect) {
	effect.At, effect.After = engine.CallSite(c), len(j.Jobs)
	repeated := slices.ContainsFunc(j.Effects, func(e job.Effect) bool {
		return e.At == effect.At && e.Action == effect.Action && (e.From == effect.From || !effect.From.Known()) &&
			(e.Path == effect.Path || !effect.Path.Known())
	})
	if counts(c) && !repeated && j.running == nil {
		j.Effects = append(j.Effects, effect)
	}
}
