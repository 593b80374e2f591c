package spark_test

import "testing"

// scripts follow the start of a session. Real Spark judges the plain ones, in testdata/cases/spark-python*.
var scripts = map[string]string{
	`frame.write.format("absent").saveAsTable(input())`:        lacksSource,
	`frame.write.format("absent").saveAsTable(input() + ".t")`: lacksSource,
	`spark.table(input() + ".t")`:                              "pass",
	`spark.table(input() + ".db.t")`:                           "incomplete unchecked-script[driver]",
	`frame.selectExpr("reflect('dep.Tool', 'use')")`:           lacksClass,

	`spark.dataSource.register(Absent); spark.read.format("absent").load()`:       "pass",
	`spark.dataSource.register(Absent); spark.sql("CREATE TABLE t USING absent")`: "pass",
	`spark.dataSource.register(Absent); spark.read.format("other").load()`:        lacksSource,
	`spark.dataSource.register(Imported); spark.read.format("absent").load()`:     "pass missing-data-source[driver]",
}

func TestScripts(t *testing.T) {
	const start = `from pyspark.sql import SparkSession
from pyspark.sql.datasource import DataSource
from installed import Imported
class Absent(DataSource): pass
spark = SparkSession.builder.getOrCreate()
frame = spark.range(1)
`
	dir := workspace(t)
	for script, want := range scripts {
		write(t, dir, "job.py", start+script)
		if got := outcome(check(t, submit(dir, "job.py"))); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
