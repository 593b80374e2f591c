package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/texts"
)

// lineage is the Native of an RDD or a Dataset. An action on it runs just its functions. One on a
// collection with no known lineage may run any.
type lineage struct {
	// functions make it from its sources.
	functions []*waitingFunction
	// isPartial says that it holds only some records of its sources, and so may be empty.
	isPartial bool
	// isOpen says that it is not fully known.
	isOpen bool
}

func lineageOf(collection value) lineage {
	if known, found := interp.NativeOf[lineage](collection); found {
		return known
	}
	return lineage{isOpen: true}
}

// collection is the result of a method that gives one of Spark's collections. That of any other is unknown.
func collection(c *call, of lineage) value {
	class, _ := c.VM().Load(c.Method.Class.Loader, resultClass(c))
	if class == nil || !isCollection(class.Name) {
		return interp.NonNull
	}
	o := c.SomeObject(class)
	o.Native = of
	return o.Value()
}

// scanning is the lineage of what a plug-in reads.
func (s *session) scanning(c *call, scan connector.Scan) lineage {
	if scan == nil {
		return lineage{}
	}
	w := &waitingFunction{scan: scan, inLineage: true, inPlugin: c.InPlugin()}
	if c.IsExpected() {
		s.waiting = append(s.waiting, w)
	}
	return lineage{functions: []*waitingFunction{w}}
}

// dropsRecords starts the names of the operations that may leave no record.
var dropsRecords = strings.Fields("collect except filter intersect join limit sample subtract where")

// withLineage gives the collection that a call makes with some more functions, or else unknown.
func withLineage(c *call, unknown value, added []*waitingFunction) value {
	if !isCollection(resultClass(c)) {
		return unknown
	}
	made := lineageOfArguments(c)
	for _, w := range added {
		w.inLineage = true
	}
	made.functions = append(made.functions, added...)
	made.isPartial = made.isPartial || texts.HasAnyPrefix(c.Method.Name, dropsRecords...)
	return collection(c, made)
}

// lineageOfArguments joins those of the collections that a call takes.
func lineageOfArguments(c *call) lineage {
	joined := lineageOf(c.Arg(0))
	if isSource(c.Method.Class.Name) && c.Method.Name != "union" {
		joined = lineage{}
	}
	for i := 1; i < len(c.Args); i++ {
		if declared := c.ArgType(i); strings.Contains(declared, "RDD") || strings.Contains(declared, "Dataset") {
			joined = joined.joined(lineageOf(c.Arg(i)))
		}
	}
	return joined
}

// takesPartial reports whether a call is on a collection that may be empty.
func takesPartial(c *call) bool {
	before, _ := interp.NativeOf[lineage](c.Arg(0))
	return before.isPartial
}

func isCollection(class string) bool {
	return slices.Contains([]string{
		"rdd/RDD", "api/java/JavaRDD", "api/java/JavaPairRDD", "sql/Dataset", "sql/classic/Dataset", "sql/RelationalGroupedDataset",
	}, strings.TrimPrefix(class, sparkPackage))
}

func isSource(class string) bool {
	return slices.Contains([]string{"SparkContext", "api/java/JavaSparkContext", "sql/SparkSession"}, strings.TrimPrefix(class, sparkPackage))
}

// joined is the lineage of a collection that is made of two.
func (l lineage) joined(other lineage) lineage {
	functions := slices.Clip(l.functions)
	for _, w := range other.functions {
		if !slices.Contains(functions, w) {
			functions = append(functions, w)
		}
	}
	return lineage{functions, l.isPartial || other.isPartial, l.isOpen || other.isOpen}
}

// act runs an action of Spark SQL, whose optimiser asks for the current catalog.
func (s *session) act(c *call, on lineage) {
	s.startAnalysis(c)
	if !s.isExecutor {
		s.Catalog(c, s.currentCatalog())
	}
	s.runFunctions(c, on, true)
}

// RunJob is an action on an RDD that a plug-in has made.
func (s *session) RunJob(c *call, rdd value) { s.runFunctions(c, lineageOf(rdd), true) }

// runFunctions runs those that an action sets going: its lineage's, and any that may be among them. The driver may have
// changed what they read: Spark serialises a function only now, and local tasks share the driver's static fields.
func (s *session) runFunctions(c *call, on lineage, isFinal bool) {
	inPlugin := c.InPlugin()
	var maybe lineage
	for _, w := range s.waiting {
		if w.inPlugin == inPlugin && (on.isOpen || !w.inLineage) {
			maybe.functions = append(maybe.functions, w)
		}
	}
	for _, w := range on.joined(maybe).functions {
		if !w.hasRun {
			w.hasRun = true // a scan may start an action of its own
			s.dispatch(c, w, "runs an action")
			w.hasRun = isFinal && c.IsExpected()
		}
	}
	s.waiting = slices.DeleteFunc(s.waiting, func(w *waitingFunction) bool { return w.hasRun })
}
