package model

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/models/scalamodel"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/link"
)

// A planner is a library, such as Crunch, that makes jobs of the user's functions. It serialises them in the driver,
// and its own mapper reads them back.

const (
	serializable = "java/io/Serializable"
	objectInput  = "java/io/ObjectInputStream"
)

// addSerialisation lets a task read back what its driver has written.
func (j *JVM) addSerialisation(m interp.Models) {
	m.Add("java/io/ObjectOutputStream", "writeObject", func(c *call) value {
		if o := c.Arg(1).Object(); o != nil && !c.IsOpaque(o.Class) && j.configs.Running() == nil && modelkit.ShouldRecord(c) {
			j.serialized = append(j.serialized, c.Serialize(c.Arg(1)))
		}
		return jdkmodel.WriteObject(c)
	})
	m.Add(objectInput, "readObject", func(c *call) value {
		running, stream := j.configs.Running(), c.Arg(0).Object()
		// With several objects it is not known which one this stream holds.
		if running == nil || len(running.Serialized) != 1 || stream == nil || c.Caller() == nil {
			return c.Proceed()
		}
		loader := c.Caller().Method.Class.Loader
		if stream.Class.Name != objectInput { // a subclass is there to ask another loader
			loader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
		}
		if loader == nil {
			return c.Proceed()
		}
		return c.Deserialize(running.Serialized[0], loader).Assumed()
	})
}

// notePlanned finds the functions that a driver has made for a planner whose jobs were not seen.
func (j *JVM) notePlanned(c *call) {
	if len(j.Jobs) > 0 || modelkit.IsReordered(c) {
		return
	}
	j.PlannerLoader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
	hasOption := slices.ContainsFunc(j.Options, func(o job.Option) bool { return o.Name == "libjars" })
	j.ShipsUnseen = j.configs.WasSet(job.ClassPathFiles) || j.configs.WasSet(job.ClassPathArchives) || j.configs.WasSet(job.LibJars) && !hasOption
	for _, class := range c.MadeClasses() {
		if slices.ContainsFunc(functionTypesOf(c, class), func(t *link.Class) bool { return isPlanners(c, t) }) {
			j.Planned = append(j.Planned, class.String())
		}
	}
}

// functionTypesOf lists the serialisable types of libraries that a class implements.
func functionTypesOf(c *call, class *link.Class) []*link.Class {
	return slices.DeleteFunc(slices.Clone(class.Lineage()), func(t *link.Class) bool {
		return c.IsOwn(t) || c.IsOpaque(t) || !t.Extends(serializable) || !t.Flags.Has(classfile.Abstract) || t.Extends(names.Writable)
	})
}

// isPlanners reports whether a type's project has a mapper of its own.
func isPlanners(c *call, t *link.Class) bool {
	project := ownership.RootOf(classfile.PackageOf(t.Name)) + "/"
	for _, entry := range t.Loader.Entries {
		for _, name := range entry.Source.ClassNames(c.VM().Java.Release) {
			if strings.HasPrefix(name, project) && strings.HasSuffix(name, "Mapper") {
				mapper, _ := c.VM().Load(t.Loader, name)
				if mapper != nil && (mapper.Extends(job.New.Package+"Mapper") || mapper.Extends(job.Old.Package+"MapRunnable")) {
					return true
				}
			}
		}
	}
	return false
}

// PlannedFunction is the root of a task that calls one of [Reading.Planned] on records.
func PlannedFunction(name string) engine.Root {
	return engine.Root{Run: func(c *call) {
		class := engine.Require(c, c.StartLoader(), name)
		if class == nil {
			return
		}
		c.Initialize(class)
		function := c.SomeObject(class)
		for _, t := range functionTypesOf(c, class) {
			scalamodel.CallAbstractMethods(c, function, t.Name, interp.NonNull.Record())
		}
	}}
}
