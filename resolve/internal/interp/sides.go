package interp

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// test stands for one undecided test, and is shared by the conditions of its sides.
type test struct{ sides int }

// sideKey is one side of a test, on which a class is known to fail.
type sideKey struct {
	cause link.FailureKey
	test  *test
	side  int
}

// failingSides finds the failures that come on every side of a test, and so do not hang on it.
type failingSides map[sideKey]bool

// add notes that a cause fails wherever a condition is met. It gives the surest condition of which
// that is now known.
func (s failingSides) add(cause link.FailureKey, c *Condition) *Condition {
	switch {
	case c == nil:
		return nil
	case c.either != nil:
		return surer(s.add(cause, c.either[0]), s.add(cause, c.either[1]))
	case c.test == nil:
		return c
	}
	s[sideKey{cause, c.test, c.side}] = true
	for side := range c.test.sides {
		if !s[sideKey{cause, c.test, side}] {
			return c
		}
	}
	return s.add(cause, c.Outer)
}

// causeOf is the same for the absent classes and members of one package, since one jar would bring them all.
func causeOf(failure *link.Failure) link.FailureKey {
	isAbsent := failure.Kind == link.MissingClass || failure.Kind == link.MissingMethod || failure.Kind == link.MissingField
	if !isAbsent || !strings.Contains(failure.Class, "/") {
		return failure.Key()
	}
	return (&link.Failure{Class: classfile.PackageOf(failure.Class)}).Key()
}
