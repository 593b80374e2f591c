package connector

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

const (
	datasources = sql + "execution/datasources/"
	fileFormat  = datasources + "FileFormat"
	fileSource  = datasources + "v2/FileDataSourceV2"
)

// IsFileSource reports whether Spark itself lists, opens and commits the files of a source's class.
func IsFileSource(class *link.Class) bool {
	return class.Extends(fileFormat) || class.Extends(fileSource)
}

// fileFormatOf gives the source itself, unless it is a file source of the newer API. Such a one names a format to fall back on.
func (u Use) fileFormatOf(c *call, s Source) value {
	format := s.Provider
	if class, named := interp.NativeOf[*link.Class](u.Call(c, s.Provider, fileSource, "fallbackFileFormat")); named {
		c.EnterPlugin("", func() { format = jdkmodel.Instantiate(c, class) })
	}
	return format
}

func (u Use) readFiles(c *call, format value) Scan {
	if !u.HasSchema {
		u.Call(c, format, fileFormat, "inferSchema", interp.NonNull, u.argument(c, "Lscala/collection/immutable/Map;"), interp.NonNull.FileInput())
	}
	return func(c *call) {
		reader := u.Call(c, format, fileFormat, "buildReaderWithPartitionValues")
		if len(reader.Objects()) == 0 { // it is Spark's own, which calls this one
			reader = u.Call(c, format, fileFormat, "buildReader")
		}
		u.inExecutors(c, "reads "+u.Name+" files", reader, func(u Use, executor *call, reader value) {
			drain(executor, u.Call(executor, reader, "scala/Function1", "apply"))
		})
	}
}

func (u Use) writeFiles(c *call, format value) {
	const factoryType, writerType = datasources + "OutputWriterFactory", datasources + "OutputWriter"
	u.Call(c, format, fileFormat, "supportDataType")
	factory := u.Call(c, format, fileFormat, "prepareWrite")
	u.inExecutors(c, "writes "+u.Name+" files", factory, func(u Use, executor *call, factory value) {
		u.Call(executor, factory, factoryType, "getFileExtension")
		writer := u.Call(executor, factory, factoryType, "newInstance")
		executor.OnSomeRecord(func() { u.Call(executor, writer, writerType, "write") })
		u.Call(executor, writer, writerType, "close")
	})
}
