package interp

import (
	"slices"
	"strings"

	"jarscan/classfile"
)

// ending is the best way in which a method can end from an instruction on. Later constants are better.
type ending uint8

const (
	throws       ending = iota
	loopsForever        // it may go round a loop for ever
	exitsWithError
	givesUp // a command returns a status that is not zero, or after a complaint
	exits
	returnsNormally
)

func (b *body) ending(pc int) ending {
	if b.endings == nil {
		b.endings = make([]ending, len(b.Instructions))
		for again := true; again; {
			again = b.improveEndings()
		}
	}
	return b.endings[pc]
}

// improveEndings makes one backward pass, and reports whether it changed the ending of a loop's head.
func (b *body) improveEndings() (again bool) {
	for i, in := range slices.Backward(b.Instructions) {
		best := throws
		switch {
		case in.Op.IsReturn() && b.isCommand && b.givesUp(i):
			best = givesUp
		case in.Op.IsReturn() || in.Op == classfile.Ret:
			best = returnsNormally
		case in.Op == classfile.Invokestatic && b.isExit(int(in.A)):
			best = exits
			if b.takesErrorStatus(i) {
				best = exitsWithError
			}
		case in.Op.FallsThrough():
			best = b.endings[i+1]
		}
		b.eachTarget(i, func(target int) {
			best = max(best, b.endings[target])
			if target <= i {
				best = max(best, loopsForever)
			}
		})
		again = again || best > max(b.endings[i], loopsForever) && b.loopAt(i) >= 0
		b.endings[i] = best
	}
	return again
}

// branchEnding is ending for choosing between branches, where running for ever, or exiting with no error,
// is as good as returning.
func (b *body) branchEnding(pc int) ending {
	if end := b.ending(pc); end == loopsForever || end == exits {
		return returnsNormally
	}
	return b.ending(pc)
}

// handlerEnding is ending for a handler. A finally block that has a loop in it still ends in its throw.
func (b *body) handlerEnding(h classfile.Handler) ending {
	switch end := b.ending(int(h.Target)); {
	case end == givesUp:
		return returnsNormally
	case end != loopsForever:
		return end
	case h.Catches == "":
		return throws
	default:
		return returnsNormally
	}
}

func (b *body) isExit(index int) bool {
	ref := b.class.File.Pool.Ref(index)
	return ref.Name == "exit" && ref.Class == "java/lang/System"
}

// takesErrorStatus reports whether an instruction's operand is a constant that is not zero. That of "ok ? 0 : 1" is none.
func (b *body) takesErrorStatus(pc int) bool {
	status := b.Instructions[max(pc-1, 0)]
	return status.Op == classfile.Iconst && status.A != 0 && !b.isJumpedTo(pc)
}

// givesUp reports whether a return gives a constant that is not zero, or ends a block that writes to System.err.
func (b *body) givesUp(pc int) bool {
	if pc > 0 && b.Instructions[pc].Op == classfile.Ireturn && b.Instructions[pc-1].Op == classfile.Iconst {
		return b.takesErrorStatus(pc)
	}
	if pc == len(b.Instructions)-1 {
		return false // the method's own end
	}
	for pc--; pc >= 0; pc-- {
		in := b.Instructions[pc]
		if !in.Op.FallsThrough() || in.Op.IsConditional() || b.isJumpedTo(pc+1) {
			return false
		}
		if in.Op == classfile.Getstatic && b.class.File.Pool.Ref(int(in.A)).Name == "err" {
			return true
		}
	}
	return false
}

func (b *body) isJumpedTo(target int) bool {
	return slices.ContainsFunc(b.Instructions, func(in classfile.Instruction) bool { return in.Op.Jumps() && int(in.A) == target })
}

// reporting has the names of the methods that put a message together, and print or log it.
var reporting = strings.Fields("<init> append toString format print println printf debug info warn")

// onlyReports reports whether the code goes straight to a return, and writes at most a message on its way.
func (b *body) onlyReports(pc int) bool {
	for _, in := range b.Instructions[pc:] {
		if in.Op.IsCall() && !slices.Contains(reporting, b.class.File.Pool.Ref(int(in.A)).Name) {
			return false
		}
		if in.Op.Jumps() || !in.Op.FallsThrough() {
			return in.Op.IsReturn()
		}
	}
	return false
}
