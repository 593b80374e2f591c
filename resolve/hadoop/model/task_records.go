package model

import (
	"fmt"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const (
	mapContext    = hadoop + "mapreduce/lib/map/WrappedMapper$Context"
	reduceContext = hadoop + "mapreduce/lib/reduce/WrappedReducer$Context"
	collector     = hadoop + "mapred/Task$CombineOutputCollector"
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

func (s *stage) configuration() *object { return s.conf }

// arguments makes what the framework passes for some parameters.
func (s *stage) arguments(c *call, parameters []string) []value {
	args, half := make([]value, len(parameters)), keyHalf
	for i, parameter := range parameters {
		switch class := classfile.ClassOf(parameter); {
		case len(parameter) == 1:
		case (class == configurationClass || class == jobConfClass) && s.conf != nil:
			args[i] = s.conf.Value()
		case strings.HasSuffix(class, "Reducer$Context"):
			args[i] = modelkit.Instance(c, reduceContext, s).Value()
		case strings.HasPrefix(class, job.New.Package) && strings.HasSuffix(class, "Context"):
			args[i] = modelkit.Instance(c, mapContext, s).Value()
		case class == job.Old.Package+"OutputCollector":
			args[i] = modelkit.Instance(c, collector, s).Value()
		case class == objectClass && half <= valueHalf:
			args[i] = s.input[half].NotNull()
			half++
		case class == "java/lang/Iterable":
			args[i] = s.values(c)
		case class == "java/util/Iterator":
			args[i] = c.CallMethod(s.values(c), "iterator", "()Ljava/util/Iterator;").NotNull()
		default:
			args[i] = interp.NonNull
		}
	}
	return args
}

// values is what a reducer iterates over. There are two, so that code for a second one runs.
func (s *stage) values(c *call) value {
	v := s.input[valueHalf].NotNull()
	return jdkmodel.NewList(c, v, v)
}

// record is the Native of a key or value that a task is handed.
type record struct {
	jvm   *JVM
	half  int
	from  string
	actor *link.Class
}

// Miscast fails where a mapper or reducer takes its input for another class.
func (r record) Miscast(c *call, o *object, to *link.Class) {
	r.jvm.fail(c, link.Failure{
		Kind: failurekind.MismatchedType, Throws: castException, Subject: o.Class.String(),
		Detail: fmt.Sprintf("%s takes its input %s for %s, but by %s it is %s", r.actor, halfNames[r.half], to, r.from, o.Class),
	}, advise(fmt.Sprintf("declare the input %s of %s as %s, or change %s", halfNames[r.half], r.actor, simpleName(o.Class.String()), r.from)).
		saying("%s is no %s", o.Class, simpleName(to.String())))
}

// records makes the key and value that a mapper or reducer is handed; unknown where their class is.
func (t *task) records(c *call, from source, actor *link.Class, configuration value) (halves [2]value) {
	if from.shuffled && !t.Shuffles {
		return halves
	}
	loader, _ := interp.NativeOf[*link.Loader](confLoader(c, configuration))
	for half, name := range from.types {
		if class, _ := jdkmodel.Load(c, loader, name); class != nil && class.Extends(writableClass) && !class.Flags.Has(classfile.Abstract) {
			o := c.SomeObject(class)
			o.Native = record{t.JVM, half, from.from, actor}
			halves[half] = o.Value()
		}
	}
	return halves
}

// addContexts models what a mapper or reducer calls, and the base classes that call it.
func (j *JVM) addContexts(m interp.Models) {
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
		j.emit(c, s, c.Arg(1), c.Arg(2))
		return interp.Unknown
	}))
	m.Add(contexts, "getCurrentKey", onStage(func(_ *call, s *stage) value { return s.input[keyHalf].NotNull() }))
	m.Add(contexts, "getCurrentValue", onStage(func(_ *call, s *stage) value { return s.input[valueHalf].NotNull() }))
	m.Add(contexts, "getValues", onStage(func(c *call, s *stage) value { return s.values(c) }))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer"), "run", modelkit.Void(func(c *call) {
		s, known := interp.NativeOf[*stage](c.Arg(1))
		if o := c.Arg(0).Object(); o != nil {
			if !known {
				s = &stage{}
			}
			(&task{JVM: j}).exercise(c, o.Value(), o.Class, "setup map reduce cleanup", s)
		}
	}))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer")+" "+modelkit.In(job.Old.Package, "Mapper Reducer"), "map reduce", modelkit.Void(j.builtIn))
	m.Add(modelkit.In(job.New.Package, "Mapper Reducer")+" "+job.Old.Package+"MapReduceBase", "<init> setup cleanup configure close", modelkit.Returns(interp.Unknown))
	m.Add(hadoop+"io/NullWritable", "get", func(c *call) value { return c.SomeObject(c.Method.Class).Value() })
	m.Add(hadoop+"io/WritableComparator", "define", modelkit.Void(defineComparator))
	for _, api := range []*job.API{job.New, job.Old} {
		m.Add(api.Helper("input", "CombineFileRecordReader"), "<init>", modelkit.Void(j.readCombined))
		m.Add(api.Helper("output", "MultipleOutputs"), "write getCollector", func(c *call) value {
			j.writeNamed(c, api)
			return interp.NonNull
		})
	}
}

// builtIn runs the map or reduce method of one of Hadoop's own classes, going by its signature.
func (j *JVM) builtIn(c *call) {
	s, known := interp.NativeOf[*stage](c.Arg(3))
	if !known {
		return
	}
	class := c.Method.Class
	for _, api := range []*job.API{job.New, job.Old} {
		switch class.Name {
		case identity(api, "Mapper"):
			j.emit(c, s, c.Arg(1), c.Arg(2))
			return
		case identity(api, "Reducer"):
			j.emit(c, s, c.Arg(1), s.input[valueHalf])
			return
		}
	}
	if class == s.actor && strings.HasPrefix(class.Name, hadoop+"mapre") {
		for half, declared := range s.declaredTypes(c, false) {
			if declared != nil {
				c.Cast(s.input[half], declared)
			}
		}
		j.emit(c, s, interp.NonNull, interp.NonNull)
	}
}

// declaredTypes gives the classes that a mapper's or reducer's signature names for its input or
// output; nil where it leaves one open.
func (s *stage) declaredTypes(c *call, output bool) (types [2]*link.Class) {
	class, role := s.actor, roles.Reducer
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
