package platform

import "jarscan/resolve/rules"

var brokenEnvironment = rules.Define("broken-environment", rules.Rule{
	Summary: "The hadoop or yarn script is given a folder that it cannot use.",
	Detail: "--config, JAVA_HOME, HADOOP_HOME or a variable such as HADOOP_MAPRED_HOME names a folder that is not there, and the " +
		"script gives up. It is a warning if the script goes on without that part of Hadoop, or if the folder may be on the cluster alone.",
	Advice: "correct the path, or leave it unset",
	Gap:    rules.Unusable,
})
