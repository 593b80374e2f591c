package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
)

// lineage is the Native of an RDD or a Dataset. An action on it runs just its functions. One on a
// collection with no known lineage may run any.
type lineage struct {
	// functions make it from its sources.
	functions []*waitingFunction
	// isPartial says that it holds only some records of its sources, and so may be empty.
	isPartial bool
}

// dropsRecords starts the names of the operations that may leave no record.
var dropsRecords = strings.Fields("collect except filter intersect join limit sample subtract where")

// withLineage gives the collection that a call makes with some more functions, or else unknown.
func withLineage(c *call, unknown value, added []*waitingFunction) value {
	_, result, _ := strings.Cut(c.Method.Descriptor, ")")
	if !isCollection(classfile.ClassOf(result)) || texts.HasAnyPrefix(c.Method.Name, "sql", "table") {
		return unknown
	}
	made, isKnown := lineageOfArguments(c)
	class, _ := c.VM().Load(c.Method.Class.Loader, classfile.ClassOf(result))
	if !isKnown || class == nil {
		return unknown
	}
	for _, w := range added {
		w.inLineage = true
	}
	made.functions = append(made.functions, added...)
	made.isPartial = made.isPartial || texts.HasAnyPrefix(c.Method.Name, dropsRecords...)
	o := c.SomeObject(class)
	o.Native = made
	return o.Value()
}

// lineageOfArguments joins those of the collections that a call takes.
func lineageOfArguments(c *call) (joined lineage, isKnown bool) {
	isKnown = isSource(c.Method.Class.Name) && c.Method.Name != "union"
	for i, arg := range c.Args {
		if before, found := interp.NativeOf[lineage](arg); found {
			joined.functions = append(joined.functions, before.functions...)
			joined.isPartial = joined.isPartial || before.isPartial
			isKnown = isKnown || i == 0
		} else if declared := c.ArgType(i); strings.Contains(declared, "RDD") || strings.Contains(declared, "Dataset") {
			return lineage{}, false
		}
	}
	return joined, isKnown
}

// takesPartial reports whether a call is on a collection that may be empty.
func takesPartial(c *call) bool {
	before, _ := interp.NativeOf[lineage](c.Arg(0))
	return before.isPartial
}

func isCollection(class string) bool {
	return slices.Contains([]string{"rdd/RDD", "api/java/JavaRDD", "api/java/JavaPairRDD", "sql/Dataset"}, strings.TrimPrefix(class, sparkPackage))
}

func isSource(class string) bool {
	return slices.Contains([]string{"SparkContext", "api/java/JavaSparkContext", "sql/SparkSession", "sql/DataFrameReader"}, strings.TrimPrefix(class, sparkPackage))
}

// joined is the lineage of a collection that is made of two.
func (l lineage) joined(other lineage) lineage {
	return lineage{slices.Concat(l.functions, other.functions), l.isPartial || other.isPartial}
}

// act runs what an action on a collection sets going.
func (s *session) act(c *call, on lineage) {
	for _, w := range on.functions {
		s.dispatch(c, w, "runs an action"+forExecutors)
	}
}
