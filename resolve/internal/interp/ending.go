package interp

import (
	"slices"

	"jarscan/classfile"
)

// ending is the best way in which a method can end from an instruction on. Later constants are better.
type ending uint8

const (
	throws       ending = iota
	loopsForever        // it may go round a loop for ever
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
		case in.Op.IsReturn() || in.Op == classfile.Ret:
			best = returnsNormally
		case in.Op == classfile.Invokestatic && b.isExit(int(in.A)):
			best = exits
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

// branchEnding is ending for choosing between branches, where running for ever is as good as returning.
func (b *body) branchEnding(pc int) ending {
	if b.ending(pc) == loopsForever {
		return returnsNormally
	}
	return b.ending(pc)
}

// handlerEnding is branchEnding for a handler. A finally block that has a loop in it still ends in its throw.
func (b *body) handlerEnding(h classfile.Handler) ending {
	if h.Catches == "" && b.ending(int(h.Target)) == loopsForever {
		return throws
	}
	return b.branchEnding(int(h.Target))
}

func (b *body) isExit(index int) bool {
	ref := b.class.File.Pool.Ref(index)
	return ref.Name == "exit" && ref.Class == "java/lang/System"
}
