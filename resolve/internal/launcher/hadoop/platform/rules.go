package platform

import (
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/rules"
)

var brokenEnvironment = rules.Define("broken-environment", rules.Rule{
	Summary: "One of Hadoop's scripts is given a folder or a subcommand that it cannot use.",
	Detail: "--config, JAVA_HOME, HADOOP_HOME or a variable such as HADOOP_MAPRED_HOME names a folder that is not there, and the " +
		"script gives up. It is a warning if the script goes on without that part of Hadoop, or if the folder may be on the cluster alone. " +
		"Hadoop 2 has no mapred streaming, and Hadoop 3 takes no class that is in no package.",
	Advice: "correct the path, or leave it unset",
	Gap:    rules.Unusable,
})

var unknownClassPathRule = rules.Define("unknown-class-path", rules.Rule{
	Summary: "Part of a class path is known only when the job runs.",
	Detail: "A cache entry is computed at run time, which makes the check incomplete; or a launcher's script, a variable of the " +
		"nodes or a tar archive may add jars, which is a note until a class is missing in that process.",
	Advice: "name the jars with -libjars, or give the class path with --platform-cp \"$(hadoop classpath)\"",
	Gap:    rules.Unseen,
})

// UnknownClassPath is the draft for a part of a class path that cannot be known. It is only a note,
// until a class is missing in the same process.
func UnknownClassPath(subject, message, cause string) engine.Draft {
	return engine.Draft{Rule: unknownClassPathRule, Certainty: engine.Noteworthy, Subject: subject, Statement: message, Detail: cause}
}
