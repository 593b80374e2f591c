package hive

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/sqltext"
)

// otherEngines do not come with Hive. A class stands for each.
var otherEngines = map[string]struct{ name, class, fix string }{
	"tez":   {"Tez", "org.apache.tez.dag.api.TezConfiguration", "put Tez's jars on HADOOP_CLASSPATH"},
	"spark": {"Spark", "org.apache.spark.SparkConf", "link scala-library, spark-core and spark-network-common into Hive's lib"},
}

// useJobSettings loads the classes that the settings pick for the job of a query which reads rows.
func (s *session) useJobSettings(statement sqltext.Statement, writes bool) {
	if s.onServer {
		return
	}
	var needsJob string
	if !writes {
		needsJob = "the query at " + s.Place() + " needs a job"
	}
	switch picked := s.Settings.Trimmed(engineKey); picked {
	case "", "mr":
		if s.HasTool() {
			s.UseSetting("hive.input.format", needsJob)
		}
		s.UseShuffleCodec()
	default:
		s.needEngine(picked, needsJob)
	}
	if writes && s.Settings.Bool("hive.exec.compress.output", false) && !slices.ContainsFunc(statement.Tables, hasOwnCodecs) {
		var usesCodec string
		if !slices.ContainsFunc(statement.Tables, writesText) {
			usesCodec = "the statement at " + s.Place() + " writes text or sequence files"
		}
		s.UseSetting("mapreduce.output.fileoutputformat.compress.codec", usesCodec)
	}
}

func (s *session) needEngine(name, clause string) {
	other, known := otherEngines[name]
	// The script bin/hive adds the jars of a Spark that it finds.
	mayFindSpark := name == "spark" && (s.Getenv == nil || s.Getenv("SPARK_HOME") != "")
	if known && !mayFindSpark && s.Unseen == nil && !s.Cluster.Platform.BuiltIn {
		s.IfLacking(other.name, clause, func() { s.NeedLibrary(other.class, other.fix+", or set "+engineKey+" to mr") })
	}
}

func hasOwnCodecs(t sqltext.Table) bool {
	return strings.EqualFold(t.StoredAs, "ORC") || strings.EqualFold(t.StoredAs, "PARQUET")
}

func writesText(t sqltext.Table) bool {
	isFolder := t.Use == sqltext.Write && len(t.Name) == 0
	return isFolder && t.StoredAs+t.OutputFormat == "" || strings.EqualFold(t.StoredAs, "TEXTFILE")
}
