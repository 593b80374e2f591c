package engine

import "jarscan/resolve/rules"

// ExhaustedBudget is the rule for an analysis that stopped at a limit of its own.
var ExhaustedBudget = rules.Define("exhausted-budget", rules.Rule{
	Summary: "The analysis reached one of its own limits.",
	Detail: "It had not been through all the code that can run, or through every order of a wildcard's jars that may matter, " +
		"so the check is incomplete. What it found until then stands.",
	Advice: "check a narrower entry point, or audit every class with check --all",
})
