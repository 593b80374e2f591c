package spark

import (
	"slices"
	"strings"
	"unicode"

	"jarscan/classfile"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/python/pyspark"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// gatewayImports are those that py4j and PySpark make for themselves.
var gatewayImports = strings.Fields(`java.lang.* scala.Tuple2 org.apache.spark.SparkConf org.apache.spark.api.java.* org.apache.spark.api.python.*
	org.apache.spark.ml.python.* org.apache.spark.mllib.api.python.* org.apache.spark.resource.* org.apache.spark.sql.*
	org.apache.spark.sql.classic.* org.apache.spark.sql.api.python.* org.apache.spark.sql.hive.*`)

// callJava does as py4j's gateway, which finds classes through the context loader, and methods by reflection.
func (r *replay) callJava(c *call, request pyspark.JavaCall) (result value) {
	if request.On != nil {
		if o := r.returned[request.On].Object(); o != nil && !c.IsOpaque(o.Class) {
			return r.invoke(c, o.Class, o.Value(), request.Name, request.Arguments)
		}
		return interp.Unknown
	}
	class, rest := findJavaClass(c, strings.Split(request.Name, "."), slices.Concat(request.Imports, gatewayImports))
	switch {
	case class == nil:
	case class.Name == "java/lang/Class" && slices.Equal(rest, []string{"forName"}) && len(request.Arguments) == 1:
		// That method asks its caller's loader, and its caller is py4j.
		if name, _ := request.Arguments[0].(string); name != "" && texts.IsKnown(name) {
			c.Step("asks Spark's own loader for a class", func() { result = forName(c, name) })
		}
	case class.Name == "java/sql/DriverManager" && slices.Equal(rest, []string{"getConnection"}) && len(request.Arguments) > 0:
		url, _ := request.Arguments[0].(string)
		c.Step("asks DriverManager for a JDBC driver", func() { r.findDriver(c, url, sparkLoader(c)) })
	case c.IsOpaque(class):
	case len(rest) == 0:
		result = r.invoke(c, class, interp.Null, "<init>", request.Arguments)
	case len(rest) == 1:
		result = r.invoke(c, class, interp.Null, rest[0], request.Arguments)
	case len(rest) == 2 && rest[0] == "MODULE$":
		if module := class.FindField(rest[0], "L"+class.Name+";"); module != nil {
			result = r.invoke(c, class, c.Static(module), rest[1], request.Arguments)
		}
	}
	return result
}

func forName(c *call, name string) value {
	if class := engine.Require(c, c.StartLoader().Parent, name); class != nil {
		c.Initialize(class)
	}
	return interp.NonNull
}

// findJavaClass gives the class that a dotted name starts with, and the parts after it. It fails if there is none.
func findJavaClass(c *call, parts, imports []string) (class *link.Class, rest []string) {
	expected := slices.IndexFunc(parts, func(part string) bool { return unicode.IsUpper([]rune(part + " ")[0]) })
	if expected < 0 {
		expected = max(len(parts)-2, 0)
	}
	var missing *link.Failure
	for i := range parts {
		for _, name := range candidatesFor(parts[:i+1], imports) {
			found, failure := jdkmodel.Load(c, c.StartLoader(), name)
			switch {
			case found != nil:
				return nestedIn(c, found, parts[i+1:])
			case failure.Throws != link.ClassNotFoundException:
				c.Fail(failure)
				return nil, nil
			case i == expected && missing == nil:
				missing = failure
			}
		}
	}
	reported := *missing
	reported.Detail = texts.Clauses(reported.Detail, "py4j takes the name for a package, so Python says that 'JavaPackage' object is not callable")
	c.Step("calls "+strings.Join(parts, "."), func() { c.Fail(&reported) })
	return nil, nil
}

// candidatesFor lists the classes that a name may stand for, the likeliest first.
func candidatesFor(parts, imports []string) (names []string) {
	name := strings.Join(parts, ".")
	if len(parts) > 1 {
		return []string{name}
	}
	if i := slices.IndexFunc(imports, func(imported string) bool { return strings.HasSuffix(imported, "."+name) }); i >= 0 {
		return imports[i : i+1]
	}
	names = []string{name}
	for _, imported := range imports {
		if pkg, isPackage := strings.CutSuffix(imported, "*"); isPackage {
			names = append(names, pkg+name)
		}
	}
	return names
}

func nestedIn(c *call, class *link.Class, parts []string) (*link.Class, []string) {
	for len(parts) > 0 {
		nested, _ := c.VM().Load(class.Loader, class.Name+"$"+parts[0])
		if nested == nil {
			break
		}
		class, parts = nested, parts[1:]
	}
	if !c.IsOpaque(class) {
		c.Initialize(class)
	}
	return class, parts
}

// invoke calls the methods that fit by their names and their numbers of parameters. The receiver is null for a class.
func (r *replay) invoke(c *call, class *link.Class, receiver value, name string, given []any) (result value) {
	if failure := class.Reflect(link.PublicMethods); failure != nil && name != "<init>" {
		c.Fail(failure)
	}
	methods := overloads(class, name, given)
	switch {
	case len(methods) == 0:
		failure := class.Failure(link.MissingMethod, "py4j/Py4JException", "py4j finds no public one that takes as many arguments")
		failure.Subject = class.String() + "." + name
		c.Fail(failure)
	case len(methods) == 1:
		return r.invokeExactly(c, methods[0], receiver, given)
	default:
		for _, method := range methods {
			c.Maybe(1/float32(len(methods)), func() { r.invokeExactly(c, method, receiver, given) })
		}
	}
	return interp.Unknown
}

func overloads(class *link.Class, name string, given []any) (methods []*link.Method) {
	for _, holder := range class.Lineage() {
		for i := range holder.Methods {
			method := &holder.Methods[i]
			parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
			isOverridden := slices.ContainsFunc(methods, func(other *link.Method) bool { return other.Descriptor == method.Descriptor })
			if method.Name == name && method.Flags.Has(classfile.Public) && (given == nil || len(parameters) == len(given)) &&
				!isOverridden && (name != "<init>" || holder == class) {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

func (r *replay) invokeExactly(c *call, method *link.Method, receiver value, given []any) value {
	parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
	arguments := make([]value, len(parameters))
	for i, argument := range given {
		switch argument := argument.(type) {
		case string:
			if classfile.ClassOf(parameters[i]) == "java/lang/String" {
				arguments[i] = stringOf(c, argument)
			}
		case bool:
			arguments[i] = interp.Bool(argument)
		case *pyspark.Step:
			arguments[i] = r.returned[argument]
		}
	}
	switch {
	case method.Name == "<init>":
		return c.Construct(method, arguments...)
	case method.Flags.Has(classfile.Static):
		return c.Invoke(method, arguments...)
	case receiver.IsNull():
		return interp.Unknown
	}
	return c.InvokeVirtual(method, append([]value{receiver}, arguments...)...)
}
