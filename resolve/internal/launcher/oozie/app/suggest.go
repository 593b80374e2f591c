package app

import (
	"cmp"

	"jarscan/jarscan"
)

// maxSuggestions is how many misspelt names get one. Each is compared with all names of its kind.
const maxSuggestions = 20

// Suggestion proposes the nearest of some names, and else a fallback.
func Suggestion(name string, names []string, fallback string) string {
	if best := jarscan.NearestName(name, names); best != "" {
		return "write " + best + ", if that is what was meant; or " + fallback
	}
	return fallback
}

// suggest is [Suggestion] for the first few names that ask for one.
func (p *Plan) suggest(name, fallback string, names func() []string) string {
	key := [2]string{name, fallback}
	if p.suggestions[key] == "" && len(p.suggestions) < maxSuggestions {
		p.suggestions[key] = Suggestion(name, names(), fallback)
	}
	return cmp.Or(p.suggestions[key], fallback)
}
