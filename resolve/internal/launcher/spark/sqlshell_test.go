package spark_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/finding"
)

const (
	createTool   = "CREATE TEMPORARY FUNCTION f AS 'dep.Tool';"
	lacksClass   = "fail missing-class[driver]"
	lacksSource  = "fail missing-data-source[driver]"
	notChecked   = "incomplete unchecked-sql[]"
	notRun       = "fail misread-sql[]"
	refusedInSQL = "fail refused-statement[driver]"
)

// sqlCommands have a bar between their words. Real Spark judges the plain ones, in testdata/cases/spark-sql-*.
var sqlCommands = map[string]string{
	"-e|" + createTool:                                   lacksClass,
	"-e|ADD JAR dep.jar;" + createTool:                   "pass",
	"-e|ADD JAR absent.jar;" + createTool:                lacksClass + " absent-entry[]",
	"-e|ADD JAR ${env:HOME}/dep.jar;" + createTool:       "pass",
	"-e|ADD JAR ivy://org.example:front:1;" + createTool: "pass",
	"-e|ADD JAR ${unset};" + createTool:                  "incomplete missing-class[driver]",
	"-e|EXIT;" + createTool:                              "pass",

	"-e|CREATE FUNCTION db.f AS 'dep.Tool'; SELECT f(1), 'db.f(1)'":                "pass",
	"--database|db|-e|CREATE FUNCTION db.f AS 'dep.Tool'; SELECT F(1)":             lacksClass,
	"-e|CREATE FUNCTION f AS 'dep.Tool'; DROP FUNCTION f; SELECT f(1)":             "pass",
	"-e|CREATE FUNCTION f AS 'dep.Tool' USING JAR 'dep.jar'; SELECT default.f(1)":  refusedInSQL,
	"--jars|dep.jar|-e|SELECT reflect('dep.Tool', 'use')":                          "pass",
	"--jars|dep.jar|-e|SELECT reflect('dep.Tool', 'absent')":                       refusedInSQL,
	"-e|CREATE TABLE t STORED BY 'dep.Tool'":                                       refusedInSQL,
	"-e|CREATE TABLE t STORED AS INPUTFORMAT 'dep.Tool' OUTPUTFORMAT 'dep.Tool'":   lacksClass,
	"--hiveconf|hive.cli.errors.ignore=true|-e|" + createTool + "SELECT 1":         "pass missing-class[driver]",
	"--hiveconf|hive.cli.errors.ignore=true|-e|SELECT 1;" + createTool:             lacksClass,
	"-e|SET hivevar:name=dep.Tool; CREATE TEMPORARY FUNCTION f AS '${name}'":       lacksClass,
	"-e|CREATE TEMPORARY FUNCTION f AS '${unset}'":                                 notChecked,
	"-e|CREATE TABLE t USING ${unset}":                                             notChecked,
	"-e|SELECT * FROM ${unset}.db.t":                                               notChecked,
	"-e|${unset}":                                                                  notChecked,
	"-e|SELECT ${unset} FROM ${unset}.t_${unset} JOIN ${unset} WHERE x='${unset}'": "pass",

	"-e|CREATE TABLE ${unset}.t USING absent":              lacksSource,
	"-e|USE ${unset}; CREATE TABLE t USING absent":         lacksSource,
	"-e|SET spark.sql.catalog.lake=dep.Tool; USE ${unset}": notChecked,

	"-f|windows.sql":        lacksClass,
	"-f|absent.sql":         notRun,
	"-f|wide.sql":           notRun,
	"-e|source absent.sql":  "pass misread-sql[]",
	"-e|source windows.sql": "pass missing-class[driver]",
	"-f|loop.sql":           notChecked,
	"-f|huge.sql":           notChecked,
	"-f|other":              notChecked,
	"-e|SELECT 'a":          notChecked,
	"-S":                    notChecked,
	"-e|a|-f|b":             refused,
}

func checkSQL(t *testing.T, dir, words string) *finding.Report {
	t.Helper()
	options := submit(dir, "")
	options.Command = strings.Split("spark-sql|"+words, "|")
	return check(t, options)
}

func sqlWorkspace(t *testing.T) string {
	t.Helper()
	dir := workspace(t)
	write(t, dir, "windows.sql", "-- It's a comment;\r\nSELECT 1;\r\n\r\ncreate temporary function f\r\n  as 'dep.Tool';\r\n")
	write(t, dir, "wide.sql", "\xFF\xFEa\x00;\x00")
	write(t, dir, "loop.sql", "source loop.sql; source loop.sql;")
	write(t, dir, "huge.sql", "")
	if err := os.Truncate(filepath.Join(dir, "huge.sql"), 17<<20); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestSQLShell(t *testing.T) {
	dir := sqlWorkspace(t)
	for words, want := range sqlCommands {
		if got := outcome(checkSQL(t, dir, words)); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestSQLFindingNamesTheLine(t *testing.T) {
	at := checkSQL(t, sqlWorkspace(t), "-f|windows.sql").Findings[0].Chain[0]
	if at.File != "windows.sql" || at.Line != 4 {
		t.Errorf("the finding is at %+v", at)
	}
}

func TestStartupFileCountsUnlessOneIsNamed(t *testing.T) {
	dir := workspace(t)
	write(t, dir, ".hiverc", "ADD JAR dep.jar;")
	write(t, dir, "empty.sql", "")
	for words, want := range map[string]string{"-e|" + createTool: "pass", "-i|empty.sql|-e|" + createTool: lacksClass} {
		if got := outcome(checkSQL(t, dir, words)); got != want {
			t.Errorf("%s: got %q, want %q", words, got, want)
		}
	}
}

func TestJarThatIsAddedTooLate(t *testing.T) {
	found := checkSQL(t, workspace(t), "-e|"+createTool+"\nADD JAR dep.jar").Findings[0]
	if want := "dep.jar has the class, but is added by the SQL at -e:2, which comes too late"; !strings.Contains(found.Cause, want) {
		t.Errorf("the cause is %q", found.Cause)
	}
}
