package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const (
	hiveExec    = "org/apache/hadoop/hive/ql/exec/"
	hiveGeneric = "org/apache/hadoop/hive/ql/udf/generic/"
	sparkUDAF   = sparkPackage + "sql/expressions/UserDefinedAggregateFunction"
)

// A sqlFunction is one that CREATE FUNCTION has made.
type sqlFunction struct {
	class string
	jars  []string
}

// A functionKey has the name in lower case. That of a permanent function starts with its database.
type functionKey struct {
	name        string
	isTemporary bool
}

func (s *session) functionKeyOf(name sqltext.Name, isTemporary bool) functionKey {
	if isTemporary {
		return functionKey{strings.ToLower(name.String()), true}
	}
	return functionKey{name: s.qualified(name)}
}

// createFunction loads the class of a temporary function. That of a permanent one is only written down.
func (s *session) createFunction(c *call, statement sqltext.Statement) {
	if s.queries.functions == nil {
		s.queries.functions = map[functionKey]sqlFunction{}
	}
	s.queries.functions[s.functionKeyOf(statement.Name, statement.Temporary)] = sqlFunction{statement.Class, statement.Jars}
	if !s.isComputed(c, "class", statement.Class) && statement.Temporary {
		c.EnterPlugin("creates the function "+shown(statement.Name), func() { s.loadSQLClass(c, statement.Class) })
	}
}

func shown(name sqltext.Name) string { return strings.ReplaceAll(name.String(), unresolved, "...") }

func (s *session) findFunction(name sqltext.Name) (function sqlFunction, found bool) {
	if function, found = s.queries.functions[s.functionKeyOf(name, true)]; !found {
		function, found = s.queries.functions[s.functionKeyOf(name, false)]
	}
	return function, found
}

// callInColumns calls the created functions among some names in a column's expression. The next action runs them.
func (s *session) callInColumns(c *call, names []string) {
	for _, name := range names {
		if _, found := s.findFunction(sqltext.Name{name}); found {
			for _, w := range s.callFunction(c, sqltext.Call{Name: sqltext.Name{name}}).functions {
				w.inLineage = false
			}
		}
	}
}

// callFunction does what the analyser does for a call. It gives what an action on the query would run.
func (s *session) callFunction(c *call, called sqltext.Call) lineage {
	function, found := s.findFunction(called.Name)
	var evaluate func(*session, *call)
	action := "calls the function " + shown(called.Name)
	switch name := strings.ToLower(called.Name.String()); {
	case slices.Contains([]string{"reflect", "java_method", "try_reflect"}, name):
		c.EnterPlugin(action, func() { evaluate = s.findStaticMethod(c, called.Arguments, name == "try_reflect") })
	case found && texts.IsKnown(name):
		s.addSQLJars(c, function.jars)
		c.EnterPlugin(action, func() { evaluate = s.startFunction(c, function.class) })
	default:
		s.callUDF(name)
	}
	if evaluate == nil {
		return lineage{}
	}
	rows := s.scanning(c, func(c *call) { s.inExecutors(c, action, evaluate) })
	rows.functions[0].purpose = action
	return rows
}

// A functionType is one kind of class that Spark takes for a function. The driver starts an instance to learn
// the type of its result. Each executor starts its own, and evaluates it.
type functionType struct {
	class           string
	start, evaluate func(c *call, use connector.Use, function value)
}

func calling(methods ...string) func(*call, connector.Use, value) {
	return func(c *call, use connector.Use, function value) { callOwn(c, use, function, methods...) }
}

// functionTypes are in the order in which Spark tries them.
var functionTypes = []functionType{
	{sparkUDAF, calling(sparkUDAF+".inputSchema", sparkUDAF+".dataType"), func(c *call, _ connector.Use, function value) { runTask(c, function, sparkUDAF) }},
	{hiveExec + "UDF", func(c *call, _ connector.Use, function value) { findEvaluate(c, function) }, callEvaluate},
	{hiveGeneric + "GenericUDF", calling(hiveGeneric + "GenericUDF.initialize"), calling(hiveGeneric + "GenericUDF.evaluate")},
	{hiveGeneric + "AbstractGenericUDAFResolver", func(c *call, use connector.Use, function value) { startAggregate(c, use, function) }, aggregate},
	{hiveExec + "UDAF", calling(), calling()},
	{hiveGeneric + "GenericUDTF", calling(hiveGeneric + "GenericUDTF.initialize"), calling(hiveGeneric+"GenericUDTF.process", hiveGeneric+"GenericUDTF.close")},
}

// startFunction gives what the executors do with a function's class, or nil.
func (s *session) startFunction(c *call, name string) func(*session, *call) {
	class := s.loadSQLClass(c, name)
	if class == nil {
		return nil
	}
	at := slices.IndexFunc(functionTypes, func(t functionType) bool { return class.Extends(t.class) })
	if at < 0 {
		refuseStatement(c, "the function "+name, "it is none of Hive's UDF, GenericUDF, UDAF, AbstractGenericUDAFResolver and GenericUDTF, "+
			"and no UserDefinedAggregateFunction")
		return nil
	}
	kind := functionTypes[at]
	if kind.class != sparkUDAF {
		s.needHiveSupport(c, "the function "+name)
	}
	if c.IsOpaque(class) {
		return nil
	}
	kind.start(c, connector.Use{Spark: s}, construct(c, class))
	return func(s *session, c *call) {
		if class := s.loadSQLClass(c, name); class != nil {
			use, function := connector.Use{Spark: s}, construct(c, class)
			kind.start(c, use, function)
			kind.evaluate(c, use, function)
		}
	}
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

// callOverloads calls the one method that the types of the columns select, which are not known.
func callOverloads(c *call, methods []*link.Method, receiver value) {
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

func callEvaluate(c *call, _ connector.Use, function value) {
	callOverloads(c, findEvaluate(c, function), function)
}

const hiveEvaluator = hiveGeneric + "GenericUDAFEvaluator"

// startAggregate gives the evaluator, or null if it is not known.
func startAggregate(c *call, use connector.Use, resolver value) value {
	evaluator := use.Call(c, resolver, hiveGeneric+"AbstractGenericUDAFResolver", "getEvaluator")
	if len(evaluator.Objects()) == 0 {
		return interp.Null
	}
	use.Call(c, evaluator, hiveEvaluator, "init")
	return evaluator
}

func aggregate(c *call, use connector.Use, resolver value) {
	evaluator := startAggregate(c, use, resolver)
	buffer := use.Call(c, evaluator, hiveEvaluator, "getNewAggregationBuffer")
	for method := range strings.FieldsSeq("iterate terminatePartial merge terminate") {
		use.Call(c, evaluator, hiveEvaluator, method, buffer)
	}
}

// findStaticMethod does as reflect('CLASS', 'METHOD', ...). It gives what the executors do, or nil.
func (s *session) findStaticMethod(c *call, arguments []string, catches bool) func(*session, *call) {
	arguments = append(slices.Clip(arguments), unresolved, unresolved)
	find := func(s *session, c *call) []*link.Method {
		class := s.loadSQLClass(c, arguments[0])
		if class == nil || !texts.IsKnown(arguments[1]) {
			return nil
		}
		methods := slices.DeleteFunc(publicMethods(c, class, arguments[1]), func(m *link.Method) bool { return !m.Flags.Has(classfile.Static) })
		if len(methods) == 0 {
			refuseStatement(c, "to call "+arguments[0]+"."+arguments[1], "the class has no public static method of that name")
		}
		return slices.DeleteFunc(methods, func(m *link.Method) bool { return c.IsOpaque(m.Class) })
	}
	if len(find(s, c)) == 0 || catches {
		return nil
	}
	return func(s *session, c *call) { callOverloads(c, find(s, c), interp.Null) }
}
