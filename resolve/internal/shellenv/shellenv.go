// Package shellenv works out which variables a script such as hadoop-env.sh sets, without running
// any program or writing any file.
//
// [Evaluate] interprets the script. The shell's own commands, tests and wildcards work, and so do
// dirname, basename, readlink, realpath and paste -s. Any other program's output is unknown, and
// so is each variable that is built from it, or is assigned in a compound command that involves it.
//
// The interpreter is mvdan.cc/sh. rewrite.go prepares code for it, sandbox.go stands between it and
// the machine, and limits.go ends a runaway. A script that passes a limit leaves every variable unknown.
package shellenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// unknown stands in a value for the output of a program that was not run.
const unknown = "\uFFFDunknown\uFFFD"

// Options say what a script finds when it starts.
type Options struct {
	// Getenv gives the environment, with "" for unset.
	Getenv func(string) string
	// IsSet, if given, tells a variable that is set to nothing from one that is unset.
	IsSet func(string) bool
	// Program, if set, may supply the output of a command, such as "hadoop classpath". Its getenv
	// reads the variables as they are at that point.
	Program func(args []string, getenv func(string) string) (output string, known bool)
	// Functions is code that defines the functions which the script may call.
	Functions string
}

// Result is the variables as a script leaves them.
type Result struct {
	// Misread is set if the script, or a file that it sources, was saved for Windows.
	Misread *Misreading

	getenv func(string) string
	vars   map[string]expand.Variable
	doubts map[string]string // by variable: why it is not known
	fatal  Doubt             // why no variable is known

	associative map[string]bool // by variable
}

// Evaluate interprets a script as if it were sourced. One that does not exist sets nothing; one that
// cannot be read or followed to its end leaves every variable unknown.
func Evaluate(path string, options Options) *Result {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	finished := make(chan *Result, 1)
	go func() {
		result := &Result{getenv: options.Getenv, doubts: map[string]string{}, associative: map[string]bool{}}
		box := &sandbox{Options: options, budget: budget{stop: stop}, sources: map[string]string{}}
		if err := result.run(ctx, path, box); err != nil {
			result.fatal = Doubt{Reason: fmt.Sprintf("%s: %v", path, err), Exhausted: errors.Is(err, errPastLimit)}
		}
		result.Misread = box.misread
		finished <- result
	}()
	select {
	case result := <-finished:
		return result
	case <-time.After(timeLimit): // matching one pattern cannot be interrupted
		reason := fmt.Sprintf("%s: it takes over %v, which is %v", path, timeLimit, errPastLimit)
		return &Result{getenv: options.Getenv, fatal: Doubt{Reason: reason, Exhausted: true}}
	}
}

func (r *Result) run(ctx context.Context, path string, box *sandbox) (err error) {
	defer func() {
		if recover() != nil { // the interpreter panics on what it does not implement
			err = errUnsupported
		}
	}()
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	script, err := box.load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	markReturns(script)
	functions, err := box.parse(box.Functions, "")
	if err != nil {
		return err
	}
	runner, err := box.runner(filepath.Dir(path))
	if err != nil {
		return err
	}
	for _, statement := range slices.Concat(functions.Stmts, script.Stmts) {
		box.skipped = ""
		box.loaded = nil
		box.returned = false
		err := runner.Run(ctx, statement)
		r.vars = runner.Vars
		doubt := r.noteDoubts(fmt.Sprintf("%s:%d", path, statement.Pos().Line()), statement, box, runner.Funcs)
		_, isStatus := errors.AsType[interp.ExitStatus](err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil && !isStatus:
			return cmp.Or(box.fatal, errUnsupported)
		case runner.Exited() && box.returned && doubt == "":
			return box.fatal
		case runner.Exited():
			return cmp.Or(box.fatal, errors.New("it exits early"))
		}
	}
	return box.fatal
}

// noteDoubts marks what a statement assigned, or might have, from something unknown,
// and says what that is.
func (r *Result) noteDoubts(where string, statement *syntax.Stmt, box *sandbox, functions map[string]*syntax.Stmt) (why string) {
	use := usageOf(append(box.loaded, statement), functions)
	if box.skipped != "" {
		why = fmt.Sprintf("%s runs %s, which jarscan does not", where, box.skipped)
	}
	for _, name := range use.read {
		if why == "" {
			why = r.doubts[name]
		}
	}
	// A doubt that the value does not show is handed on by reading it.
	inherits := slices.ContainsFunc(use.read, func(read string) bool { return r.doubts[read] != "" })
	for _, name := range use.assigned {
		switch {
		case why != "" && (use.branches || inherits || strings.Contains(r.vars[name].String(), unknown)):
			r.doubts[name] = why
		case !use.branches:
			delete(r.doubts, name)
		}
	}
	for _, name := range r.unknownArrays(use) {
		r.doubts[name] = where + " changes an associative array in a way that jarscan cannot follow"
	}
	return why
}

// Sets reports whether the script assigned or unset a variable.
func (r *Result) Sets(name string) bool {
	_, found := r.vars[name]
	return found
}

// Assigns reports whether the script left a value in a variable, even an empty one.
func (r *Result) Assigns(name string) bool { return r.vars[name].IsSet() }

// Exports reports whether a program that is started after the script gets a variable.
func (r *Result) Exports(name string) bool { return !r.Sets(name) || r.vars[name].Exported }

// Get returns a variable's value, from the script or else the environment. If that cannot be worked
// out, doubt says why, and the value has only those colon-separated items that could be.
func (r *Result) Get(name string) (value string, doubt Doubt) { return r.get(name, ":") }

// GetWords is [Result.Get] for a variable whose items are separated by spaces, such as a JVM's options.
func (r *Result) GetWords(name string) (value string, doubt Doubt) { return r.get(name, " ") }

func (r *Result) get(name, separator string) (value string, doubt Doubt) {
	value = r.getenv(name)
	if r.Sets(name) {
		value = strings.ReplaceAll(r.vars[name].String(), carriageReturn, "\r")
	}
	doubt = cmp.Or(r.fatal, Doubt{Reason: r.doubts[name]})
	if strings.Contains(value, unknown) {
		items := slices.DeleteFunc(strings.Split(value, separator), func(item string) bool { return strings.Contains(item, unknown) })
		value = strings.Join(items, separator)
		doubt = cmp.Or(doubt, Doubt{Reason: name + " is built from the output of a program, which jarscan does not run"})
	}
	return value, doubt
}
