package spark

import (
	"cmp"
	"strings"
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

// options are those of a data source, by their keys in lower case. A key with an unresolved part may be any.
type options map[string]string

func (o options) set(key, value string) { o[strings.ToLower(key)] = value }

// open does as load, save or start. It gives what an action on the result of a read would run.
func (s *session) open(c *call, a access) lineage {
	findDataSources(c, c.String(cmp.Or(a.format, "parquet")))
	for _, path := range a.paths {
		s.openPath(c, path)
	}
	s.act(c, a.data)
	return lineage{}
}
