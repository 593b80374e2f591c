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
	// Program, if set, may supply the output of a command, such as "hadoop classpath". Its getenv
	// reads the variables as they are at that point.
	Program func(args []string, getenv func(string) string) (output string, known bool)
}

// Result is the variables as a script leaves them.
type Result struct {
	getenv  func(string) string
	vars    map[string]expand.Variable
	doubts  map[string]string // by variable: why it is not known
	trouble string            // why no variable is known
}

// Evaluate interprets a script as if it were sourced. One that does not exist sets nothing; one that
// cannot be read or followed to its end leaves every variable unknown.
func Evaluate(path string, options Options) *Result {
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	finished := make(chan *Result, 1)
	go func() {
		result := &Result{getenv: options.Getenv, doubts: map[string]string{}}
		if err := result.run(ctx, path, newSandbox(options, stop)); err != nil {
			result.trouble = fmt.Sprintf("%s: %v", path, err)
		}
		finished <- result
	}()
	select {
	case result := <-finished:
		return result
	case <-time.After(timeLimit): // matching one pattern cannot be interrupted
		return &Result{getenv: options.Getenv, trouble: fmt.Sprintf("%s: it takes over %v%s", path, timeLimit, pastLimit)}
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
	runner, err := box.runner(filepath.Dir(path))
	if err != nil {
		return err
	}
	for _, statement := range script.Stmts {
		box.skipped, box.loaded, box.returned = "", nil, false
		err := runner.Run(ctx, statement)
		r.vars = runner.Vars
		doubt := r.noteDoubts(fmt.Sprintf("%s:%d", path, statement.Pos().Line()), statement, box, runner.Funcs)
		_, isStatus := errors.AsType[interp.ExitStatus](err)
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil && !isStatus:
			return cmp.Or(box.trouble, errUnsupported)
		case runner.Exited() && box.returned && doubt == "":
			return box.trouble
		case runner.Exited():
			return cmp.Or(box.trouble, errors.New("it exits early"))
		}
	}
	return box.trouble
}

// noteDoubts marks what a statement assigned, or might have, on the strength of something unknown,
// and says what that is.
func (r *Result) noteDoubts(where string, statement *syntax.Stmt, box *sandbox, functions map[string]*syntax.Stmt) (why string) {
	use := survey(append(box.loaded, statement), functions)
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
	return why
}

// Sets reports whether the script assigned or unset a variable.
func (r *Result) Sets(name string) bool {
	_, found := r.vars[name]
	return found
}

// Get returns a variable's value, from the script or else the environment. If that cannot be worked
// out, doubt says why, and the value has only those colon-separated items that could be.
func (r *Result) Get(name string) (value, doubt string) {
	value = r.getenv(name)
	if r.Sets(name) {
		value = r.vars[name].String()
	}
	doubt = r.trouble
	if doubt == "" {
		doubt = r.doubts[name]
	}
	if strings.Contains(value, unknown) {
		items := slices.DeleteFunc(strings.Split(value, ":"), func(item string) bool { return strings.Contains(item, unknown) })
		value = strings.Join(items, ":")
		if doubt == "" {
			doubt = name + " is built from the output of a program, which jarscan does not run"
		}
	}
	return value, doubt
}
