package app

import "jarscan/resolve/rules"

// The rules that this package reports.
var (
	InvalidDefinition = rules.Define("invalid-definition", rules.Rule{
		Summary: "Oozie will not take a workflow, coordinator, bundle or file of settings.",
		Detail: "It is not well-formed XML, or breaks its schema: an element is misspelt, out of order or newer than the schema that " +
			"xmlns names. What a server can be set to allow, such as a custom action or a very long workflow, is a warning.",
		Advice: "correct the file at that line",
	})
	brokenTransition = rules.Define("broken-transition", rules.Rule{
		Summary: "A workflow's transitions do not fit together.",
		Detail:  "One leads to no node or closes a cycle, two nodes share a name, or forks and joins do not pair up.",
		Advice:  "correct the transition",
	})
	undefinedVariable = rules.Define("undefined-variable", rules.Rule{
		Summary: "A variable of an Oozie application has no value.",
		Detail: "No job property, default or parameter sets it; it is empty, which to Oozie is the same; or its name has a dot or a " +
			"hyphen. Oozie takes the job, and fails it when the action starts. Where the job can go on, or has failed already, it is a warning.",
		Advice: "set it in the job's properties",
	})
	invalidExpression = rules.Define("invalid-expression", rules.Rule{
		Summary: "Oozie cannot evaluate a ${...} expression.",
		Detail:  "It is malformed, calls a function that Oozie lacks, or writes an operator with <, > or & outside CDATA.",
		Advice:  "correct the expression",
	})
	RefusedProperty = rules.Define("refused-property", rules.Rule{
		Summary: "Oozie does not allow a property.",
		Detail: "An action sets the file system, the resource manager or the user; a job property has the name of a constant or refers " +
			"to itself; or the job names more than one application.",
		Advice: "take the property out",
	})
	misreadFile = rules.Define("misread-file", rules.Rule{
		Summary: "Oozie does not read a file as its editor saved it.",
		Detail: "It reads definitions and properties as UTF-8 without a byte-order mark. A mark makes it refuse a definition, and hides " +
			"a property on the first line.",
		Advice: "save the file as UTF-8 without a byte-order mark",
	})
	AbsentFile = rules.Define("absent-application-file", rules.Rule{
		Summary: "A file that an Oozie application names is not there.",
		Detail: "That is a <file>, <archive>, <job-xml>, script or sub-workflow. The local folder stands for the application's own. " +
			"Oozie skips a folder of oozie.libpath that is absent, so that is a warning.",
		Advice: "put the file there, or correct its name",
		Gap:    rules.Unusable,
	})
	unreadFile = rules.Define("unread-application-file", rules.Rule{
		Summary: "A file that an Oozie application names could not be looked at.",
		Detail: "It lies outside the application, on a file system that only the application names, or its name is worked out at run " +
			"time. If it may hold classes or name them, the check is incomplete.",
		Advice: "stand a local copy in with --map REMOTE=LOCAL",
		Gap:    rules.Unseen,
	})
	UncheckedAction = rules.Define("unchecked-action", rules.Rule{
		Summary: "An action, or a part of it, was not looked into.",
		Detail: "jarscan checks the files and the sharelib of a Hive, Pig, Sqoop, shell or streaming action, and does not read its " +
			"script. Actions that no run reaches are left alone.",
		Advice: "test that part by running it",
	})
)
