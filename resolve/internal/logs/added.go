package logs

import (
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/link"
)

// A place is where in a log a dialect's shape is tried.
type place int

const (
	anywhere place = iota
	anywhereLast
	afterError
	inClassNotFound
)

// Anywhere is a message that comes in any part of a ClassNotFoundException's, or of that of a throwable
// which is not the JVM's own. Needs is text that any match holds, and detail may refer to groups, as ${other}.
func Anywhere(kind link.Kind, needs, pattern, detail string) Shape {
	return Shape{place: anywhere, pattern: lazy(pattern), needs: needs, kind: kind, detail: detail}
}

// AnywhereLast is [Anywhere] for a message that counts only if no other such shape matches.
func AnywhereLast(kind link.Kind, needs, pattern, detail string) Shape {
	s := Anywhere(kind, needs, pattern, detail)
	s.place = anywhereLast
	return s
}

// AfterError is a message that follows "Error:", in place of the throwable that throws names.
func AfterError(kind link.Kind, throws, needs, pattern string) Shape {
	return Shape{place: afterError, pattern: lazy(`^` + pattern), needs: needs, kind: kind, throws: throws}
}

// InClassNotFound is the start of a ClassNotFoundException's message that means more than a missing class.
func InClassNotFound(kind link.Kind, pattern string) Shape {
	return Shape{place: inClassNotFound, pattern: lazy(`^` + pattern), kind: kind}
}

// addedShapes are those that platforms and libraries add to the JVM's, each list in the order of matching.
type addedShapes struct {
	anywhere, afterError, inClassNotFound []Shape
	// opening matches what stands between a throwable's name and its message.
	opening func() *regexp.Regexp
	// bareWords are the JVM's, and those that the preambles need.
	bareWords []string
}

func addedShapesOf(d *Dialect) *addedShapes {
	at := map[place][]Shape{}
	for _, s := range d.Shapes {
		at[s.place] = append(at[s.place], s)
	}
	var preambles []string
	words := slices.Clone(bareWords)
	for _, p := range d.Preambles {
		preambles = append(preambles, p.Pattern)
		words = append(words, p.Needs)
	}
	return &addedShapes{
		opening:         lazy(`^(?:` + strings.Join(append(preambles, `[:,]?`), "|") + `)[\s>|]*`),
		bareWords:       words,
		anywhere:        slices.Concat(at[anywhere], libraryShapes, at[anywhereLast]),
		afterError:      at[afterError],
		inClassNotFound: at[inClassNotFound],
	}
}

// around lists all the shapes to try on a throwable's message, in order.
func (a *addedShapes) around(t *throwable) []Shape {
	switch {
	case t.isBare():
		return slices.Concat(a.afterError, t.shapes(), a.anywhere)
	case t.name == classNotFound:
		return slices.Concat(a.anywhere, a.inClassNotFound, t.shapes())
	}
	return t.shapes()
}

// mayMatch is a quick test of whether any of the shapes could match a message.
func mayMatch(shapes []Shape, message []byte) bool {
	return slices.ContainsFunc(shapes, func(s Shape) bool { return containsAny(message, s.needs) })
}
