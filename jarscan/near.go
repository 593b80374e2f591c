package jarscan

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"jarscan/classfile"
)

const maxNearNames = 5

// NearestName gives the name that is at most two edits from a mistyped one, or "". It compares whole
// names of any kind, such as those of files; a [Speller] knows the parts of a class's name.
func NearestName(name string, names []string) string {
	best, least := "", min(len(name), 3)
	for _, candidate := range names {
		if difference := len(candidate) - len(name); candidate == name || difference > 2 || difference < -2 {
			continue
		}
		if distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)); distance < least {
			best, least = candidate, distance
		}
	}
	return best
}

// Speller finds the class names that are close to a mistyped one. It compares simple names, so it
// also finds a class that is in another package.
type Speller struct {
	full, simple string // in lower case
	letters      uint32
	tolerance    int
}

// NewSpeller takes a name in any form, or a pattern.
func NewSpeller(name string) Speller {
	segments := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./$*?[]{},", r) })
	simple := ""
	for _, segment := range segments {
		if isClassLike(segment) || !isClassLike(simple) { // a member's name may follow the class's
			simple = segment
		}
	}
	return Speller{
		full: strings.ToLower(classfile.InternalName(name)), simple: strings.ToLower(simple),
		letters: letterSet(simple), tolerance: min(len(simple)/4, 3),
	}
}

// IsNear reports whether an internal name is close. It is fast enough to ask of every class.
func (s Speller) IsNear(name string) bool { return s.distance(name) <= s.tolerance }

// Nearest picks the closest few of some internal names, and gives them as binary names, best first.
func (s Speller) Nearest(names []string) []string {
	type candidate struct {
		name         string
		simple, full int
	}
	var candidates []candidate
	for _, name := range names {
		if distance := s.distance(name); distance <= s.tolerance {
			candidates = append(candidates, candidate{name, distance, levenshtein.ComputeDistance(s.full, strings.ToLower(name))})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(a.simple-b.simple, a.full-b.full, strings.Compare(a.name, b.name))
	})
	candidates = slices.Compact(candidates)
	var nearest []string
	for _, c := range candidates[:min(len(candidates), maxNearNames)] {
		nearest = append(nearest, classfile.BinaryName(c.name))
	}
	return nearest
}

// distance counts the edits to a class's simple name, or one more than those to the start of it.
// Past the tolerance it is not exact.
func (s Speller) distance(name string) int {
	simple, penalty := lastSegment(name), 0
	if len(simple) > len(s.simple)+s.tolerance {
		simple, penalty = simple[:len(s.simple)], 1
	}
	// Each letter that only one of the names has takes an edit.
	if simple == "" || len(simple) < len(s.simple)-s.tolerance || bits.OnesCount32(s.letters&^letterSet(simple))+penalty > s.tolerance {
		return s.tolerance + 1
	}
	return levenshtein.ComputeDistance(s.simple, strings.ToLower(simple)) + penalty
}

// letterSet has a bit for each ASCII letter of a name, whatever its case.
func letterSet(name string) (set uint32) {
	for i := range len(name) {
		set |= 1 << (name[i] % 32)
	}
	return set
}
