package hive

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/sqltext"
)

// tezClass stands for Tez, which does not come with Hive.
const tezClass = "org.apache.tez.dag.api.TezConfiguration"

// useJobSettings loads the classes that the settings pick for the job of a query which reads rows.
func (s *session) useJobSettings(statement sqltext.Statement, writes bool) {
	if s.onServer {
		return
	}
	var needsJob string
	if !writes {
		needsJob = "the query at " + s.Place() + " needs a job"
	}
	switch s.Settings.Trimmed(engineKey) {
	case "", "mr":
		if s.HasTool() {
			s.UseSetting("hive.input.format", needsJob)
		}
		s.UseShuffleCodec()
	case "tez":
		if s.Unseen == nil && !s.Cluster.Platform.BuiltIn {
			s.IfLacking("Tez", needsJob, func() { s.NeedLibrary(tezClass, "put Tez's jars on HADOOP_CLASSPATH, or set "+engineKey+" to mr") })
		}
	}
	if writes && s.Settings.Bool("hive.exec.compress.output", false) && !slices.ContainsFunc(statement.Tables, hasOwnCodecs) {
		var usesCodec string
		if !slices.ContainsFunc(statement.Tables, writesText) {
			usesCodec = "the statement at " + s.Place() + " writes text or sequence files"
		}
		s.UseSetting("mapreduce.output.fileoutputformat.compress.codec", usesCodec)
	}
}

func hasOwnCodecs(t sqltext.Table) bool {
	return strings.EqualFold(t.StoredAs, "ORC") || strings.EqualFold(t.StoredAs, "PARQUET")
}

func writesText(t sqltext.Table) bool {
	isFolder := t.Use == sqltext.Write && len(t.Name) == 0
	return isFolder && t.StoredAs+t.OutputFormat == "" || strings.EqualFold(t.StoredAs, "TEXTFILE")
}
