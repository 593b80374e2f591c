package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// An addition is something that managed services and vendors add to Apache's Spark.
type addition struct {
	by string
	// names are those of its file systems, data sources and kinds of JDBC URL, and packages those of its classes.
	names, packages string
}

var additions = []addition{
	{"EMR", "s3 s3a s3n", "org.apache.hadoop.fs.s3 com.amazon. com.amazonaws. software.amazon. org.apache.spark.internal.io.cloud. " +
		"com.hadoop.compression. com.hadoop.mapreduce. com.hadoop.mapred."},
	{"EMR", "iceberg hudi redshift", "org.apache.iceberg. org.apache.hudi. org.apache.spark.sql.hudi. io.github.spark_redshift_community."},
	{"Dataproc", "gs bigquery", "com.google.cloud.hadoop. com.google.cloud.spark."},
	{"Synapse", "abfs abfss wasb wasbs adl sqlserver", "org.apache.hadoop.fs.azure org.apache.hadoop.fs.adl. com.microsoft. mssparkutils."},
	{"Databricks", "dbfs delta deltasharing cloudfiles snowflake kinesis", "com.databricks. io.delta. org.apache.spark.sql.delta. net.snowflake."},
	{"Databricks", "avro kafka", "org.apache.spark.sql.avro. org.apache.spark.sql.kafka010. org.apache.spark.sql.protobuf."},
	{"Glue", "postgresql mysql mariadb oracle", "org.postgresql. com.mysql. org.mariadb. oracle.jdbc."},
	{"Cloudera", "ofs o3fs", "org.apache.hadoop.fs.ozone. com.cloudera. com.hortonworks."},
	{"Alibaba's EMR", "oss", "org.apache.hadoop.fs.aliyun. com.aliyun."},
	{"OCI Data Flow", "oci", "com.oracle.bmc."},
	{"MapR", "maprfs", "com.mapr."},
}

// serviceThatHas names a managed service whose own jars could supply what a draft misses, or is empty.
func serviceThatHas(d *engine.Draft) string {
	isName := slices.Contains([]link.Kind{failurekind.MissingFileSystem, failurekind.MissingDataSource, failurekind.MissingDriver}, link.Kind(d.Rule))
	if !isName && d.Rule != string(link.MissingClass) {
		return ""
	}
	for _, added := range additions {
		if isName && slices.Contains(strings.Fields(added.names), strings.ToLower(strings.TrimPrefix(d.Subject, "jdbc:"))) ||
			texts.HasAnyPrefix(d.Subject+".", strings.Fields(added.packages)...) {
			return added.by
		}
	}
	return ""
}
