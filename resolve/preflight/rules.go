package preflight

import (
	"slices"
	"strings"
)

//go:generate sh -c "go run jarscan/cmd/jarscan rules --format markdown > ../../docs/rules.md"

// Rule describes one kind of finding. It feeds the rules command, SARIF and docs/rules.md.
type Rule struct {
	ID string `json:"id"`
	// Summary is one sentence, and Detail a short paragraph: when it is reported, and the usual causes.
	Summary string `json:"summary"`
	Detail  string `json:"detail"`
	// Advice is the fix of a finding for which nothing more exact is known.
	Advice string `json:"advice"`

	gap gap
}

// A gap is what a rule's findings mean for a class that is missing in the same process.
type gap uint8

const (
	// unusable is a part of the class path that gives the JVM nothing: a likely cause.
	unusable gap = iota + 1
	// unseen is a part that the JVM may read and the check could not: the class may be there.
	unseen
)

// Each platform keeps its rules in a file of its own.
var ruleSets = [][]Rule{
	linkRules,
	javaRules,
	sparkRules,
	logRules,
	hadoopRules,
	oozieRules,
}

// Rules lists every rule, by ID.
func Rules() []Rule {
	rules := slices.Concat(ruleSets...)
	slices.SortFunc(rules, func(a, b Rule) int { return strings.Compare(a.ID, b.ID) })
	return rules
}

// RuleByID returns a rule, or the zero Rule if there is none.
func RuleByID(id string) Rule {
	for _, rules := range ruleSets {
		if at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id }); at >= 0 {
			return rules[at]
		}
	}
	return Rule{}
}
