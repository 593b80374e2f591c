package java

import "jarscan/resolve/rules"

var (
	ignoredOption = rules.Define("ignored-option", rules.Rule{
		Summary: "-jar makes the JVM ignore -cp and CLASSPATH.",
		Detail:  "With -jar, the class path is that jar and what the Class-Path of its manifest names.",
		Advice:  "put the jar on the class path too, and name its main class in place of -jar",
		Gap:     rules.Unusable,
	})
	opaqueAgent = rules.Define("opaque-agent", rules.Rule{
		Summary: "A Java agent may add classes while the JVM starts.",
		Detail: "Its premain class extends a class loader's search. That is only a note, but a class that is then missing makes " +
			"the check incomplete instead of failing it.",
		Advice: "check the command without the agent too",
		Gap:    rules.Unseen,
	})
)
