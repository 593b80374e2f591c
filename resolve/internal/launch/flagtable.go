package launch

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strings"

	"jarscan/jarscan/jdk"
)

//go:generate go run jarscan/cmd/internal/genflags flags.txt

//go:embed flags.txt
var flagTable string

// A flagSpec is what a run of releases makes of a -XX flag. The zero one stands for no such flag.
type flagSpec struct {
	first, last int
	// kind is bool, signed, unsigned, double or string; or obsolete, if the JVM only warns of it; or tag, for -Xlog.
	kind string
	// access is product, experimental or diagnostic.
	access      string
	least, most float64
}

// flagHistory is the rows of one flag, oldest first.
type flagHistory []flagSpec

// historyOf searches the table in place, since a launch has only a few flags.
func historyOf(name string) flagHistory {
	var history flagHistory
	for rest := flagTable; ; {
		var found bool
		if _, rest, found = strings.Cut(rest, "\n"+name+" "); !found || !isFlagName(name) {
			return history
		}
		row, _, _ := strings.Cut(rest, "\n")
		spec := flagSpec{least: math.Inf(-1), most: math.Inf(1)}
		_, _ = fmt.Sscan(row, &spec.first, &spec.last, &spec.kind, &spec.access, &spec.least, &spec.most) // most rows end before the range
		history = append(history, spec)
	}
}

func isFlagName(name string) bool { return name != "" && !strings.ContainsAny(name, blanks+"#") }

// spellingOf is the flag that a name stands for in any letter case, or empty.
func spellingOf(name string) string {
	at := strings.Index(strings.ToLower(flagTable), "\n"+strings.ToLower(name)+" ")
	if at < 0 || !isFlagName(name) {
		return ""
	}
	spelling, _, _ := strings.Cut(flagTable[at+1:], " ")
	return spelling
}

func (h flagHistory) at(release int) flagSpec {
	for _, spec := range h {
		if spec.first <= release && release <= spec.last {
			return spec
		}
	}
	return flagSpec{}
}

// recordedAround is a release if the table has it, else the one or two beside it that it has.
func recordedAround(release int) []int {
	releases := jdk.Releases()
	at, found := slices.BinarySearch(releases, release)
	if found {
		return releases[at : at+1]
	}
	return releases[max(at-1, 0):min(at+1, len(releases))]
}
