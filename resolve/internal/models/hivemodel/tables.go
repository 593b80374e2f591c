package hivemodel

import "jarscan/resolve/internal/models/plugincall"

const (
	serDePackage     = "org/apache/hadoop/hive/serde2/"
	inputFormatClass = "org/apache/hadoop/mapred/InputFormat"
)

// StartSerDe asks a new SerDe for its table's columns.
func StartSerDe(c *call, use plugincall.Caller, serDe value) {
	supertype := serDePackage + "AbstractSerDe"
	if o := serDe.Object(); o == nil || !o.Class.Extends(supertype) {
		supertype = serDePackage + "Deserializer"
	}
	use.Call(c, serDe, supertype, "initialize")
	use.Call(c, serDe, serDePackage+"Deserializer", "getObjectInspector")
}

// Split does what comes before the tasks that read a table. Here and below, null stands for one of Hive's own classes.
func Split(c *call, use plugincall.Caller, inputFormat value) {
	use.Call(c, inputFormat, inputFormatClass, "getSplits")
}

// Read does as a task that reads rows.
func Read(c *call, use plugincall.Caller, inputFormat, serDe value) {
	reader := use.Call(c, inputFormat, inputFormatClass, "getRecordReader")
	c.OnSomeRecord(func() {
		if reader.Object() != nil {
			use.Call(c, reader, "org/apache/hadoop/mapred/RecordReader", "next")
		}
		use.CallEach(c, serDe, serDePackage+"Deserializer.deserialize", serDePackage+"AbstractEncodingAwareSerDe.doDeserialize")
	})
}

// Write does as a task that writes rows.
func Write(c *call, use plugincall.Caller, outputFormat, serDe value) {
	use.Call(c, outputFormat, "org/apache/hadoop/hive/ql/io/HiveOutputFormat", "getHiveRecordWriter")
	c.OnSomeRecord(func() {
		use.CallEach(c, serDe, serDePackage+"Serializer.serialize", serDePackage+"AbstractEncodingAwareSerDe.doSerialize")
	})
}
