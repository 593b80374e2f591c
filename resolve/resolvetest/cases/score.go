package cases

import (
	"fmt"
)

// A Score counts results.
type Score struct {
	Failing, Caught, Warned int
	Working, Passed         int
}

// ScoreOf counts the results.
func ScoreOf(results []Result) Score {
	var s Score
	for _, r := range results {
		total, right := &s.Working, &s.Passed
		if r.Launch.Fails {
			total, right = &s.Failing, &s.Caught
		}
		*total++
		switch r.Agreement {
		case Agrees:
			*right++
		case OnlyWarns:
			s.Warned++
		}
	}
	return s
}

// Meets tells whether every working launch passed, at least the share recall of the failing ones
// got an error, and the rest got a warning.
func (s Score) Meets(recall float64) bool {
	return s.Passed == s.Working && s.Caught+s.Warned == s.Failing && float64(s.Caught) >= recall*float64(s.Failing)
}

func (s Score) String() string {
	return fmt.Sprintf("%d/%d failing (+%d warned), %d/%d working", s.Caught, s.Failing, s.Warned, s.Passed, s.Working)
}
