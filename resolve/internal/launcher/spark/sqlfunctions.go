package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/hivemodel"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const sparkUDAF = sparkPackage + "sql/expressions/UserDefinedAggregateFunction"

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

// functionTypes are in the order in which Spark tries them.
var functionTypes = append([]hivemodel.FunctionType{{
	Class: sparkUDAF, Start: hivemodel.Calling(sparkUDAF+".inputSchema", sparkUDAF+".dataType"),
	Evaluate: func(c *call, _ plugincall.Caller, function value) { runTask(c, function, sparkUDAF) },
}}, hivemodel.FunctionTypes...)

// startFunction gives what the executors do with a function's class, or nil.
func (s *session) startFunction(c *call, name string) func(*session, *call) {
	class := s.loadSQLClass(c, name)
	if class == nil {
		return nil
	}
	at := slices.IndexFunc(functionTypes, func(t hivemodel.FunctionType) bool { return class.Extends(t.Class) })
	if at < 0 {
		refuseStatement(c, "the function "+name, "it is none of Hive's UDF, GenericUDF, UDAF, AbstractGenericUDAFResolver and GenericUDTF, "+
			"and no UserDefinedAggregateFunction")
		return nil
	}
	kind := functionTypes[at]
	if kind.Class != sparkUDAF {
		s.needHiveSupport(c, "the function "+name)
	}
	if c.IsOpaque(class) {
		return nil
	}
	kind.Start(c, s.caller(), construct(c, class))
	return func(s *session, c *call) {
		if class := s.loadSQLClass(c, name); class != nil {
			use, function := s.caller(), construct(c, class)
			kind.Start(c, use, function)
			kind.Evaluate(c, use, function)
		}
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
		methods := hivemodel.StaticMethods(c, class, arguments[1])
		if len(methods) == 0 {
			refuseStatement(c, "to call "+arguments[0]+"."+arguments[1], "the class has no public static method of that name")
		}
		return slices.DeleteFunc(methods, func(m *link.Method) bool { return c.IsOpaque(m.Class) })
	}
	if len(find(s, c)) == 0 || catches {
		return nil
	}
	return func(s *session, c *call) { hivemodel.CallOverloads(c, find(s, c), interp.Null) }
}
