package main

import (
	"path/filepath"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
)

// listJarsBelow opens the jars of a class path's wildcards, and names each by its place below home.
func listJarsBelow(opener *jarscan.Opener, home string, classPath ...string) ([]snapshot.Entry, error) {
	var entries []snapshot.Entry
	for _, wildcard := range classPath {
		if !jarscan.IsWildcard(wildcard) {
			continue
		}
		for _, jar := range jarscan.ExpandWildcard(wildcard) {
			source, err := opener.Open(jar)
			if err != nil {
				return nil, err
			}
			path := filepath.ToSlash(strings.TrimPrefix(jar, home+string(filepath.Separator)))
			entries = append(entries, snapshot.Entry{Path: path, Source: source})
		}
	}
	return entries, nil
}
