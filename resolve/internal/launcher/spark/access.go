package spark

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// An access is one read or write of a data source, as the job has set it up. Any of its texts may have
// an unresolved part.
type access struct {
	mode accessMode
	// format is empty for Spark's default.
	format  string
	options options
	paths   []string
	// saveMode is in lower case, and empty for the default, which fails if the data exists.
	saveMode string
	// hasSchema says that the job gives the schema, which the source then need not infer.
	hasSchema bool
	// data is what a write runs.
	data lineage
}

type accessMode uint8

const (
	readBatch accessMode = iota
	writeBatch
	readStream
	writeStream
)

func (a access) writes() bool { return a.mode == writeBatch || a.mode == writeStream }

// options are those of a data source. A key with an unresolved part may be any.
type options map[string]string

// set and get ignore letter case, as Spark does.
func (o options) set(key, value string) {
	maps.DeleteFunc(o, func(other, _ string) bool { return strings.EqualFold(other, key) })
	o[key] = value
}

func (o options) get(key string) string { return connector.Options(o).Get(key) }

// open does as load, save or start. It gives what an action on the result of a read would run.
func (s *session) open(c *call, a access) lineage {
	scan := s.enterSource(c, a)
	if a.writes() {
		s.act(c, a.data)
	}
	return s.scanning(c, scan)
}

// enterSource finds a data source, and has it do its part of an access.
func (s *session) enterSource(c *call, a access) (scan connector.Scan) {
	s.startAnalysis(c)
	a.format = s.formatOf(a)
	if path := a.options.get("path"); path != "" {
		a.paths = append(slices.Clip(a.paths), path)
	}
	if a.mode == writeStream {
		s.openPath(c, a.options.get("checkpointLocation"))
	}
	if strings.EqualFold(a.format, "jdbc") {
		return s.useJDBC(c, a)
	}
	class := s.findDataSource(c, a.format)
	switch {
	case class != nil && connector.IsFileSource(class):
		s.useFiles(c, a)
	case class == nil || !c.IsOpaque(class):
		// A connector may take a path for an address of its own, so only the usual stores count.
		for _, path := range a.paths {
			if texts.HasAnyPrefix(path, "s3", "gs:", "abfs", "wasb", "adl:", "hdfs:", "oss:") {
				s.openPath(c, path)
			}
		}
	}
	if class != nil && !c.IsOpaque(class) {
		s.loadOptionClasses(c, a)
		scan = s.enterConnector(c, class, a)
	}
	return scan
}

func (s *session) formatOf(a access) string {
	return cmp.Or(a.format, s.setting("spark.sql.sources.default"), "parquet")
}

func (s *session) enterConnector(c *call, class *link.Class, a access) (scan connector.Scan) {
	use := s.useOf(a.format, a)
	if len(a.paths) == 1 {
		use.Options["path"] = a.paths[0]
	} else if len(a.paths) > 1 {
		use.Options["paths"] = unresolved
	}
	v1 := cmp.Or(s.setting("spark.sql.sources.useV1SourceList"), "avro,csv,json,kafka,orc,parquet,text")
	source := connector.Source{PrefersV1: slices.Contains(texts.Items(v1, ",", strings.TrimSpace), dataSources.NameOf(c.VM(), class))}
	c.EnterPlugin(verbs[a.mode]+" the data source "+a.format, func() {
		source.Provider = construct(c, class)
		switch a.mode {
		case readBatch:
			scan = use.Read(c, source)
		case readStream:
			scan = use.ReadStream(c, source)
		case writeBatch:
			use.Write(c, source)
		case writeStream:
			c.Concurrently(1, func() { use.WriteStream(c, source) })
		}
	})
	return scan
}

// verbs start the step of a chain at which Spark enters a source or a table.
var verbs = map[accessMode]string{readBatch: "reads", writeBatch: "writes to", readStream: "reads a stream from", writeStream: "streams to"}

func (s *session) useOf(name string, a access) connector.Use {
	use := connector.Use{Spark: s, Name: name, Options: connector.Options{}, SaveMode: a.saveMode, HasSchema: a.hasSchema}
	maps.Copy(use.Options, a.options)
	return use
}
