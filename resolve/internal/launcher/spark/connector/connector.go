// Package connector enters the plug-ins of Spark SQL as Spark does: data sources, catalogs and extensions.
//
// Each function makes the calls that Spark makes for one use, in Spark's order and in the right JVM. The
// plug-in's code is interpreted, and Spark's is not, so most arguments are made up from their types
// (arguments.go). The methods are looked up in the installed Spark's own interfaces. A plug-in that was built
// for another release therefore fails here as it does in a run.
//
// Start from [Use]. The launcher finds the plug-in, and this package knows nothing of settings or class paths.
package connector

import (
	"slices"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/models/scalamodel"
)

type (
	call  = interp.Call
	value = interp.Value
)

// The packages of the types that plug-ins implement.
const (
	sql     = "org/apache/spark/sql/"
	sources = sql + "sources/"
	catalog = sql + "connector/catalog/"
	read    = sql + "connector/read/"
	write   = sql + "connector/write/"
)

// Spark is what a plug-in's use needs of the session in its JVM.
type Spark interface {
	// Configuration makes Hadoop's settings, with some options added.
	Configuration(c *call, options Options) value
	// Catalog gives the catalog of a name. It is null for Spark's own.
	Catalog(c *call, name string) value
	// InExecutors sends a value to the executors, and runs a function on it there.
	InExecutors(c *call, action string, v value, run func(in Spark, executor *call, v value))
	// RunJob is an action on an RDD.
	RunJob(c *call, rdd value)
}

// A Use is one read, write or other request, as a plug-in sees it. Any of its texts may have an unresolved part.
type Use struct {
	Spark Spark
	// Name is that of the format or the catalog, or a driver's URL.
	Name    string
	Options Options
	// Table has the parts of a table's name, after the catalog's.
	Table []string
	// SaveMode is in lower case, and empty for the default.
	SaveMode string
	// HasSchema says that the job gives the schema, which the source then need not infer.
	HasSchema bool
}

// A Scan reads the records of a source, once an action needs them. It is nil if that runs none of the plug-in's code.
type Scan func(c *call)

// Call calls a method of one of Spark's types on a plug-in's object. It does nothing for an object of
// another type. The given arguments come first, and the rest are made up.
func (u Use) Call(c *call, receiver value, supertype, name string, given ...value) interp.Value {
	return u.Caller().Call(c, receiver, supertype, name, given...)
}

// Caller makes up arguments as Spark would give them for this use.
func (u Use) Caller() plugincall.Caller { return plugincall.Caller{Argument: u.argument} }

// is reports whether a value may be an object of a type.
func is(v value, supertype string) bool {
	return slices.ContainsFunc(v.Objects(), func(o *interp.Object) bool { return o.Class.Extends(supertype) })
}

// overrides reports whether a value may be an object that has its own code for a method.
func overrides(c *call, v value, supertype, name string) bool {
	return slices.ContainsFunc(v.Objects(), func(o *interp.Object) bool {
		return plugincall.Overrides(c, o, supertype, name)
	})
}

// inExecutors sends one of the plug-in's objects to the executors, and goes on with it there.
func (u Use) inExecutors(c *call, action string, v value, run func(u Use, executor *call, v value)) {
	if len(v.Objects()) > 0 {
		u.Spark.InExecutors(c, action, v, func(in Spark, executor *call, v value) {
			there := u
			there.Spark = in
			run(there, executor, v)
		})
	}
}

// drain goes through one of Scala's iterators.
func drain(c *call, iterator value) {
	if o := iterator.Object(); o != nil && !c.IsOpaque(o.Class) {
		c.EnterPlugin("", func() {
			c.OnSomeRecord(func() { scalamodel.CallAbstractMethods(c, o, "scala/collection/Iterator", interp.Unknown) })
		})
	}
}
