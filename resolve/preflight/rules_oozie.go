package preflight

import (
	"jarscan/resolve/oozie"
	"jarscan/resolve/oozie/app"
)

var oozieRules = []Rule{{
	ID:      app.InvalidDefinition,
	Summary: "Oozie will not take a workflow, coordinator, bundle or file of settings.",
	Detail: "It is not well-formed XML, or breaks its schema: an element is misspelt, out of order or newer than the schema that " +
		"xmlns names. What a server can be set to allow, such as a custom action or a very long workflow, is a warning.",
	Advice: "correct the file at that line",
}, {
	ID:      app.BrokenTransition,
	Summary: "A workflow's transitions do not fit together.",
	Detail:  "One leads to no node or closes a cycle, two nodes share a name, or forks and joins do not pair up.",
	Advice:  "correct the transition",
}, {
	ID:      app.UndefinedVariable,
	Summary: "A variable of an Oozie application has no value.",
	Detail: "No job property, default or parameter sets it; it is empty, which to Oozie is the same; or its name has a dot or a " +
		"hyphen. Oozie takes the job, and fails it when the action starts. Where the job can go on, or has failed already, it is a warning.",
	Advice: "set it in the job's properties",
}, {
	ID:      app.InvalidExpression,
	Summary: "Oozie cannot evaluate a ${...} expression.",
	Detail:  "It is malformed, calls a function that Oozie lacks, or writes an operator with <, > or & outside CDATA.",
	Advice:  "correct the expression",
}, {
	ID:      app.RefusedProperty,
	Summary: "Oozie does not allow a property.",
	Detail: "An action sets the file system, the resource manager or the user; a job property has the name of a constant or refers " +
		"to itself; or the job names more than one application.",
	Advice: "take the property out",
}, {
	ID:      app.MisreadFile,
	Summary: "Oozie does not read a file as its editor saved it.",
	Detail: "It reads definitions and properties as UTF-8 without a byte-order mark. A mark makes it refuse a definition, and hides " +
		"a property on the first line.",
	Advice: "save the file as UTF-8 without a byte-order mark",
}, {
	ID:      app.AbsentFile,
	Summary: "A file that an Oozie application names is not there.",
	Detail: "That is a <file>, <archive>, <job-xml>, script or sub-workflow. The local folder stands for the application's own. " +
		"Oozie skips a folder of oozie.libpath that is absent, so that is a warning.",
	Advice: "put the file there, or correct its name",
	gap:    unusable,
}, {
	ID:      app.UnreadFile,
	Summary: "A file that an Oozie application names could not be looked at.",
	Detail: "It lies outside the application, on a file system that only the application names, or its name is worked out at run " +
		"time. If it may hold classes or name them, the check is incomplete.",
	Advice: "stand a local copy in with --map REMOTE=LOCAL",
	gap:    unseen,
}, {
	ID:      app.UncheckedAction,
	Summary: "An action, or a part of it, was not looked into.",
	Detail: "jarscan checks the files and the sharelib of a Hive, Pig, Sqoop, shell or streaming action, and does not read its " +
		"script. Actions that no run reaches are left alone.",
	Advice: "test that part by running it",
}, {
	ID:      oozie.MisplacedJar,
	Summary: "A jar of an Oozie application is on no class path.",
	Detail: "It lies in a subfolder of lib/, inside another jar or an archive, or is linked under a name that does not end in " +
		".jar. A class that is missing for that reason is an error of its own.",
	Advice: "put the jar directly in lib/",
}, {
	ID:      oozie.DuplicateLibrary,
	Summary: "An action gets two versions of one library.",
	Detail: "lib/, oozie.libpath, <file> and the sharelib all end up in one folder, whose jars the JVM reads in no set order. " +
		"Which version wins can differ from node to node.",
	Advice: "keep one of them",
}, {
	ID:      oozie.IgnoredKey,
	Summary: "A map-reduce action names a class under a key that Hadoop does not have.",
	Detail:  "Keys such as mapreduce.mapper.class mix the spellings of the two APIs. Hadoop ignores them, and runs its default class.",
	Advice:  "use the key of the class's API, such as mapreduce.job.map.class or mapred.mapper.class",
}, {
	ID:      oozie.MissingSharelib,
	Summary: "An action lacks the shared library that runs it.",
	Detail: "Hive, Pig, Sqoop, Spark, DistCp, Git and streaming actions are started by a class of their sharelib, which Oozie ships " +
		"only if oozie.use.system.libpath is true. It skips a name that the sharelib does not have.",
	Advice: "set oozie.use.system.libpath=true in the job's properties",
}, {
	ID:      oozie.UnknownSharelib,
	Summary: "An action uses a shared library whose jars are not known.",
	Detail:  "A class that is missing may be in it, so that makes the check incomplete instead of failing it.",
	Advice:  "give the sharelib's folder with --sharelib",
	gap:     unseen,
}}
