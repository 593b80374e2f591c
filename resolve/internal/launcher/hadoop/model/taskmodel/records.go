package taskmodel

import (
	"fmt"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const (
	mapContext    = names.Hadoop + "mapreduce/lib/map/WrappedMapper$Context"
	reduceContext = names.Hadoop + "mapreduce/lib/reduce/WrappedReducer$Context"
	collector     = names.Hadoop + "mapred/Task$CombineOutputCollector"
)

// stage is the Native of a context or an output collector: where one mapper or reducer gets its
// records, and where it puts them.
type stage struct {
	conf   *object
	actor  *link.Class
	role   string // empty if it is not known
	input  [2]value
	output *sink
}

// Configuration implements [confmodel.Holder].
func (s *stage) Configuration() *object { return s.conf }

// arguments makes what the framework passes for some parameters.
func (s *stage) arguments(c *call, parameters []string) []value {
	args := make([]value, len(parameters))
	half := keyHalf
	for i, parameter := range parameters {
		switch class := classfile.ClassOf(parameter); {
		case len(parameter) == 1:
		case (class == names.Configuration || class == names.JobConf) && s.conf != nil:
			args[i] = s.conf.Value()
		case strings.HasSuffix(class, "Reducer$Context"):
			args[i] = modelkit.Instance(c, reduceContext, s).Value()
		case strings.HasPrefix(class, job.New.Package) && strings.HasSuffix(class, "Context"):
			args[i] = modelkit.Instance(c, mapContext, s).Value()
		case class == job.Old.Package+"OutputCollector":
			args[i] = modelkit.Instance(c, collector, s).Value()
		case class == names.Object && half <= valueHalf:
			args[i] = s.input[half].NotNull().Record()
			half++
		case class == "java/lang/Iterable":
			args[i] = s.values(c)
		case class == "java/util/Iterator":
			args[i] = c.CallMethod(s.values(c), "iterator", "()Ljava/util/Iterator;").NotNull()
		default:
			args[i] = interp.NonNull.FileInput()
		}
	}
	return args
}

// values is what a reducer iterates over. There are two, so that code for a second one runs.
func (s *stage) values(c *call) value {
	v := s.input[valueHalf].NotNull().Record()
	return jdkmodel.NewList(c, v, v)
}

// record is the Native of a key or value that a task is handed.
type record struct {
	half  int
	from  string
	actor *link.Class
}

// Miscast fails where a mapper or reducer takes its input for another class.
func (r record) Miscast(c *call, o *object, to *link.Class) {
	failures.Raise(c, link.Failure{
		Kind: failurekind.MismatchedType, Throws: names.CastException, Subject: o.Class.String(),
		Scope:  failures.Place{Key: mapOutputKeys[r.half], Actor: r.actor.Name},
		Detail: fmt.Sprintf("%s takes its input %s for %s, but by %s it is %s", r.actor, halfNames[r.half], to, r.from, o.Class),
	}, failures.Advise(fmt.Sprintf("declare the input %s of %s as %s, or change %s", halfNames[r.half], r.actor, names.Simple(o.Class.String()), r.from)).
		Saying("%s is no %s", o.Class, names.Simple(to.String())))
}

// records makes the key and value that a mapper or reducer is handed; unknown where their class is.
func (t *task) records(c *call, from source, actor *link.Class, configuration value) (halves [2]value) {
	if from.shuffled && !t.Shuffles {
		return halves
	}
	if from.hasOwnReader {
		return [2]value{likeRecord(c, t.fromReader[keyHalf]), likeRecord(c, t.fromReader[valueHalf])}
	}
	loader, _ := interp.NativeOf[*link.Loader](confmodel.Loader(c, configuration))
	for half, name := range from.types {
		if class, _ := jdkmodel.Load(c, loader, name); class != nil && class.Extends(names.Writable) && !class.Flags.Has(classfile.Abstract) {
			o := c.SomeObject(class)
			o.Native = record{half, from.from, actor}
			halves[half] = o.Value()
		}
	}
	return halves
}

// likeRecord keeps only the classes of what a reader gave, since it has read no real input.
func likeRecord(c *call, read value) value {
	if len(read.Objects()) == 0 {
		return interp.Unknown
	}
	return c.Each(read, func(o *object) value {
		if o == nil || c.IsOpaque(o.Class) {
			return interp.Unknown
		}
		return c.SomeObject(o.Class).Value()
	})
}

// AddTo models what a mapper or reducer calls, and the base classes that call it.
func (ts *Tasks) AddTo(m interp.Models) {
	onStage := func(model func(c *call, s *stage) value) interp.Model {
		return func(c *call) value {
			if s, known := interp.NativeOf[*stage](c.Arg(0)); known {
				return model(c, s)
			}
			return c.Proceed()
		}
	}
	contexts := job.New.Package + "TaskInputOutputContext " + job.New.Package + "ReduceContext " + job.Old.Package + "OutputCollector"
	m.Add(contexts, "write collect", onStage(func(c *call, s *stage) value {
		ts.emit(c, s, c.Arg(1), c.Arg(2))
		return interp.Unknown
	}))
	m.Add(contexts, "nextKeyValue nextKey", modelkit.Returns(interp.Unknown.Record()))
	m.Add(contexts, "getCurrentKey", onStage(func(_ *call, s *stage) value { return s.input[keyHalf].NotNull().Record() }))
	m.Add(contexts, "getCurrentValue", onStage(func(_ *call, s *stage) value { return s.input[valueHalf].NotNull().Record() }))
	m.Add(contexts, "getValues", onStage(func(c *call, s *stage) value { return s.values(c) }))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer"), "run", modelkit.Void(func(c *call) {
		s, known := interp.NativeOf[*stage](c.Arg(1))
		if o := c.Arg(0).Object(); o != nil {
			if !known {
				s = &stage{}
			}
			(&task{Tasks: ts}).callMethods(c, o.Value(), o.Class, "setup map reduce cleanup", s)
		}
	}))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer")+" "+modelkit.In(job.Old.Package, "Mapper Reducer"), "map reduce", modelkit.Void(ts.runBuiltIn))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer")+" "+job.Old.Package+"MapReduceBase", "<init> setup cleanup configure close", modelkit.Returns(interp.Unknown))
	m.Add(names.Hadoop+"io/NullWritable", "get", func(c *call) value { return c.SomeObject(c.Method.Class).Value() })
	m.Add(names.Hadoop+"io/WritableComparator", "define", modelkit.Void(defineComparator))
	for _, api := range []*job.API{job.New, job.Old} {
		m.Add(api.Helper("input", "CombineFileRecordReader"), "<init>", modelkit.Void(ts.readCombined))
		m.Add(api.Helper("output", "MultipleOutputs"), "write getCollector", func(c *call) value {
			ts.writeNamed(c, api)
			return interp.NonNull
		})
	}
}

// runBuiltIn runs the map or reduce method of one of Hadoop's own classes, going by its signature.
func (ts *Tasks) runBuiltIn(c *call) {
	s, known := interp.NativeOf[*stage](c.Arg(3))
	if !known {
		return
	}
	class := c.Method.Class
	for _, api := range []*job.API{job.New, job.Old} {
		switch class.Name {
		case names.Identity(api, "Mapper"):
			ts.emit(c, s, c.Arg(1), c.Arg(2))
			return
		case names.Identity(api, "Reducer"):
			ts.emit(c, s, c.Arg(1), s.input[valueHalf])
			return
		}
	}
	if class == s.actor && strings.HasPrefix(class.Name, names.Hadoop+"mapre") {
		for half, declared := range s.declaredTypes(c, false) {
			if declared != nil {
				c.Cast(s.input[half], declared)
			}
		}
		ts.emit(c, s, interp.NonNull, interp.NonNull)
	}
}

// declaredTypes gives the classes that a mapper's or reducer's signature names for its input or
// output; nil where it leaves one open.
func (s *stage) declaredTypes(c *call, output bool) (types [2]*link.Class) {
	class := s.actor
	role := roles.Reducer
	if s.role == mapperRole {
		role = roles.Mapper
	}
	find := func(name string) *link.Class {
		found, _ := c.VM().Load(class.Loader, name)
		return found
	}
	hierarchy := roles.NewHierarchy(func(name string) *classfile.Class {
		if found := find(name); found != nil {
			return found.File
		}
		return nil
	})
	for _, described := range hierarchy.Describe(class.File) {
		pair := described.Input
		if output {
			pair = described.Output
		}
		if pair != nil && described.Role == role {
			for half, name := range [2]string{pair.Key, pair.Value} {
				name, _, _ = strings.Cut(name, "<")
				if strings.Contains(name, ".") {
					types[half] = find(classfile.InternalName(name))
				}
			}
		}
	}
	return types
}
