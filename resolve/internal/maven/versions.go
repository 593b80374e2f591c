package maven

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

var (
	versionPart  = texts.LazyPattern(`\d+|[^\d._+-]+`)
	versionRange = texts.LazyPattern(`^([\[\](])\s*([^\s,\[\]()]*)\s*,\s*([^\s,\[\]()]*)\s*([\[\])])$`)
)

// wordRanks are the words that Ivy does not order by their letters.
var wordRanks = map[string]int{"dev": -1, "rc": 1, "final": 2}

// compareVersions orders versions as Ivy does: 1.0-beta, 1.0-rc1, 1.0, 1.0.0, 1.10.
func compareVersions(a, b string) int {
	x, y := versionPart().FindAllString(a, -1), versionPart().FindAllString(b, -1)
	for i := range max(len(x), len(y)) {
		p, q := partAt(x, i), partAt(y, i)
		if order := cmp.Or(cmp.Compare(p.kind, q.kind), cmp.Compare(p.rank, q.rank), strings.Compare(p.text, q.text)); order != 0 {
			return order
		}
	}
	return 0
}

// A part of a version is a word, the end, or a number, in rising order.
type part struct {
	kind, rank int
	text       string
}

func partAt(parts []string, i int) part {
	switch {
	case i >= len(parts):
		return part{}
	case parts[i][0] >= '0' && parts[i][0] <= '9':
		digits := strings.TrimLeft(parts[i], "0")
		return part{1, len(digits), digits}
	}
	return part{-1, wordRanks[strings.ToLower(parts[i])], parts[i]}
}

func isSnapshot(version string) bool { return strings.HasSuffix(version, "SNAPSHOT") }

// exactVersion takes the brackets off [1.2], which is Maven's way to insist on a version.
func exactVersion(version string) string {
	if strings.HasPrefix(version, "[") && strings.HasSuffix(version, "]") && !strings.Contains(version, ",") {
		return version[1 : len(version)-1]
	}
	return version
}

// dynamic gives the test for a version that stands for several, such as [1.2,2), 1.+ or latest.release. Otherwise it gives nil.
func dynamic(wanted string) func(version string) bool {
	if prefix, isOpen := strings.CutSuffix(wanted, "+"); isOpen {
		return func(version string) bool { return strings.HasPrefix(version, prefix) }
	}
	if status, isLatest := strings.CutPrefix(wanted, "latest."); isLatest {
		return func(version string) bool { return status == "integration" || !isSnapshot(version) }
	}
	bounds := versionRange().FindStringSubmatch(wanted)
	if bounds == nil {
		return nil
	}
	return func(version string) bool {
		above, below := compareVersions(version, bounds[2]), compareVersions(bounds[3], version)
		return (bounds[2] == "" || above > 0 || above == 0 && bounds[1] == "[") && (bounds[3] == "" || below > 0 || below == 0 && bounds[4] == "]")
	}
}

// newest is empty if no version fits.
func newest(versions []string, fits func(string) bool) string {
	versions = slices.DeleteFunc(slices.Clone(versions), func(version string) bool { return !fits(version) })
	if len(versions) == 0 {
		return ""
	}
	return slices.MaxFunc(versions, compareVersions)
}
