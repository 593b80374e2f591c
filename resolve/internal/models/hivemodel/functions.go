// Package hivemodel says which methods are called on the classes that extend Hive: functions, SerDes and
// file formats. Hive and Spark call them alike. The caller finds and makes each object, and picks the JVM.
package hivemodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/link"
)

type (
	call  = interp.Call
	value = interp.Value
)

const (
	exec = "org/apache/hadoop/hive/ql/exec/"
	// Generic is the package of GenericUDF.
	Generic        = "org/apache/hadoop/hive/ql/udf/generic/"
	evaluatorClass = Generic + "GenericUDAFEvaluator"
)

// A FunctionType is one kind of class that can be a function. The JVM that compiles a query starts an instance
// to learn the type of its result. Each task starts its own, and evaluates it.
type FunctionType struct {
	Class           string
	Start, Evaluate func(c *interp.Call, use plugincall.Caller, function interp.Value)
}

// FunctionTypes are those that both Hive and Spark take.
var FunctionTypes = []FunctionType{
	{exec + "UDF", func(c *call, _ plugincall.Caller, function value) { findEvaluate(c, function) }, callEvaluate},
	{Generic + "GenericUDF", Calling(Generic + "GenericUDF.initialize"), Calling(Generic + "GenericUDF.evaluate")},
	{Generic + "AbstractGenericUDAFResolver", func(c *call, use plugincall.Caller, function value) { startAggregate(c, use, function) }, aggregate},
	{exec + "UDAF", Calling(), Calling()},
	{Generic + "GenericUDTF", Calling(Generic + "GenericUDTF.initialize"), Calling(Generic+"GenericUDTF.process", Generic+"GenericUDTF.close")},
}

// Calling is a part of a [FunctionType] that calls some methods, given as TYPE.NAME.
func Calling(methods ...string) func(*call, plugincall.Caller, value) {
	return func(c *call, use plugincall.Caller, function value) { use.CallEach(c, function, methods...) }
}

// StaticMethods lists those that reflect('CLASS', 'NAME', ...) picks from.
func StaticMethods(c *call, class *link.Class, name string) []*link.Method {
	return slices.DeleteFunc(publicMethods(c, class, name), func(m *link.Method) bool { return !m.Flags.Has(classfile.Static) })
}

// publicMethods does as Class.getMethods, and picks those of one name.
func publicMethods(c *call, class *link.Class, name string) (methods []*link.Method) {
	if failure := class.Reflect(link.PublicMethods); failure != nil {
		c.Fail(failure)
	}
	for _, holder := range class.Lineage() {
		for i := range holder.Methods {
			method := &holder.Methods[i]
			if method.Name == name && method.Flags.Has(classfile.Public) && !method.Flags.Has(classfile.Bridge) && class.FindMethod(name, method.Descriptor) == method {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// CallOverloads calls the one method that the types of the columns select, which are not known.
func CallOverloads(c *call, methods []*link.Method, receiver value) {
	for _, method := range methods {
		parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
		arguments := slices.Repeat([]value{interp.Unknown.Record()}, len(parameters))
		if !method.Flags.Has(classfile.Static) {
			arguments = slices.Insert(arguments, 0, receiver)
		}
		invoke := func() { c.Invoke(method, arguments...) }
		if len(methods) == 1 {
			invoke()
		} else {
			c.Maybe(0.5, invoke)
		}
	}
}

func findEvaluate(c *call, function value) []*link.Method {
	if o := function.Object(); o != nil {
		return publicMethods(c, o.Class, "evaluate")
	}
	return nil
}

func callEvaluate(c *call, _ plugincall.Caller, function value) {
	CallOverloads(c, findEvaluate(c, function), function)
}

// startAggregate gives the evaluator, or null if it is not known.
func startAggregate(c *call, use plugincall.Caller, resolver value) value {
	evaluator := use.Call(c, resolver, Generic+"AbstractGenericUDAFResolver", "getEvaluator")
	if len(evaluator.Objects()) == 0 {
		return interp.Null
	}
	use.Call(c, evaluator, evaluatorClass, "init")
	return evaluator
}

func aggregate(c *call, use plugincall.Caller, resolver value) {
	evaluator := startAggregate(c, use, resolver)
	buffer := use.Call(c, evaluator, evaluatorClass, "getNewAggregationBuffer")
	for method := range strings.FieldsSeq("iterate terminatePartial merge terminate") {
		use.Call(c, evaluator, evaluatorClass, method, buffer)
	}
}
