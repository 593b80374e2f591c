package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/models/scalamodel"
)

// An accessBuilder is the Native of a reader or a writer, such as a DataFrameReader. What its methods set is in
// its slots, which know about branches. A slot is null until it is set.
type accessBuilder struct {
	mode accessMode
	data lineage
	// table is what writeTo names.
	table string
	// keys are those of its options, whose values follow the fixed slots.
	keys []string
}

const (
	formatSlot = iota
	saveModeSlot
	schemaSlot
	// batchFunctionSlot holds the function of foreachBatch.
	batchFunctionSlot
	firstOptionSlot
)

var builderClasses = sparkClasses("sql/", `DataFrameReader DataFrameWriter DataFrameWriterV2 CreateTableWriter WriteConfigMethods
	streaming/DataStreamReader streaming/DataStreamWriter`)

func (a *application) addReaderModels(m interp.Models) {
	sessions, dataset := sparkClasses("sql/", "SparkSession SQLContext"), sparkClasses("sql/", "Dataset")
	m.Add(sessions, "read", newBuilder(readBatch))
	m.Add(sessions, "readStream", newBuilder(readStream))
	m.Add(dataset, "write writeTo", newBuilder(writeBatch))
	m.Add(dataset, "writeStream", newBuilder(writeStream))
	m.Add(builderClasses, "format using", setSlot(formatSlot))
	m.Add(builderClasses, "mode", setSlot(saveModeSlot))
	m.Add(builderClasses, "schema", setSlot(schemaSlot))
	m.Add(builderClasses, "foreachBatch", setSlot(batchFunctionSlot))
	m.Add(builderClasses, "option options tableProperty", changeBuilder(func(c *call, o *interp.Object) {
		given := options{}
		if len(c.Args) == 2 {
			given.setAll(c, c.Arg(1))
		} else {
			given.set(textOf(c.Arg(1)), textOf(c.Format(c.Arg(2), c.ArgType(2))))
		}
		for key, text := range given {
			storeOption(c, o, key, text)
		}
	}))
	m.Add(builderClasses, "load save start", a.finishBuilder((*session).load))
	m.Add(builderClasses, "csv json orc parquet text textFile xml", a.finishBuilder(func(s *session, c *call, built access, b *accessBuilder) lineage {
		built.format = strings.TrimSuffix(c.Method.Name, "File")
		return s.load(c, built, b)
	}))
	m.Add(builderClasses, "jdbc", a.finishBuilder(func(s *session, c *call, built access, _ *accessBuilder) lineage {
		built.format = "jdbc"
		built.options.setAll(c, modelkit.LastArg(c))
		built.options.set("url", textOf(c.Arg(1)))
		return s.open(c, built)
	}))
	for action, methods := range map[tableAction]string{
		readTable:   "table",
		writeTable:  "insertInto append overwrite overwritePartitions",
		createTable: "saveAsTable create replace createOrReplace",
	} {
		m.Add(builderClasses, methods, a.finishBuilder(tableModel(action)))
	}
	m.Add(builderClasses, "toTable", a.finishBuilder(tableModel(writeTable)))
}

func newBuilder(mode accessMode) interp.Model {
	return func(c *call) value {
		made := &accessBuilder{mode: mode, data: lineageOf(c.Arg(0)), table: textOf(c.Arg(1))}
		return startBuilder(c, resultClass(c), made).Value()
	}
}

func resultClass(c *call) string {
	_, result := classfile.SplitMethod(c.Method.Descriptor, nil)
	return classfile.ClassOf(result)
}

func startBuilder(c *call, class string, b *accessBuilder) *interp.Object {
	o := modelkit.Instance(c, class, b)
	for slot := range firstOptionSlot {
		c.Reserve(o, slot, interp.Null)
	}
	return o
}

// eachBuilder runs body on each builder that the receiver may be. One that was lost from sight may hold anything.
func eachBuilder(c *call, body func(o *interp.Object, b *accessBuilder) value) value {
	return c.Each(c.Arg(0), func(o *interp.Object) value {
		if o != nil {
			if b, isBuilder := o.Native.(*accessBuilder); isBuilder {
				return body(o, b)
			}
		}
		class := c.Method.Class.Name
		b := &accessBuilder{mode: modeOf(class), data: lineage{isOpen: true}, table: unresolved}
		o = startBuilder(c, class, b)
		c.Store(o, formatSlot, interp.Unknown)
		storeOption(c, o, unresolved, unresolved)
		return body(o, b)
	})
}

func modeOf(builderClass string) accessMode {
	switch {
	case strings.HasSuffix(builderClass, "StreamReader"):
		return readStream
	case strings.HasSuffix(builderClass, "StreamWriter"):
		return writeStream
	case strings.HasSuffix(builderClass, "Reader"):
		return readBatch
	}
	return writeBatch
}

func changeBuilder(change func(c *call, o *interp.Object)) interp.Model {
	return func(c *call) value {
		return eachBuilder(c, func(o *interp.Object, _ *accessBuilder) value {
			change(c, o)
			return o.Value()
		})
	}
}

func setSlot(slot int) interp.Model {
	return changeBuilder(func(c *call, o *interp.Object) { c.Store(o, slot, c.Arg(1).NotNull()) })
}

func storeOption(c *call, o *interp.Object, key, text string) {
	b := o.Native.(*accessBuilder)
	at := slices.IndexFunc(b.keys, func(other string) bool { return strings.EqualFold(other, key) })
	if at < 0 {
		at, b.keys = len(b.keys), append(b.keys, key)
		c.Reserve(o, firstOptionSlot+at, interp.Null)
	}
	c.Store(o, firstOptionSlot+at, stringOf(c, text))
}

// setAll takes the entries of a map of Java's or Scala's.
func (o options) setAll(c *call, from value) {
	entries, exact := scalamodel.Entries(c, from)
	if entries == nil && !exact {
		entries, exact = jdkmodel.Entries(c, from)
	}
	for pair := range slices.Chunk(entries, 2) {
		o.set(textOf(pair[0]), textOf(pair[1]))
	}
	if !exact {
		o.set(unresolved, unresolved)
	}
}

// A lastStep is a method that uses what a builder has been told.
type lastStep func(s *session, c *call, built access, b *accessBuilder) lineage

// finishBuilder makes the model of a last step. It runs for each format that the job may have chosen.
func (a *application) finishBuilder(step lastStep) interp.Model {
	return func(c *call) value {
		s := a.sessionOf(c)
		return eachBuilder(c, func(o *interp.Object, b *accessBuilder) value {
			finish := func(format string) value { return collection(c, step(s, c, b.build(c, o, format), b)) }
			if function := c.Peek(o, batchFunctionSlot); !function.IsNull() {
				runOnBatches(c, function)
				return finish("foreachBatch")
			}
			formats := c.Peek(o, formatSlot)
			if formats.IsNull() {
				return finish("")
			}
			return c.Each(formats, func(format *interp.Object) value {
				if format == nil {
					return finish(unresolved)
				}
				return finish(textOf(format.Value()))
			})
		})
	}
}

func (b *accessBuilder) build(c *call, o *interp.Object, format string) access {
	built := access{mode: b.mode, format: format, data: b.data, options: options{}, hasSchema: !c.Peek(o, schemaSlot).IsNull()}
	saveMode := c.Peek(o, saveModeSlot)
	if constant, isConstant := interp.NativeOf[interp.EnumConstant](saveMode); isConstant {
		saveMode = constant.Name
	}
	if !saveMode.IsNull() {
		built.saveMode = strings.ToLower(textOf(saveMode))
	}
	for i, key := range b.keys {
		if held := c.Peek(o, firstOptionSlot+i); held.MayBeNull() && !held.IsNull() {
			built.options[key] = unresolved
		} else if !held.IsNull() {
			built.options[key] = textOf(held)
		}
	}
	return built
}

// runOnBatches calls the function of foreachBatch, which the query's thread runs in the driver.
func runOnBatches(c *call, function value) {
	c.Concurrently(interp.Likely, func() {
		for _, o := range function.Objects() {
			for _, as := range []string{"scala/Function2", sparkPackage + "api/java/function/VoidFunction2"} {
				scalamodel.CallAbstractMethods(c, o, as, interp.NonNull)
			}
		}
	})
}

// load serves the last steps that take paths: one, an array or a sequence. Some take a collection of lines instead.
func (s *session) load(c *call, built access, _ *accessBuilder) lineage {
	paths, isArray := c.Elements(c.Arg(1))
	if !isArray {
		paths, isArray = scalamodel.Elements(c, c.Arg(1))
	}
	if !isArray {
		paths = c.Args[1:]
	}
	if isCollection(classfile.ClassOf(c.ArgType(1))) {
		return lineageOf(c.Arg(1))
	}
	for _, path := range paths {
		built.paths = append(built.paths, textOf(path))
	}
	return s.open(c, built)
}

// tableModel serves the last steps that use a table. Those of writeTo have been given its name before.
func tableModel(action tableAction) lastStep {
	return func(s *session, c *call, built access, b *accessBuilder) lineage {
		name := b.table
		if c.ArgType(1) == "Ljava/lang/String;" {
			name = textOf(c.Arg(1))
		}
		if c.Method.Name == "saveAsTable" {
			built.format = s.formatOf(built)
		}
		return s.useTable(c, tableUse{name: splitName(name), action: action, access: built})
	}
}

// splitName cuts a table's name at the dots that are not between backticks.
func splitName(name string) (parts []string) {
	quoted := false
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool {
		quoted = quoted != (r == '`')
		return r == '.' && !quoted
	}) {
		parts = append(parts, strings.Trim(part, "` "))
	}
	return parts
}
