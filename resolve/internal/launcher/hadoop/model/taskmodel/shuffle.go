package taskmodel

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

const (
	serializerPackage   = "org.apache.hadoop.io.serializer."
	usualSerializations = serializerPackage + "WritableSerialization"
)

// The two halves of a record.
const (
	keyHalf = iota
	valueHalf
)

var (
	halfNames     = [2]string{"key", "value"}
	defaultTypes  = [2]string{names.LongWritable, names.TextWritable}
	outputKeys    = [2]string{job.OutputKey, job.OutputValue}
	mapOutputKeys = [2]string{job.MapOutputKey, job.MapOutputValue}
)

// accepted has the type that each of Hadoop's own serializations takes.
var accepted = map[job.Text]string{
	usualSerializations:                                  names.Writable,
	serializerPackage + "JavaSerialization":              "java/io/Serializable",
	serializerPackage + "avro.AvroSpecificSerialization": "org/apache/avro/specific/SpecificRecord",
	serializerPackage + "avro.AvroReflectSerialization":  names.Hadoop + "io/serializer/avro/AvroReflectSerializable",
}

// mapOutput is the setting that gives the class of one half of what map tasks write.
func (t *task) mapOutput(half int) job.Setting {
	if setting, found := t.job.Lookup(mapOutputKeys[half]); found {
		return setting
	}
	return t.lookupOr(outputKeys[half], defaultTypes[half])
}

// shuffle lists what moves records from map to reduce tasks. method is called on each Writable.
func (t *task) shuffle(method string) []part {
	least, _ := t.job.Reducers()
	var parts []part
	for half, name := range halfNames {
		setting := t.mapOutput(half)
		for _, class := range setting.Values() {
			if !class.Known() {
				t.unknownClass(setting)
				continue
			}
			parts = append(parts, part{"map output " + name + " class", setting.Origin, maybeIf(setting.Unsure || least == 0, func(c *call, configuration value) {
				if loaded, found := interp.NativeOf[*link.Class](confmodel.ClassByName(c, configuration, strings.TrimSpace(string(class)))); found {
					t.transfer(c, loaded, half, method, configuration)
				}
			})})
		}
	}
	parts = append(parts, t.callKey("sort comparator", job.SortComparator, comparatorClass, "compare")...)
	if t.job.IsOn(job.CompressMap) {
		parts = append(parts, t.callKey("map output codec", job.MapCodec, codecClass, "createOutputStream createInputStream")...)
	}
	return parts
}

// transfer serialises or reads back one half of a record. Map tasks fail first on a class that
// cannot be sorted or serialised.
func (t *task) transfer(c *call, class *link.Class, half int, method string, configuration value) {
	inMap := method == "write"
	sorts := half == keyHalf && !t.job.Has(job.SortComparator) && !t.job.Partial
	switch {
	case !inMap:
	case sorts && !class.Extends(names.Hadoop+"io/WritableComparable"):
		failures.Raise(c, link.Failure{
			Kind: failures.UnsortableKey, Throws: names.CastException, Subject: class.String(),
			Detail: class.String() + " is the map output key, which Hadoop sorts, but it is not a WritableComparable and the job has no sort comparator",
		}, failures.Advise("make the key a WritableComparable, or set a sort comparator"))
		return
	case !t.maySerialize(c, class, configuration):
		for _, name := range t.job.Get(job.Serializations).Split(",") {
			if _, isHadoops := accepted[name]; !isHadoops { // it is absent, and was meant to take the class
				confmodel.ClassByName(c, configuration, string(name))
				return
			}
		}
		failures.Raise(c, link.Failure{
			Kind: failures.UnserializableType, Throws: names.IOException, Subject: class.String(), Scope: failures.Place{Key: mapOutputKeys[half]},
			Detail: fmt.Sprintf("%s is the map output %s, but it is not a Writable, and nothing in %s takes it", class, halfNames[half], job.Serializations),
		}, failures.Advise("use a Writable in its place, or add a serialization for it to "+job.Serializations))
		return
	}
	if !class.Extends(names.Writable) || !t.job.Get(job.Serializations).Known() {
		return
	}
	record := c.SomeObject(class).Value()
	if !inMap {
		record = confmodel.NewInstance(c, c.Mirror(class), configuration)
	}
	if sorts {
		method += " compareTo"
	}
	at := &stage{conf: configuration.Object()}
	t.callMethods(c, record, class, method, at)
	if comparator := c.Peek(comparatorOf(c, class), 0).Object(); sorts && comparator != nil {
		t.callMethods(c, comparator.Value(), comparator.Class, "compare", at)
	}
}

// registered is the key of the global that holds what WritableComparator.define gave a key class.
type registered struct{ key *link.Class }

func comparatorOf(c *call, key *link.Class) *object { return c.Global(registered{key}, names.Object) }

func defineComparator(c *call) {
	if key, known := interp.NativeOf[*link.Class](c.Arg(0)); known {
		c.Reserve(comparatorOf(c, key), 0, c.Arg(1))
	}
}

func (t *task) maySerialize(c *call, class *link.Class, configuration value) bool {
	list, sure := t.job.Sure(usualSerializations, job.Serializations)
	return !sure || t.job.Has("avro.reflect.pkgs") || slices.ContainsFunc(job.Text(list).Split(","), func(name job.Text) bool {
		if base, known := accepted[name]; known {
			return class.Extends(base)
		}
		return !t.configs.Complete || !isAbsent(c, configuration, name)
	})
}

// serializations makes each of io.serializations that is none of Hadoop's. One that is absent is only logged.
func (t *task) serializations() []part {
	setting, _ := t.job.Lookup(job.Serializations)
	var parts []part
	for _, name := range setting.Value.Split(",") {
		if _, isHadoops := accepted[name]; name.Known() && !isHadoops {
			parts = append(parts, part{"serialization", setting.Origin, maybeIf(setting.Unsure, func(c *call, configuration value) {
				if !isAbsent(c, configuration, name) {
					confmodel.NewInstance(c, confmodel.ClassByName(c, configuration, string(name)), configuration)
				}
			})})
		}
	}
	return parts
}

func isAbsent(c *call, configuration value, class job.Text) bool {
	loader, known := interp.NativeOf[*link.Loader](confmodel.Loader(c, configuration))
	if !known || !class.Known() {
		return false
	}
	_, failure := jdkmodel.Load(c, loader, string(class))
	return failure != nil && failure.Throws == link.ClassNotFoundException && !failure.Unread
}

// A source is the classes of the records that a mapper or reducer is handed; empty where unknown.
type source struct {
	types [2]string
	// from completes "the key comes from ...".
	from     string
	shuffled bool
	// hasOwnReader says that the one input format is none of Hadoop's.
	hasOwnReader bool
}

// formatTypes has what Hadoop's formats read, by simple name, where that does not depend on the data.
var formatTypes = map[string][2]string{
	"TextInputFormat": {names.LongWritable, names.TextWritable}, "NLineInputFormat": {names.LongWritable, names.TextWritable},
	"CombineTextInputFormat": {names.LongWritable, names.TextWritable}, "KeyValueTextInputFormat": {names.TextWritable, names.TextWritable},
	"SequenceFileAsTextInputFormat": {names.TextWritable, names.TextWritable},
}

func (t *task) read(format job.Setting) source {
	name := strings.TrimSpace(string(format.Value))
	if format.Unsure || !strings.HasPrefix(name, "org.apache.hadoop.mapre") {
		return source{hasOwnReader: !format.Unsure && !t.job.Has(job.InputFormats)}
	}
	return source{types: formatTypes[names.Simple(name)], from: "the input format " + names.Simple(name)}
}

// shuffled is what reducers and combiners are handed.
func (t *task) shuffled() source {
	s := source{from: "the job's map output classes", shuffled: true}
	for half := range s.types {
		if name, sure := t.job.Sure(defaultTypes[half], mapOutputKeys[half], outputKeys[half]); sure {
			s.types[half] = name
		}
	}
	return s
}
