// Package conflicts finds the classes that more than one jar defines.
//
// Call [Find]. It compares copies by the checksums in the jars' directories, and inflates only
// those that differ. It follows no manifest Class-Path, and opens no jar inside a jar.
package conflicts

import (
	"cmp"
	"errors"
	"path/filepath"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/link"
)

// Find compares the jars and class folders at or under paths, which are in class-path order.
// It fails if there is no class to compare.
func Find(paths []string, java *jdk.API) (*finding.Conflicts, error) {
	var opener jarscan.Opener
	defer opener.Close()
	entries, problems := open(&opener, paths)
	f := newFinder(entries, java)
	if len(f.winners) == 0 {
		return nil, cmp.Or(errors.Join(problems...), errors.New("those paths hold no classes"))
	}
	conflicts, unread := f.conflicts()
	result := &finding.Conflicts{Java: java.Release, Jars: len(entries), Classes: len(f.winners), Conflicts: conflicts, Problems: []string{}}
	for _, err := range append(problems, unread...) {
		if err != nil {
			result.Problems = append(result.Problems, err.Error())
		}
	}
	return result, nil
}

// Among is [Find] for entries that are open already, in search order. It leaves out what the
// platform hides of its own.
func Among(entries []link.Entry, java *jdk.API) []finding.Conflict {
	conflicts, _ := newFinder(entries, java).conflicts()
	return conflicts
}

func open(opener *jarscan.Opener, paths []string) (entries []link.Entry, problems []error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found, unlisted := jarscan.Discover([]string{path})
		sources, unopened := opener.OpenAll(found)
		problems = append(append(problems, unlisted...), unopened...)
		for _, source := range sources {
			if source == nil {
				continue
			}
			// A file that is named twice, or also by a link, does not conflict with itself.
			file, _ := filepath.Abs(source.Path)
			file, _ = filepath.EvalSymlinks(file)
			if !seen[file] {
				seen[file] = true
				entries = append(entries, link.Entry{Source: source, Wildcard: path})
			}
		}
	}
	return entries, problems
}
