package joblog

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// A lesson is what a failure usually means, and what to look at, when there is only the log to go by.
type lesson struct {
	// prefixes is empty for any subject.
	kinds    []link.Kind
	prefixes []string
	// processes is empty for any JVM.
	processes     []string
	cause, advice string
}

var (
	absent     = []link.Kind{link.MissingClass}
	mismatched = []link.Kind{
		link.MissingMethod, link.MissingField, link.IncompatibleChange, link.AbstractMethod, link.AbstractClass,
		link.IllegalAccess, link.UnverifiableClass,
	}
)

// The first lesson that fits is used.
var lessons = []lesson{{
	kinds: append(absent, mismatched...), prefixes: []string{"scala."},
	cause:  "the code was compiled for another Scala binary version than runs it, or Scala's library is absent",
	advice: "compare the _2.11, _2.12 or _2.13 in your artifacts' names with the cluster's scala-library jar",
}, {
	kinds: absent, prefixes: []string{"org.apache.hadoop.mapreduce.v2.app.MRAppMaster", "org.apache.hadoop.mapred.YarnChild"},
	cause:  "the container's class path lacks MapReduce itself",
	advice: "check mapreduce.application.classpath, and HADOOP_MAPRED_HOME in yarn.app.mapreduce.am.env, mapreduce.map.env and mapreduce.reduce.env",
}, {
	kinds: absent, prefixes: []string{"org.apache.hadoop.fs.s3a.", "com.amazonaws.", "software.amazon.awssdk."},
	cause:  "hadoop-aws or the AWS SDK is not on the class path; Hadoop keeps them off it by default",
	advice: "add hadoop-aws of exactly Hadoop's version, and the SDK bundle that its pom.xml names",
}, {
	kinds: absent, prefixes: []string{"javax.xml.bind.", "javax.activation.", "javax.xml.ws."},
	cause:  "Java 11 took this API out of the JDK",
	advice: "add a jar of the API, or run on Java 8",
}, {
	kinds: []link.Kind{link.MissingMethod}, prefixes: []string{"java."},
	cause:  "the code was compiled against a newer JDK than runs it",
	advice: "compile with javac --release set to the cluster's Java; -source and -target are not enough",
}, {
	kinds: []link.Kind{link.IllegalAccess}, prefixes: []string{"sun.", "java.", "jdk.", "com.sun."},
	cause:  "from Java 16 the JDK's internals are closed to the class path",
	advice: "give the JVM --add-opens MODULE/PACKAGE=ALL-UNNAMED, or use a release of the library that supports this Java",
}, {
	kinds: mismatched, prefixes: []string{"org.apache.spark."},
	cause:  "the job or a connector was built for another release of Spark, or of Scala",
	advice: "build against the cluster's Spark and Scala versions, and use connectors made for them",
}, {
	kinds: mismatched, prefixes: []string{"org.apache.hadoop."},
	cause:  "the job or a library was built for another release of Hadoop, or brings Hadoop jars of its own",
	advice: "build against the cluster's Hadoop version, and ship none of its jars",
}, {
	kinds: mismatched, prefixes: []string{"com.google.", "com.fasterxml.", "org.codehaus.jackson.", "org.apache.http.", "org.apache.commons.", "io.netty."},
	cause:  "another version of the library was loaded than the caller was compiled against; Hadoop and Spark bring their own, which wins",
	advice: "relocate your copy when you build the jar, or build against the cluster's version",
}, {
	kinds:  mismatched,
	cause:  "another version of the class was loaded than the caller was compiled against",
	advice: "find the jars that hold the class with jarscan find, and keep only the version that the caller needs",
}, {
	kinds: absent, processes: []string{"map", "reduce", "task"},
	cause:  "no jar that reaches the tasks has it; HADOOP_CLASSPATH reaches only the client, and the job jar only through setJarByClass",
	advice: "ship its jar with -libjars, which needs ToolRunner, or in lib/ inside the job jar",
}, {
	kinds: absent, processes: []string{"executor", "driver"},
	cause:  "no jar that reaches this JVM has it; extraClassPath ships nothing, and options after the application jar are lost",
	advice: "name its jar in --jars or --packages, before the application jar",
}, {
	kinds: absent, processes: []string{"launcher"},
	cause:  "it is in neither the workflow's lib/ folder nor a sharelib that the action uses",
	advice: "put its jar in lib/ beside workflow.xml, or set oozie.use.system.libpath=true",
}, {
	kinds: absent, processes: []string{"client"},
	cause:  "it is in neither the job jar nor HADOOP_CLASSPATH, or its name is misspelt",
	advice: "put its jar on HADOOP_CLASSPATH, or in lib/ inside the job jar",
}, {
	kinds: absent,
	cause: "no jar on this JVM's class path has it, or its name is misspelt",
}}

// localTasks takes the place of the lesson for tasks, whose advice does not work in local mode.
var localTasks = lesson{
	cause:  "in local mode the job jar's classes cannot see what -libjars or the distributed cache adds",
	advice: "put its jar on HADOOP_CLASSPATH or in lib/ inside the job jar, or run on YARN: -D mapreduce.framework.name=yarn",
}

// Meaning says what one of the log's failures usually means, and what to look at. Either is empty
// where there is no more to say than the failure's kind does.
func (l *Log) Meaning(f *Failure) (cause, advice string) {
	at := slices.IndexFunc(lessons, func(known lesson) bool { return known.fits(f) })
	if at < 0 {
		return "", ""
	}
	found := lessons[at]
	if l.Local && slices.Contains(found.processes, "map") && f.Throws == classfile.BinaryName(link.NoClassDefFoundError) {
		found = localTasks
	}
	return found.cause, found.advice
}

func (l lesson) fits(f *Failure) bool {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(f.Subject, prefix) }
	failed := func(process string) bool { return slices.Contains(f.Processes, process) }
	return slices.Contains(l.kinds, f.Kind) && (l.prefixes == nil || slices.ContainsFunc(l.prefixes, hasPrefix)) &&
		(l.processes == nil || slices.ContainsFunc(l.processes, failed))
}
