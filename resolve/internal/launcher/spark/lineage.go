package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
)

// lineage is the Native of an RDD or a Dataset: the functions that make it from its source. An action
// on it runs just those. One on a collection with no known lineage may run any.
type lineage []*waitingFunction

// withLineage gives the collection that a call makes with some more functions, or else unknown.
func withLineage(c *call, unknown value, added []*waitingFunction) value {
	parameters, result, _ := strings.Cut(c.Method.Descriptor, ")")
	if !isCollection(classfile.ClassOf(result)) || texts.HasAnyPrefix(c.Method.Name, "union", "sql", "table") {
		return unknown
	}
	before, isKnown := interp.NativeOf[lineage](c.Arg(0))
	takesCollection := strings.Contains(parameters, "RDD") || strings.Contains(parameters, "Dataset")
	if takesCollection || !isKnown && !isSource(c.Method.Class.Name) {
		return unknown
	}
	class, _ := c.VM().Load(c.Method.Class.Loader, classfile.ClassOf(result))
	if class == nil {
		return unknown
	}
	for _, w := range added {
		w.inLineage = true
	}
	o := c.SomeObject(class)
	o.Native = slices.Concat(before, added)
	return o.Value()
}

func isCollection(class string) bool {
	return slices.Contains([]string{"rdd/RDD", "api/java/JavaRDD", "api/java/JavaPairRDD", "sql/Dataset"}, strings.TrimPrefix(class, sparkPackage))
}

func isSource(class string) bool {
	return slices.Contains([]string{"SparkContext", "api/java/JavaSparkContext", "sql/SparkSession", "sql/DataFrameReader"}, strings.TrimPrefix(class, sparkPackage))
}
