package oozie

import "jarscan/resolve/rules"

// The rules that this package reports.
var (
	misplacedJar = rules.Define("misplaced-jar", rules.Rule{
		Summary: "A jar of an Oozie application is on no class path.",
		Detail: "It lies in a subfolder of lib/, inside another jar or an archive, or is linked under a name that does not end in " +
			".jar. A class that is missing for that reason is an error of its own.",
		Advice: "put the jar directly in lib/",
	})
	duplicateLibrary = rules.Define("duplicate-library", rules.Rule{
		Summary: "An action gets two versions of one library.",
		Detail: "lib/, oozie.libpath, <file> and the sharelib all end up in one folder, whose jars the JVM reads in no set order. " +
			"Which version wins can differ from node to node.",
		Advice: "keep one of them",
	})
	bundledHadoop = rules.Define("bundled-hadoop", rules.Rule{
		Summary: "An Oozie application ships another Hadoop than the cluster's.",
		Detail: "Oozie 5's launcher has the application's jars before the cluster's, so it runs on a mixture of the two. " +
			"With the hadoop-core of Hadoop 1, it does not start.",
		Advice: "take Hadoop's jars out of the application; in Maven, give them the scope provided",
	})
	ignoredKey = rules.Define("ignored-key", rules.Rule{
		Summary: "A map-reduce action names a class under a key that Hadoop does not have.",
		Detail:  "Keys such as mapreduce.mapper.class mix the spellings of the two APIs. Hadoop ignores them, and runs its default class.",
		Advice:  "use the key of the class's API, such as mapreduce.job.map.class or mapred.mapper.class",
	})
	unsetFolder = rules.Define("unset-folder", rules.Rule{
		Summary: "A map-reduce action names no input or no output.",
		Detail: "No driver runs, so only the action's configuration can name them, and a format that works on files refuses a job " +
			"without them. Whether the folders exist is not judged.",
		Advice: "set mapreduce.input.fileinputformat.inputdir and mapreduce.output.fileoutputformat.outputdir",
	})
	refusedArgument = rules.Define("refused-argument", rules.Rule{
		Summary: "Oozie refuses an <argument>, a <param> or the <script> of a hive, hive2 or pig action.",
		Detail: "It keeps some options for itself, such as -f, and in a hive action --hivevar and --hiveconf. " +
			"Hive's parameters must have a name and a value, and a script's path may have no #.",
		Advice: "give variables as <param>NAME=VALUE</param>, and settings in <configuration>",
	})
	missingSharelib = rules.Define("missing-sharelib", rules.Rule{
		Summary: "An action lacks the shared library that runs it.",
		Detail: "Hive, Pig, Sqoop, Spark, DistCp, Git and streaming actions are started by a class of their sharelib, which Oozie ships " +
			"only if oozie.use.system.libpath is true. It skips a name that the sharelib does not have.",
		Advice: "set oozie.use.system.libpath=true in the job's properties",
	})
	unknownSharelib = rules.Define("unknown-sharelib", rules.Rule{
		Summary: "An action uses a shared library whose jars are not known.",
		Detail:  "A class that is missing may be in it, so that makes the check incomplete instead of failing it.",
		Advice:  "give the sharelib's folder with --sharelib",
		Gap:     rules.Unseen,
	})
)
