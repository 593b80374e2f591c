package launch

import "jarscan/resolve/rules"

// The rules that this package reports.
var (
	AbsentEntry = rules.Define("absent-entry", rules.Rule{
		Summary: "An element of a class path gives the JVM nothing.",
		Detail: "The file does not exist, a wildcard matches no jar, or a pattern such as lib/*.jar is taken as a file's name. " +
			"Or it is a ._NAME.jar, in which macOS keeps a jar's metadata. " +
			"The JVM skips such an element silently, so this is a warning; in the first jar's manifest, a note.",
		Advice: "correct the path, or take it out",
		Gap:    rules.Unusable,
	})
	DamagedJar = rules.Define("damaged-jar", rules.Rule{
		Summary: "A jar on a class path is not a jar that the JVM can use.",
		Detail: "It is empty or cut short, has a manifest that the JVM refuses, or is something else, such as an HTML error page or a Git LFS " +
			"pointer. The JVM skips it, so this is a warning. A class that is missing for lack of it is an error, and one that may " +
			"be needed makes the check incomplete. So does a damaged jar that is itself to be checked.",
		Advice: "replace the jar with a sound copy",
		Gap:    rules.Damaged,
	})
	malformedURLRule = rules.Define("malformed-url", rules.Rule{
		Summary: "A URL in a manifest's Class-Path has a % that starts no valid escape.",
		Detail: "Up to Java 21, a search that gets that far throws IllegalArgumentException, so the jars after it count as absent. " +
			"Hadoop and Spark search whole class paths for their services, so under them the check is incomplete.",
		Advice: "write the % as %25, or take the URL out of the manifest",
		Gap:    rules.Unusable,
	})
	UnreadableJar = rules.Define("unreadable-jar", rules.Rule{
		Summary: "A jar on a class path could not be read, though the JVM may read it.",
		Detail: "Permission is denied, the file is past one of jarscan's limits, or it changed during the check. The check is " +
			"incomplete, and a class that is missing in the same process is not an error, since that jar may hold it.",
		Advice: "run the check where the jar can be read",
		Gap:    rules.Unseen,
	})
	UnrunnableJar = rules.Define("unrunnable-jar", rules.Rule{
		Summary: "The jar of -jar or -javaagent cannot be started.",
		Detail: "It is absent or damaged, or its manifest lacks Main-Class or Premain-Class. The JVM drops a manifest's last line " +
			"if no line break ends it, and finds it only under a name in capitals. Or Spring Boot's launcher refuses what is inside it.",
		Advice: "correct the path, or build the jar again",
	})
	RefusedOption = rules.Define("refused-option", rules.Rule{
		Summary: "This Java release does not start with an option.",
		Detail: "The option is unknown, came later (--add-opens on Java 8), was dropped (-XX:+UseConcMarkSweepGC), has a bad " +
			"value (-Xmx1gb), conflicts with another (-Xms above -Xmx, two collectors), or names a module, an argument file " +
			"or a log's folder that is not there. It is a warning if the outcome depends on the vendor's build or on the machine.",
		Advice: "correct the option, or take it out",
	})
	assumedJavaRule = rules.Define("assumed-java", rules.Rule{
		Summary: "The job needs a later Java than the cluster is assumed to have.",
		Detail: "A built-in profile does not say which Java the cluster runs. The job was checked on the release that its " +
			"classes or JVM options need. On an earlier one it throws UnsupportedClassVersionError, or its JVM does not start.",
		Advice: "give the cluster's release with --java",
	})
	uncheckedOptionRule = rules.Define("unchecked-option", rules.Rule{
		Summary: "The command gets classes in a way that jarscan does not model.",
		Detail: "That is the module path, a source-file launch, a system class loader of its own, or an option that replaces the " +
			"JDK's classes. The check is incomplete.",
		Advice: "check the program with its jars on the class path",
		Gap:    rules.Unseen,
	})
)
