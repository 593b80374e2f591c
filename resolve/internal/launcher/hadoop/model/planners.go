package model

import (
	"cmp"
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

// maxSerialized bounds the objects of one job that are read back. More are data, and no functions.
const maxSerialized = 8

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
		if running == nil || len(running.Serialized) == 0 || len(running.Serialized) > maxSerialized || stream == nil || c.Caller() == nil {
			return c.Proceed()
		}
		loader := c.Caller().Method.Class.Loader
		if stream.Class.Name != objectInput { // a subclass is there to ask another loader
			loader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
		}
		if loader == nil {
			return c.Proceed()
		}
		// Each of several objects is there to be read, but it is not known which one this stream holds.
		var objects []value
		for _, serialized := range running.Serialized {
			objects = append(objects, c.Deserialize(serialized, loader))
		}
		return c.AnyOf(objects).Assumed()
	})
}

// Planned is a function that a driver has made for a planner whose jobs were not seen.
type Planned struct {
	Class string
	// isHandedOver says that the driver gave it to a library. Another may be a part of such a one, or unused.
	isHandedOver bool
	// reader is the loader by which the planner reads it back, or nil for the context loader.
	reader *link.Loader
}

// notePlanned fills in [Reading.Planned].
func (j *JVM) notePlanned(c *call) {
	if len(j.Jobs) > 0 || modelkit.IsReordered(c) {
		return
	}
	j.PlannerLoader, _ = interp.NativeOf[*link.Loader](c.ContextLoader())
	hasOption := slices.ContainsFunc(j.Options, func(o job.Option) bool { return o.Name == "libjars" })
	j.ShipsUnseen = j.configs.WasSet(job.ClassPathFiles) || j.configs.WasSet(job.ClassPathArchives) || j.configs.WasSet(job.LibJars) && !hasOption
	j.PlansLocally = !j.configs.WasSet(job.Framework) && cmp.Or(j.settings.Site.Trimmed(job.Framework), "local") == "local"
	for _, class := range c.MadeClasses() {
		for _, t := range functionTypesOf(c, class) {
			if mapper := plannersMapper(c, t); mapper != nil {
				j.Planned = append(j.Planned, Planned{class.String(), c.IsHandedOver(class), readerOf(c, mapper)})
				break
			}
		}
	}
}

// functionTypesOf lists the serialisable types of libraries that a class implements.
func functionTypesOf(c *call, class *link.Class) []*link.Class {
	return slices.DeleteFunc(slices.Clone(class.Lineage()), func(t *link.Class) bool {
		return c.IsOwn(t) || c.IsOpaque(t) || !t.Extends(serializable) || !t.Flags.Has(classfile.Abstract) || t.Extends(names.Writable)
	})
}

func projectOf(class *link.Class) string {
	return ownership.RootOf(classfile.PackageOf(class.Name)) + "/"
}

// plannersMapper is the mapper of a type's project, or nil if that has none.
func plannersMapper(c *call, t *link.Class) *link.Class {
	project := projectOf(t)
	for _, entry := range t.Loader.Entries {
		for _, name := range entry.Source.ClassNames(c.VM().Java.Release) {
			if strings.HasPrefix(name, project) && strings.HasSuffix(name, "Mapper") {
				mapper, _ := c.VM().Load(t.Loader, name)
				if mapper != nil && (mapper.Extends(job.New.Package+"Mapper") || mapper.Extends(job.Old.Package+"MapRunnable")) {
					return mapper
				}
			}
		}
	}
	return nil
}

// maxReaderSearch bounds the classes around a planner's mapper in which its ObjectInputStream is looked for.
const maxReaderSearch = 40

// readerOf finds the class nearest to a mapper that uses an ObjectInputStream. A plain one asks the loader of that class,
// which is then the result. A subclass is there to ask another loader.
func readerOf(c *call, mapper *link.Class) *link.Loader {
	project, near := projectOf(mapper), []*link.Class{mapper}
	for i := 0; i < len(near) && i < maxReaderSearch; i++ {
		user, isPlain := near[i], false
		for index := range user.File.Pool.Len() {
			name := user.File.Pool.ClassName(index)
			isPlain = isPlain || name == objectInput
			if !strings.HasPrefix(name, project) {
				continue
			}
			switch named, _ := c.VM().Load(user.Loader, name); {
			case named == nil || slices.Contains(near, named):
			case named.Extends(objectInput):
				return nil
			default:
				near = append(near, named)
			}
		}
		if isPlain {
			return user.Loader
		}
	}
	return nil
}

// Root calls the function on records. isLocal says that the task has the driver's own loaders.
func (p Planned) Root(isLocal bool) engine.Root {
	run := func(c *call) {
		loader := c.StartLoader()
		if isLocal && p.reader != nil {
			loader = p.reader
		}
		class := engine.Require(c, loader, p.Class)
		if class == nil {
			return
		}
		c.Initialize(class)
		function := c.SomeObject(class)
		for _, t := range functionTypesOf(c, class) {
			scalamodel.CallAbstractMethods(c, function, t.Name, interp.NonNull.Record())
		}
	}
	if p.isHandedOver {
		return engine.Root{Run: run}
	}
	return engine.Root{Run: func(c *call) { c.Maybe(0.5, func() { run(c) }) }}
}
