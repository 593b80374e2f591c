package launch

import (
	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// EntriesOf lists the entries of a loader and its parents.
func EntriesOf(loader *link.Loader) []link.Entry {
	if loader == nil {
		return nil
	}
	return append(EntriesOf(loader.Parent), loader.Entries...)
}

// SourcesOf has the jars that a loader sees, by path.
func SourcesOf(loader *link.Loader) map[string]*jarscan.Source {
	sources := map[string]*jarscan.Source{}
	for _, e := range EntriesOf(loader) {
		sources[e.Source.Path] = e.Source
	}
	return sources
}
