package jarscan

import (
	"fmt"
	"regexp"
	"strings"
)

// Pattern selects classes by name, in any letter case. The zero value selects all.
//
// A dot or a slash in it matches the separator after a package or an outer class. Plain text matches
// anywhere in a name. A glob, with *, ?, [a-z] or {a,b}, must match to the end of the name, from the
// start of a package's or class's name.
type Pattern struct {
	text    string
	full    *regexp.Regexp
	literal *foldedSearch // a part that every match holds, which is far cheaper to test
}

// ParsePattern reads a pattern, or a class name as people copy it: see [PastedName].
func ParsePattern(text string) (Pattern, error) {
	name, whole := pastedName(text)
	switch {
	case name == "":
		return Pattern{}, nil
	case whole || isGlob(name):
		return compilePattern(segmentStart, name, "$")
	default:
		return compilePattern("", name, "")
	}
}

// ParseName is [ParsePattern] for text that names a whole class, with all of its package or none.
func ParseName(text string) (Pattern, error) {
	name := PastedName(text)
	if strings.ContainsAny(name, "./") && !isClassLike(name) {
		return compilePattern("^", name, "$")
	}
	return compilePattern(segmentStart, name, "$")
}

const segmentStart = "(?:^|[/$])"

func isGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

func compilePattern(before, glob, after string) (Pattern, error) {
	expression, literal := translate(glob)
	full, err := regexp.Compile("(?is)" + before + expression + after)
	if err != nil {
		return Pattern{}, fmt.Errorf("the pattern %q is not a valid glob", glob)
	}
	return Pattern{text: glob, full: full, literal: newFoldedSearch(literal)}, nil
}

// String is the pattern without whatever was pasted around it.
func (p Pattern) String() string { return p.text }

// Matches tests an internal name.
func (p Pattern) Matches(name string) bool {
	return p.full == nil || p.literal.in(name) && p.full.MatchString(name)
}

// translate turns a glob into a regular expression, and finds its longest run of plain ASCII.
func translate(glob string) (expression, literal string) {
	var out strings.Builder
	var inSet bool
	var braces, runStart int
	for i, r := range glob {
		plain := false
		switch {
		case inSet && r == '!' && glob[i-1] == '[':
			out.WriteByte('^')
		case inSet, r == '[':
			out.WriteRune(r)
			inSet = r != ']'
		case r == '*':
			out.WriteString(".*")
		case r == '?':
			out.WriteByte('.')
		case r == '{':
			out.WriteString("(?:")
			braces++
		case r == ',' && braces > 0:
			out.WriteByte('|')
		case r == '}' && braces > 0:
			out.WriteByte(')')
			braces--
		case r == '.' || r == '/':
			out.WriteString("[/$]")
			plain = true
		default:
			out.WriteString(regexp.QuoteMeta(string(r)))
			plain = r < 0x80
		}
		if !plain || braces > 0 {
			runStart = i + len(string(r))
		} else if runStart <= i && i+1-runStart > len(literal) {
			literal = glob[runStart : i+1]
		}
	}
	return out.String(), literal
}

// fold makes ASCII letters lower case, and all separators of a name alike.
func fold(b byte) byte {
	switch {
	case b >= 'A' && b <= 'Z':
		return b + 'a' - 'A'
	case b == '/' || b == '$':
		return '.'
	default:
		return b
	}
}

// foldedSearch is Horspool's substring search on folded bytes. It looks at a few bytes of most
// names, where folding each name first would take as long as opening the jars.
type foldedSearch struct {
	needle []byte
	shift  [256]int // by the unfolded byte under the needle's end
}

func newFoldedSearch(needle string) *foldedSearch {
	s := &foldedSearch{needle: []byte(needle)}
	for i, b := range s.needle {
		s.needle[i] = fold(b)
	}
	last := max(len(needle)-1, 0)
	for b := range s.shift {
		s.shift[b] = last - strings.LastIndexByte(string(s.needle[:last]), fold(byte(b)))
	}
	return s
}

func (s *foldedSearch) in(text string) bool {
	for end := len(s.needle); end <= len(text); end += s.shift[text[end-1]] {
		matched := 0
		for matched < len(s.needle) && fold(text[end-1-matched]) == s.needle[len(s.needle)-1-matched] {
			matched++
		}
		if matched == len(s.needle) {
			return true
		}
	}
	return false
}
