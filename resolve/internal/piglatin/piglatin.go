// Package piglatin reads Pig Latin as far as it names jars, classes, files and relations.
//
// [Split] cuts a script into statements, [Substitute] fills in a statement's parameters, and [Parse] says what it
// names. Any text may have [texts.Unresolved] parts, which stay in the names that they fall in.
//
// It is no validator: it passes over what it does not know, so a syntax error goes unseen. It keeps no state, does
// not recurse, and takes time in proportion to its input.
package piglatin

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// A Statement is what one statement names. Its kind says which of the later fields are set.
type Statement struct {
	Kind Kind
	// Name is that of a parameter, a setting, a function, a macro or a script's namespace.
	Name string
	// Value is a parameter's or a setting's, a path, or a macro's body.
	Value string
	// Arguments are a macro's parameters, those of its call, or the options of run and exec.
	Arguments []string
	// Outputs are the relations that it makes or that a macro returns. Mentions are the other names in it, some of which are relations.
	Outputs, Mentions []string
	Calls             []Call
	// Paths are those that it loads and stores.
	Paths []Path
	// Engine follows REGISTER ... USING.
	Engine string
	// Groups marks a plain GROUP of one relation, and Aggregates a FOREACH that makes only the group's key and the results of functions.
	Groups, Aggregates bool
}

// Kind sorts statements.
type Kind uint8

const (
	// Other is any statement that needs no class and no file.
	Other Kind = iota
	// Declare and Default give the parameter Name a Value.
	Declare
	// Default is [Declare] for a parameter that has no value yet.
	Default
	// Set has a Name and a Value.
	Set
	// RegisterJar has the jar, or a pattern, as its Value.
	RegisterJar
	// RegisterScript has a file of functions in another language as its Value, and may have an Engine and a Name.
	RegisterScript
	// DefineFunction gives a Name to the one of its Calls.
	DefineFunction
	// DefineMacro has a Name, Arguments, Outputs and a Value.
	DefineMacro
	// CallMacro has a Name, Arguments and Outputs.
	CallMacro
	// Import and Run have a file as their Value.
	Import
	// Run shares its caller's relations.
	Run
	// Exec is [Run] in a context of its own. With no Value it runs what has been stored so far.
	Exec
	// Relation makes its Outputs from its Mentions, with its Calls.
	Relation
	// Store is a [Relation] whose rows are written.
	Store
	// Dump prints the rows of its Mentions at once.
	Dump
	// Describe only builds the plan so far.
	Describe
	// Native runs the jar that is its Value.
	Native
	// Shell runs a program, or a command of the file system.
	Shell
	// Quit ends the script.
	Quit
	// Computed is a statement whose first word is not known.
	Computed
)

// A Call is one use of a function: a class, or a name that DEFINE has given to one.
type Call struct {
	Name string
	Role Role
	// Arguments are those of its constructor.
	Arguments Arguments
}

// Arguments is a list of strings that can be compared. A NUL ends each.
type Arguments string

func newArguments(written []string) Arguments {
	var all strings.Builder
	for _, text := range written {
		if strings.ContainsAny(text, "\\\x00") { // Pig's escapes are not worked out
			text = texts.Unresolved
		}
		all.WriteString(text + "\x00")
	}
	return Arguments(all.String())
}

// List gives the strings, which may have unresolved parts.
func (a Arguments) List() []string {
	list := strings.Split(string(a), "\x00")
	return list[:len(list)-1]
}

// A Path is the text that follows LOAD or INTO. What it means is up to the function.
type Path struct {
	Text string
	// Function follows USING. Its name is empty for the default one.
	Function Call
}

// Role is what a statement uses a function for.
type Role uint8

const (
	// Eval computes a value from a record.
	Eval Role = iota
	// Loader follows LOAD ... USING.
	Loader
	// Storer follows STORE ... USING.
	Storer
	// Partitioner follows PARTITION BY.
	Partitioner
	// Comparator follows ORDER ... USING.
	Comparator
	// Stage is one of the three that an algebraic function names.
	Stage
)
