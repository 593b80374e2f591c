// Package el evaluates the ${...} expressions of Oozie's definitions, as far as they can be known
// before a job runs.
//
// Call [Evaluate]. What only the run can tell, such as wf:id() or fs:exists(...), becomes [Unknown],
// so that the rest of a text is still of use. A branch that may not be taken raises no problem.
package el

import (
	"slices"
	"strings"
)

// Unknown stands in a text for a part that is not known yet. XML cannot hold this character.
// Unlike a hole of package job it has no name, and is no control character, so it survives Java's trim.
const Unknown = "\uFFFF"

// Known reports whether a text has no unknown part.
func Known(text string) bool { return !strings.Contains(text, Unknown) }

// Scope is what expressions can refer to.
type Scope struct {
	// Property returns a job property, which may hold [Unknown].
	Property func(name string) (string, bool)
	// Facts holds the results of functions without arguments, such as wf:user.
	Facts map[string]string
	// Scheduling is set for a coordinator or a bundle. Their functions and constants differ from
	// element to element, and are not judged.
	Scheduling bool
}

// Kind is a way in which an expression fails.
type Kind int

// The kinds of problem.
const (
	Malformed Kind = iota
	UndefinedVariable
	UndefinedFunction
	WrongArguments
	// DottedName is ${a.b} where a is defined: it asks the text of a for its field b.
	DottedName
	// TooLarge is past a limit of this package. Oozie may be able to evaluate it.
	TooLarge
)

// Problem is a reason for which Oozie cannot evaluate an expression.
type Problem struct {
	Kind Kind
	// Name is the variable or function. A variable's runs on through dots and hyphens, as it does
	// for whoever wrote ${user.name}. It is empty for a malformed expression.
	Name string
}

// Result is an evaluated text.
type Result struct {
	Text string
	// Signs says that an operator is written with <, > or &, which XML has to escape.
	Signs bool
	// Problems has at most one entry for an expression, whose value is then unknown.
	Problems []Problem
	// Cost counts the bytes that were read and built on the way.
	Cost int
}

// Evaluate replaces each expression in a text by its value.
func Evaluate(text string, scope *Scope) Result {
	var result Result
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, "${")
		if !found {
			result.Text = out.String() + text
			return result
		}
		if literal, escaped := strings.CutSuffix(before, `\`); escaped {
			out.WriteString(literal + "${")
			text = after
			continue
		}
		tokens, length := scan(after)
		e := &evaluator{scope: scope, tokens: tokens, cost: result.Cost}
		value := e.expression()
		result.Cost = e.cost
		if e.problem != nil {
			result.Problems = append(result.Problems, *e.problem)
		}
		if e.cost > maxCost {
			result.Text = Unknown
			return result
		}
		result.Signs = result.Signs || slices.ContainsFunc(tokens, func(t token) bool { return t.sign })
		out.WriteString(before + toText(value))
		text = after[length:]
	}
}

// IsIdentifier reports whether a property of this name can be used as a variable.
func IsIdentifier(name string) bool {
	return name != "" && !isDigit(name[0]) && !isReserved(name) &&
		strings.IndexFunc(name, func(r rune) bool { return r > 'z' || r == '$' || !isNameByte(byte(r)) }) < 0
}
