package spark

import "jarscan/resolve/rules"

// The rules that this package reports.
var (
	unknownSpark = rules.Define("unknown-spark", rules.Rule{
		Summary: "There is no Spark to check against.",
		Detail:  "With --platform none, a spark-submit command has no classes to run on. The check is incomplete.",
		Advice:  "give --platform with Spark's folder, a snapshot of the cluster or a built-in name, or leave it out",
	})
	refusedSubmission = rules.Define("refused-submission", rules.Rule{
		Summary: "spark-submit stops before the application starts.",
		Detail: "An option or a setting is unknown or malformed, the master and the deploy mode do not fit, YARN or Kubernetes lacks " +
			"a setting, no main class is named, or a file that it must read or upload is not there. Some of these stop the first SparkContext instead.",
		Advice: "correct the command",
	})
	lostSubmitOption = rules.Define("lost-submit-option", rules.Rule{
		Summary: "spark-submit ignores a part of the command or of its settings.",
		Detail: "Whatever follows the application jar is the application's. A second --jars replaces the first, and also spark.jars. " +
			"A cluster takes one jar of each file name. A byte order mark spoils the first key of a file of settings, and UTF-16 all of them.",
		Advice: "put every option before the application jar",
		Gap:    rules.Unusable,
	})
	absentPackage = rules.Define("absent-package", rules.Rule{
		Summary: "A jar that --packages needs could not be read.",
		Detail:  "It is in no cache, or its download failed. Without --fetch, jarscan downloads nothing. The check is incomplete.",
		Advice:  "check again with --fetch",
		Gap:     rules.Unseen,
	})
	unseenPath = rules.Define("unseen-path", rules.Rule{
		Summary: "A part of a Spark class path can be seen only on the cluster.",
		Detail: "It is a path on the nodes, lies in an archive, or is set by code or a script that could not be followed. Most are " +
			"notes; but a class that is then missing makes the check incomplete instead of failing it.",
		Advice: "stand a copy in with --map, or check on a machine of the cluster",
		Gap:    rules.Unseen,
	})
	uncheckedLanguage = rules.Define("unchecked-language", rules.Rule{
		Summary: "The application is an R script, Scala source or the input of a shell, which is not read.",
		Detail:  "Its jars, and the classes that its settings name, are checked. The check is incomplete if a file is named.",
		Advice:  "if it fails, give its log to jarscan explain",
	})
	unsupportedJava = rules.Define("unsupported-java", rules.Rule{
		Summary: "Spark 2 is run on a Java after 8.",
		Detail:  "Most jobs then fail with \"Unsupported class file major version\". Whether one does depends on its closures, so this is a warning.",
		Advice:  "run it on Java 8",
	})
	replacedLibrary = rules.Define("replaced-spark-library", rules.Rule{
		Summary: "An extraClassPath replaces a library that Spark itself uses, with a version that lacks some of its members.",
		Detail: "An extraClassPath comes before Spark's jars, so Spark's own code runs on that version. What breaks as Spark starts " +
			"is an error under its own rule. Other parts of Spark may break later.",
		Advice: "ship the jar with --jars instead, and relocate it or set userClassPathFirst",
	})
)
