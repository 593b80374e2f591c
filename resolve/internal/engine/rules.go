package engine

import "jarscan/resolve/rules"

// ExhaustedBudget is the rule for an analysis that stopped at a limit of its own.
var ExhaustedBudget = rules.Define("exhausted-budget", rules.Rule{
	Summary: "The analysis reached one of its own limits.",
	Detail: "It had not been through all the code that can run, or through every order of a wildcard's jars that may matter, " +
		"so the check is incomplete. What it found until then stands.",
	Advice: "check a narrower entry point, or audit every class with check --all",
})

var remoteCodeRule = rules.Define("remote-code", rules.Rule{
	Summary: "Library code that is most unlikely to run was left out.",
	Detail: "Code that was not seen to run is linked, up to 10,000 classes and the nearest first. " +
		"A gap further off would be a warning, so the verdict stands.",
	Advice: "audit every class with check --all",
})
