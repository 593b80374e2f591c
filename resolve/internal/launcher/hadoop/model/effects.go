package model

import (
	"cmp"
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/registry"
)

// addEffects notes what a driver does to files.
func (j *JVM) addEffects(m interp.Models) {
	for kind, methods := range map[job.EffectKind]string{
		job.Writes:  "create createNewFile append mkdirs rename",
		job.Deletes: "delete deleteOnExit",
		job.Reads:   "open copyToLocalFile",
	} {
		m.Add(registry.FileSystemClass, methods, j.fileAction(kind))
	}
	m.Add(registry.FileSystemClass, "copyFromLocalFile moveFromLocalFile", modelkit.Void(func(c *call) {
		j.note(c, job.Effect{Kind: job.Writes, Path: j.texts.Of(modelkit.LastArg(c)), From: j.texts.Arg(c, len(c.Args)-2)})
	}))
	m.Add(names.Hadoop+"io/SequenceFile", "createWriter", j.fileAction(job.Writes))
	m.Add(modelkit.In(names.Hadoop+"io/", "SequenceFile$Writer MapFile$Writer"), "<init>", j.fileAction(job.Writes))
	m.Add(modelkit.In(names.Hadoop+"io/", "SequenceFile$Reader MapFile$Reader"), "<init>", j.fileAction(job.Reads))
	m.Add(names.Hadoop+"fs/FileUtil", "copy copyMerge", j.fileAction(job.Writes))
	m.Add(names.Hadoop+"mapreduce/lib/partition/InputSampler "+names.Hadoop+"mapred/lib/InputSampler", "writePartitionFile", modelkit.Void(func(c *call) {
		confmodel.EachKnown(c, c.Arg(0), func(o *object) {
			file, _ := j.configs.Lookup(c, o, job.PartitionFile)
			j.effect(c, job.Writes, cmp.Or(file.Value, "_partition.lst"))
		})
		c.Proceed()
	}))
	m.Add("java/io/FileOutputStream java/io/FileWriter", "<init>", modelkit.Void(func(c *call) { j.effect(c, job.Writes, j.texts.Arg(c, 1)) }))
	m.Add("java/nio/file/Files", "write writeString copy move newOutputStream newBufferedWriter", func(c *call) value {
		j.effect(c, job.Writes, j.texts.NewHole())
		return c.Proceed()
	})
}

// fileAction models a method that acts on its last Path.
func (j *JVM) fileAction(kind job.EffectKind) interp.Model {
	return func(c *call) value {
		for i := range slices.Backward(c.Args) {
			if c.ArgType(i) == names.PathType {
				j.effect(c, kind, j.texts.Arg(c, i))
				return c.Proceed()
			}
		}
		j.effect(c, kind, j.texts.NewHole())
		return c.Proceed()
	}
}

func (j *JVM) effect(c *call, kind job.EffectKind, path job.Text) {
	j.note(c, job.Effect{Kind: kind, Path: path})
}

func (j *JVM) note(c *call, effect job.Effect) {
	effect.At = engine.CallSite(c)
	effect.After = len(j.Jobs)
	repeated := slices.ContainsFunc(j.Effects, func(e job.Effect) bool {
		return e.At == effect.At && e.Kind == effect.Kind && (e.From == effect.From || !effect.From.Known()) &&
			(e.Path == effect.Path || !effect.Path.Known())
	})
	if modelkit.ShouldRecord(c) && !repeated && j.configs.Running() == nil {
		j.Effects = append(j.Effects, effect)
	}
}
