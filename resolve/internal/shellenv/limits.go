package shellenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
)

// Limits on one evaluation. Real scripts take under 30 KiB and a few hundred steps.
const (
	maxSize     = 1 << 20 // of a variable
	maxSteps    = 50_000  // commands, expansions and folders that are listed
	maxWords    = 10_000  // of one command or array
	maxExpanded = 128 << 20
	maxNesting  = 500  // of the syntax tree
	maxFrames   = 1000 // of the Go stack, whose overflow cannot be recovered from
	// timeLimit backs up the others, which end any ordinary runaway sooner.
	timeLimit = 5 * time.Second

	// usualSize is the most that Linux lets a variable hand to a program. A larger value counts several times.
	usualSize = 128 << 10
	// What counts towards maxExpanded for a byte of code, for a word, and for an entry of a folder.
	codeWeight  = 100
	wordWeight  = 100
	entryWeight = 500
)

var (
	// errPastLimit is wrapped by the error of each limit.
	errPastLimit = errors.New("past jarscan's limit")

	errTooLong  = fmt.Errorf("it takes over %d steps, which is %w", maxSteps, errPastLimit)
	errTooLarge = fmt.Errorf("it expands to over %d MiB in one value, or %d MiB in all, which is %w", maxSize>>20, maxExpanded>>20, errPastLimit)
	errTooDeep  = fmt.Errorf("it nests commands or calls too deeply, which is %w", errPastLimit)
)

// A budget counts what a script has used.
type budget struct {
	steps, expanded int
	stop            context.CancelCauseFunc
}

// spend counts a step that makes size bytes. Past a limit it stops the interpreter.
func (b *budget) spend(size int) (err error) {
	b.steps++
	b.expanded += size
	switch {
	case b.steps > maxSteps:
		err = errTooLong
	case b.expanded > maxExpanded:
		err = errTooLarge
	case b.steps%16 == 0 && isStackDeep(): // looking takes longer than a step
		err = errTooDeep
	default:
		return nil
	}
	b.stop(err)
	return err
}

// charge counts a command of so many words, before it has made anything.
func (b *budget) charge(env expand.Environ, command []string, words int) error {
	if words > maxWords {
		return b.spend(maxExpanded + 1)
	}
	size := 0
	args := command[1:]
	switch command[0] {
	case meterCommand:
		size = expandedSize(args, cmp.Or(env.Get("IFS").Str, " \t\n"))
	case iterationCommand: // += makes a value grow with no expansion
		for _, variable := range env.Each {
			if len(variable.Str) > maxSize || len(variable.List) > maxWords {
				size = maxExpanded + 1
			}
		}
	case "echo":
		size = len(strings.Join(args, " "))
	case "printf":
		size = printedSize(args)
	}
	return b.spend(size)
}

// expandedSize bounds what becomes of a meter's value.
func expandedSize(args []string, separators string) int {
	size := 1
	for _, text := range args {
		if len(text) > maxSize {
			return maxExpanded + 1
		}
		weight := 1 + len(text)*(1+len(text)/usualSize)
		for _, separator := range separators {
			weight += wordWeight * strings.Count(text, string(separator))
		}
		size = min(size*min(weight, maxExpanded), maxExpanded+1)
	}
	return size
}

// printedSize bounds the output of printf, which uses its format anew until no argument is left.
func printedSize(args []string) int {
	if len(args) == 0 {
		return 0
	}
	once := len(args[0])
	for _, digits := range strings.FieldsFunc(args[0], func(r rune) bool { return r < '0' || r > '9' }) {
		width, _ := strconv.Atoi(digits) // any number may be one
		once += min(width, maxSize)
	}
	return once*len(args) + len(strings.Join(args, ""))
}

func isStackDeep() bool {
	var beyond [1]uintptr
	return runtime.Callers(maxFrames, beyond[:]) > 0
}

// shallowReader stops the parser, which has no limit of its own, when it has recursed too far.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	if isStackDeep() {
		return 0, errTooDeep
	}
	return r.Reader.Read(buffer)
}
