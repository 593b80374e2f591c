package builtfor_test

import (
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/internal/builtfor"
)

func TestCoordinates(t *testing.T) {
	for text, want := range map[string]builtfor.Versions{
		"io.delta:delta-spark_2.12:3.2.0":                             {Scala: "2.12"},
		"io.delta:delta-spark_4.1_2.13:4.1.0":                         {Spark: "4.1", Scala: "2.13"},
		"org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.6.1":     {Spark: "3.5", Scala: "2.12"},
		"org.apache.iceberg:iceberg-spark3-runtime:0.12.1":            {Spark: "3"},
		"org.apache.hudi:hudi-spark3.4-bundle_2.12:0.14.0":            {Spark: "3.4", Scala: "2.12"},
		"org.apache.spark:spark-sql-kafka-0-10_2.13:4.0.0-preview1":   {Spark: "4.0", Scala: "2.13"},
		"org.apache.bahir:spark-streaming-kafka-0-8_2.11:2.4.0":       {Scala: "2.11"},
		"org.apache.hadoop:hadoop-aws:3.3.4":                          {Hadoop: "3.3.4"},
		"org.apache.hadoop.thirdparty:hadoop-shaded-guava:1.1.1":      {},
		"com.google.cloud.bigdataoss:gcs-connector:hadoop3-2.2.22":    {Hadoop: "3"},
		"com.google.cloud.spark:spark-3.5-bigquery:0.41.0":            {Spark: "3.5"},
		"graphframes:graphframes:0.8.3-spark3.5-s_2.12":               {Spark: "3.5", Scala: "2.12"},
		"net.snowflake:spark-snowflake_2.12:2.12.0-spark_3.4":         {Spark: "3.4", Scala: "2.12"},
		"com.azure.cosmos.spark:azure-cosmos-spark_3-4_2-12:4.30.0":   {Spark: "3.4", Scala: "2.12"},
		"org.elasticsearch:elasticsearch-spark-30_2.12:8.11.0":        {Scala: "2.12"},
		"org.mongodb.spark:mongo-spark-connector_2.12:3.0.1":          {Scala: "2.12"},
		"org.neo4j:neo4j-connector-apache-spark_2.12:5.3_for_spark_3": {Spark: "3", Scala: "2.12"},
		"com.fasterxml.jackson.core:jackson-core:2.12.3":              {},
		"org.typelevel:cats-core_3:2.12.0":                            {},
	} {
		parts := strings.Split(text, ":")
		if got := builtfor.Coordinates(jarscan.Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]}); got != want {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestDiffers(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"3.4", "3.5.5"}: true, {"3.5", "3.5.5"}: false, {"3", "3.5.5"}: false, {"3.1", "3.10.0"}: true,
		{"3.3.4", "3.3.6"}: true, {"3.3.6", "3.3.6-amzn-1"}: false, {"", "3.5.5"}: false, {"2.12", ""}: false,
	} {
		if builtfor.Differs(pair[0], pair[1]) != want {
			t.Errorf("%q: want %v", pair, want)
		}
	}
}
