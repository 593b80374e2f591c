package spark_test

import (
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// Code that only some releases can run.
const (
	onSpark2     = "zero, anewarray org/apache/spark/AccumulatorParam, pop"
	untilSpark34 = "null, invokestatic org/apache/spark/sql/catalyst/encoders/RowEncoder.apply " +
		"(Lorg/apache/spark/sql/types/StructType;)Lorg/apache/spark/sql/catalyst/encoders/ExpressionEncoder;, pop"
	fromSpark4 = "zero, anewarray org/apache/spark/sql/classic/SparkSession, pop"
	onNoSpark  = "invokestatic org/apache/spark/SparkContext.vendorsOwn ()V"
	onScala212 = "zero, anewarray scala/Serializable, pop"
	onScala213 = "zero, anewarray scala/collection/immutable/ArraySeq, pop"
	onJava8    = "zero, anewarray sun/misc/BASE64Encoder, pop"
	onOldGuava = "null, invokestatic com/google/common/io/Closeables.closeQuietly (Ljava/io/Closeable;)V"

	anywhere   = "zero, anewarray org/apache/spark/SparkContext, pop"
	useLibrary = "invokestatic lib/Library.use ()V"
)

func jobReading(format, path string) string {
	const session = "org/apache/spark/sql/SparkSession"
	return "invokestatic " + session + ".active ()L" + session + ";, invokevirtual " + session + ".read ()L" + reader + ";, " +
		"string " + format + ", invokevirtual " + reader + ".format (Ljava/lang/String;)L" + reader + ";, " +
		"string " + path + ", invokevirtual " + reader + ".load (Ljava/lang/String;)Lorg/apache/spark/sql/Dataset;, pop"
}

// builtJar has one class, and unless module is empty a POM that depends on that part of Spark, given as ARTIFACT:VERSION.
func builtJar(name, class, module string) string {
	files := map[string]string{}
	for name, data := range linktest.Assemble(class) {
		files[name+".class"] = string(data)
	}
	if artifact, version, hasPOM := strings.Cut(module, ":"); hasPOM {
		folder := "META-INF/maven/org.example/" + name
		files[folder+"/pom.properties"] = "groupId=org.example\nartifactId=" + name + "\nversion=1"
		files[folder+"/pom.xml"] = "<project><dependencies><dependency><groupId>org.apache.spark</groupId><artifactId>" + artifact +
			"</artifactId><version>" + version + "</version><scope>provided</scope></dependency></dependencies></project>"
	}
	return zipOf(files)
}

type sparkless struct {
	// code is that of the job's main method, and libraryCode that of its one library. The others are their POMs' Spark.
	code, builtFor, libraryCode, libraryFor string
	options                                 string
	java                                    int
}

func (s sparkless) request(t *testing.T) request.Options {
	dir := t.TempDir()
	write(t, dir, "app.jar", builtJar("app", "public class app/Main\npublic static main ([Ljava/lang/String;)V: "+s.code, s.builtFor))
	if s.libraryCode != "" {
		write(t, dir, "spark-lake.jar", builtJar("spark-lake", "public class lib/Library\npublic static use ()V: "+s.libraryCode, s.libraryFor))
		s.options += " --jars spark-lake.jar"
	}
	options := submit(dir, s.options+" app.jar")
	options.Environ, options.Java = []string{"HOME=" + dir}, s.java
	return options
}

func TestEachProfileKnowsItsSparkAndItsSources(t *testing.T) {
	for _, profile := range spark.Profiles() {
		for format, want := range map[string]string{"csv": "pass", "absent": "fail missing-data-source[driver]"} {
			options := sparkless{code: jobReading(format, "hdfs://nn/in")}.request(t)
			options.Platform = profile.Name()
			result := check(t, options)
			if got := outcome(result); got != want || !strings.HasPrefix(result.Against, "Spark "+profile.Version+" (built in) on Java ") {
				t.Errorf("%s with %s: got %q against %s", format, profile.Name(), got, result.Against)
			}
		}
	}
}

func TestSearchTakesClassesFromAProfile(t *testing.T) {
	platform, err := preflight.OpenPlatform(request.Options{Platform: "Spark-4.1", Environ: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	defer platform.Close()
	if _, err := platform.Class("org/apache/spark/sql/classic/SparkSession"); err != nil || platform.String() != "Spark 4.1.2 (built in)" {
		t.Errorf("%s: %v", platform, err)
	}
}

func TestJobJarIsCheckedWithNoSparkAtHand(t *testing.T) {
	options := sparkless{code: fromSpark4 + ", " + useLibrary}.request(t)
	options.Command, options.Target = nil, "app.jar"
	if result := check(t, options); outcome(result) != "fail missing-class[driver]" || result.Findings[0].Subject != "lib.Library" {
		t.Errorf("got %+v against %s", result.Findings, result.Against)
	}
}

func TestUnknownProfileListsTheNames(t *testing.T) {
	options := sparkless{code: anywhere}.request(t)
	options.Platform = "spark-1.6"
	if _, err := preflight.Check(options, preflight.Policy{}); err == nil || !strings.Contains(err.Error(), "spark-3.5") {
		t.Errorf("got %v", err)
	}
}

func TestGuess(t *testing.T) {
	const guess = " (built in; a guess"
	for job, want := range map[sparkless]string{
		{code: anywhere}:                                    "3.5.5" + guess + ") on Java 17 (assumed)",
		{code: anywhere, java: 25}:                          "4.1.2" + guess + ")",
		{code: anywhere, builtFor: "spark-sql_2.12:3.3.0"}:  "3.3.2" + guess + ", as the job was built for Spark 3.3) on Java 8 (assumed)",
		{code: anywhere, builtFor: "spark-sql_2.12:3.1.2"}:  "3.3.2" + guess + ", as the job was built for Spark 3.1 and Scala 2.12)",
		{code: anywhere, builtFor: "spark-sql_2.13:3.5.1"}:  "4.0.1",
		{code: anywhere, builtFor: "spark-core_2.11:2.2.0"}: "2.4.6",
		{code: anywhere, builtFor: "spark-sql_2.13:4.3.0"}:  "4.1.2",
		{code: onSpark2}:                                    "2.4.6" + guess + ", as the job's code fits it best)",
		{code: untilSpark34}:                                "3.4.1",
		{code: fromSpark4}:                                  "4.0.1",
		{code: onScala213}:                                  "4.0.1",
		{code: useLibrary, libraryCode: untilSpark34, libraryFor: "spark-sql_2.12:3.4.0"}:       "3.4.1" + guess + ", as spark-lake 1 was built for Spark 3.4)",
		{code: anywhere, options: "--packages org.example:lake-spark-runtime-4.1_2.13:1.0"}:     "4.1.2",
		{code: anywhere, options: "--conf spark.jars.packages=org.example:lake-spark_2.11:1.0"}: "2.4.6",
		{code: anywhere, options: "--deploy-mode cluster"}:                                      "3.5.5" + guess + ") on Java 17 (assumed), taking YARN",
	} {
		if result := check(t, job.request(t)); !strings.HasPrefix(result.Against, "Spark "+want) || result.Verdict == "fail" {
			t.Errorf("%+v: got %s against %s, want Spark %s", job, outcome(result), result.Against, want)
		}
	}
}

func TestGuessGivesNoErrorThatAnotherSparkWouldCure(t *testing.T) {
	const (
		spark35, spark34 = "spark-sql_2.12:3.5.1", "spark-sql_2.12:3.4.0"
		class, method    = " missing-class[driver]", " missing-method[driver]"
	)
	for job, want := range map[sparkless][2]string{ // with a guess, and with spark-3.5 named
		// What a vendor adds.
		{code: jobReading("csv", "s3://bucket/in")}:                               {"pass missing-file-system[driver]", "fail missing-file-system[driver]"},
		{code: jobReading("csv", "s3a://bucket/in")}:                              {"pass" + class, "fail" + class},
		{code: jobReading("delta", "in")}:                                         {"pass missing-data-source[driver]", "fail missing-data-source[driver]"},
		{code: "zero, anewarray com/amazonaws/services/s3/AmazonS3"}:              {"pass" + class, "fail" + class},
		{code: "zero, anewarray com/jcraft/jsch/JSch"}:                            {"pass" + class, "fail" + class},
		{code: "zero, anewarray com/jcraft/jsch/JSch", options: "--master local"}: {"fail" + class, "fail" + class},
		{code: anywhere, options: "--deploy-mode cluster"}:                        {"pass", refused},
		{code: jobReading("csv", "s3://bucket/in") + ", " + useLibrary}:           {"fail" + class + " missing-file-system[driver]", "fail missing-file-system[driver]" + class},
		{code: jobReading("absent", "in")}:                                        {"fail missing-data-source[driver]", "fail missing-data-source[driver]"},
		{code: "zero, anewarray org/apache/spark/streaming/flume/Event"}:          {"fail" + class, "fail" + class},

		// What another built-in Spark, or another Java, cures.
		{code: useLibrary, libraryCode: untilSpark34}:                        {"pass" + method, "fail" + method},
		{code: anywhere, options: "--master yarn-client"}:                    {"pass refused-submission[driver]", refused},
		{code: anywhere, options: "--master yarn-client", builtFor: spark35}: {refused, refused},
		{code: onJava8, builtFor: spark35}:                                   {"pass" + class, "fail" + class},
		{code: onJava8, builtFor: spark35, java: 17}:                         {"fail" + class, "fail" + class},

		// What a Spark that is not built in may cure.
		{code: onNoSpark, builtFor: spark35}:                                                              {"incomplete" + method, "fail" + method},
		{code: useLibrary, libraryCode: onNoSpark}:                                                        {"incomplete" + method, "fail" + method},
		{code: useLibrary, builtFor: spark35, libraryCode: onNoSpark, libraryFor: "spark-sql_2.12:3.5.7"}: {"incomplete" + method, "fail" + method},
		{code: onOldGuava, builtFor: "spark-sql_2.13:${spark}"}:                                           {"incomplete" + method, "pass"},

		// A library that cannot run on any Spark that the job is for.
		{code: useLibrary, builtFor: spark35, libraryCode: untilSpark34, libraryFor: spark34}:               {"fail" + method, "fail" + method},
		{code: onScala212 + ", " + useLibrary, libraryCode: onScala213, libraryFor: "spark-sql_2.13:3.5.1"}: {"fail" + class, "fail" + class},
	} {
		options := job.request(t)
		for i, platform := range []string{"", "spark-3.5"} {
			options.Platform = platform
			if result := check(t, options); outcome(result) != want[i] {
				t.Errorf("%+v: got %q against %s, want %q", job, outcome(result), result.Against, want[i])
			}
		}
	}
}

func TestNoServiceCompletesAShippedConnector(t *testing.T) {
	for provider, want := range map[string]string{"org.apache.iceberg.Source": "fail", "io.delta.Source": "pass"} {
		options := sparkless{code: "zero, anewarray org/apache/iceberg/Absent", options: "--jars connector.jar"}.request(t)
		write(t, options.Dir, "connector.jar", zipOf(map[string]string{"META-INF/services/org.apache.spark.sql.sources.DataSourceRegister": provider}))
		if got := outcome(check(t, options)); !strings.HasPrefix(got, want+" missing-class") {
			t.Errorf("%s: got %q, want %s", provider, got, want)
		}
	}
}

func TestCheckOfAllClassesTakesSpark(t *testing.T) {
	for _, test := range []struct{ code, platform, want, against string }{
		{fromSpark4, "spark-4.1", "pass", "Spark 4.1.2 (built in)"},
		{fromSpark4, "spark-3.5", "fail missing-class[main]", "Spark 3.5.5 (built in)"},
		{"zero, anewarray sun/nio/ch/DirectBuffer", "spark-3.5", "pass", "Spark 3.5.5 (built in)"},
		{anywhere, "spark", "pass", "Spark 3.5.5 (spark)"},
		{fromSpark4, "", "pass", "Spark 4.0.1 (built in; a guess"},
		{onNoSpark, "", "pass missing-method[main]", "Spark 3.5.5 (built in; a guess"},
		{anywhere, "hadoop-3.3", "fail missing-class[main]", "Hadoop 3.3.6"},
	} {
		dir := workspace(t)
		write(t, dir, "job.jar", jar("public class app/Main\npublic static run ()V: "+test.code))
		target, err := preflight.OpenAll(t.Context(), []string{"job.jar"}, request.Options{Dir: dir, Platform: test.platform, Environ: []string{}})
		if err != nil {
			t.Fatal(err)
		}
		if result := target.Report(preflight.Policy{}); outcome(result) != test.want || !strings.HasPrefix(result.Against, test.against) {
			t.Errorf("%+v: got %q against %s", test, outcome(result), result.Against)
		}
		target.Close()
	}
}

func TestMapStandsInForFilesOnTheNodes(t *testing.T) {
	const words = "--jars local:///opt/lib/dep.jar local:/opt/app/app.jar"
	for mappings, want := range map[string]string{
		"local:///opt/app=. local:///opt/lib/dep.jar=dep.jar": "pass",
		"local:/opt/app=. local:/opt/lib=.":                   "pass",
		"/opt/app=. file:///opt/lib=.":                        "pass",
		"local:///opt/app=. local:///opt/lib=other":           lacking,
		"local:///opt/app=. local:///opt/lib=site":            lacking + " absent-entry[]",
		"local:///opt/app=site local:///opt/lib=.":            refused,
		"local:///opt/app=.":                                  "incomplete missing-class[executor] unseen-path[]",
	} {
		options := submit(workspace(t), words)
		t.Chdir(options.Dir)
		options.Map = strings.Fields(mappings)
		if got := outcome(check(t, options)); got != want {
			t.Errorf("%s: got %q, want %q", mappings, got, want)
		}
	}
}
