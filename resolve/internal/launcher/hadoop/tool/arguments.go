package tool

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// A Refusal says why a tool prints its usage and gives up.
type Refusal struct {
	// Word is the argument that is wrong or missing. It holds no value that could be a secret.
	Word   string
	Reason string
}

// nameOf is a word as a Refusal may show it.
func nameOf(word job.Text) string {
	name, _, _ := strings.Cut(word.String(), "=")
	return name
}

func isOption(word job.Text) bool { return strings.HasPrefix(string(word), "-") && word != "-" }

func allKnown(words []job.Text) bool {
	return !slices.ContainsFunc(words, func(word job.Text) bool { return !word.Known() })
}

// suggestion names the one of the names that a word may stand for, to end a reason.
func suggestion(word job.Text, names []string) string {
	if nearest := jarscan.NewSpeller(string(word)).Nearest(names); len(nearest) > 0 {
		return "; the nearest is " + nearest[0]
	}
	return ""
}
