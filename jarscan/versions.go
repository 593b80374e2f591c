package jarscan

import (
	"slices"
	"strconv"
	"strings"
)

// CompareVersions goes by their numbers, so 1.10 is after 1.9, and 17.0 is 17.
func CompareVersions(a, b string) int { return compareNumbers(versionNumbers(a), versionNumbers(b)) }

// VersionAtLeast reports whether a version has reached one with these numbers. An unknown version,
// which has no number, counts as the newest.
func VersionAtLeast(version string, least ...int) bool {
	numbers := versionNumbers(version)
	return len(numbers) == 0 || compareNumbers(numbers, least) >= 0
}

func versionNumbers(version string) (numbers []int) {
	for _, digits := range strings.FieldsFunc(version, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return numbers
}

// compareNumbers pads the shorter list with zeros.
func compareNumbers(a, b []int) int {
	padded := func(numbers []int) []int {
		return slices.Concat(numbers, make([]int, max(len(a), len(b))-len(numbers)))
	}
	return slices.Compare(padded(a), padded(b))
}
