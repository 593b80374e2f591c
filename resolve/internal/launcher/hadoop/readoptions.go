package hadoop

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

// ReadOptions is [launch.ReadOptions] for options that come from several places. The chain of each
// draft has the places that it is due to, and it is only a warning if one of those is not sure.
func (c *Cluster) ReadOptions(given platform.JVMOptions) *launch.Options {
	options := c.readSome(given, func(platform.Option) bool { return true })
	var places []platform.Option
	for _, name := range platform.JVMVariables {
		places = append(places, given.Variables[name]...)
	}
	places = slices.CompactFunc(append(places, given.Line...), isSamePlace)
	for i := range options.Drafts {
		d := &options.Drafts[i]
		for _, place := range places {
			if !slices.Contains(d.Chain, place.From) && c.isDueTo(*d, given, place) {
				d.Chain = append(d.Chain, place.From)
				if place.Unsure && d.IsError() {
					d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Conditional})
				}
			}
		}
	}
	return options
}

func isSamePlace(a, b platform.Option) bool { return a.From == b.From }

// isDueTo reports whether the options of one place bring a draft about, alone or with the others.
func (c *Cluster) isDueTo(d engine.Draft, given platform.JVMOptions, place platform.Option) bool {
	arises := func(takes func(platform.Option) bool) bool {
		return slices.ContainsFunc(c.readSome(given, takes).Drafts, func(other engine.Draft) bool {
			return other.Key() == d.Key()
		})
	}
	return arises(func(o platform.Option) bool { return isSamePlace(o, place) }) ||
		!arises(func(o platform.Option) bool { return !isSamePlace(o, place) })
}

func (c *Cluster) readSome(given platform.JVMOptions, takes func(platform.Option) bool) *launch.Options {
	wordsOf := func(options []platform.Option) (words []string) {
		for _, option := range options {
			if takes(option) {
				words = append(words, option.Word)
			}
		}
		return words
	}
	getenv := func(name string) string { return strings.Join(wordsOf(given.Variables[name]), " ") }
	return launch.ReadOptions(c.Runtime.API, launch.WithEnvironment(c.release(), getenv, hideSplitValues(wordsOf(given.Line))))
}

// hideSplitValues hides what a blank has cut off a -D. The JVM fails over it, but it may be part of a secret.
func hideSplitValues(words []string) []string {
	afterProperty := false
	for i, word := range words {
		if strings.HasPrefix(word, "-") {
			afterProperty = strings.HasPrefix(word, "-D")
		} else if afterProperty && !strings.ContainsAny(word[:min(1, len(word))], "@$`{\r") {
			words[i] = request.Hidden
		}
	}
	return words
}
