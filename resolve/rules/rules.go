// Package rules is the table of every kind of finding. It feeds the rules command, SARIF and
// docs/rules.md.
//
// A package declares each of its rules once, with [Define] in its file rules.go, and puts the ID
// that it gets into its findings. [All] and [ByID] know the rules of the packages that a program
// imports; package preflight imports them all. Both are safe for concurrent use.
package rules

import (
	"maps"
	"slices"
)

//go:generate sh -c "go run jarscan/cmd/jarscan rules --format markdown > ../../docs/rules.md"

// Rule describes one kind of finding.
type Rule struct {
	ID string `json:"id"`
	// Summary is one sentence, and Detail a short paragraph: when it is reported, and the usual causes.
	Summary string `json:"summary"`
	Detail  string `json:"detail"`
	// Advice is the fix of a finding for which nothing more exact is known.
	Advice string `json:"advice"`

	// Absence marks a failure that one more jar on the class path can cure.
	Absence bool `json:"-"`
	// Gap is set if the rule's findings are about a part of a class path.
	Gap Gap `json:"-"`
}

// Gap is what a finding means for an absence in the same process.
type Gap uint8

const (
	// Unusable is a part of the class path that gives the JVM nothing: a likely cause.
	Unusable Gap = iota + 1
	// Damaged is an unusable part that was meant to give something, so a class that may be needed is no pass.
	Damaged
	// Unseen is a part that the JVM may read and the check could not: the class may be there.
	Unseen
)

var defined = map[string]Rule{}

// Define adds a rule to the table and returns its ID. Call it only to initialise a package's
// variable. It panics if the ID is taken.
func Define[ID ~string](id ID, rule Rule) ID {
	rule.ID = string(id)
	if _, taken := defined[rule.ID]; taken {
		panic("rule " + rule.ID + " is defined twice")
	}
	defined[rule.ID] = rule
	return id
}

// All lists every rule, by ID.
func All() []Rule {
	var all []Rule
	for _, id := range slices.Sorted(maps.Keys(defined)) {
		all = append(all, defined[id])
	}
	return all
}

// ByID returns a rule, or the zero Rule if there is none.
func ByID(id string) Rule { return defined[id] }
