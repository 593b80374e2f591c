//go:build unix

package main

import (
	"archive/zip"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/resolvetest/cases"
)

// A plainLaunch is `java -cp JARS MAIN ...` with no other option or variable: all that a peer can be told.
type plainLaunch struct {
	cases.Launch
	classPath []string
	mainClass string
}

func plainLaunches(family string) ([]plainLaunch, error) {
	loaded, err := cases.Load(casesDir, family)
	if err != nil {
		return nil, err
	}
	all, err := cases.Prepare(loaded)
	var plain []plainLaunch
	for _, l := range all {
		if p, ok := asPlain(l); ok {
			plain = append(plain, p)
		}
	}
	return plain, err
}

func asPlain(l cases.Launch) (plainLaunch, bool) {
	words := l.Command
	if len(l.Env) > 0 || len(words) < 4 || words[0] != "java" || words[1] != "-cp" || strings.HasPrefix(words[3], "-") {
		return plainLaunch{}, false
	}
	jars, err := cases.Jars(l.Dir, words[2])
	isNoJar := func(path string) bool { return filepath.Ext(path) != ".jar" }
	return plainLaunch{l, jars, words[3]}, err == nil && len(jars) > 0 && !slices.ContainsFunc(jars, isNoJar)
}

// start returns the jar that has the main class, and one that has nothing else. Peers follow
// references from whole jars, and most cases keep many programs in one. If the main class is
// nowhere, both are the first jar.
func (l plainLaunch) start() (jobJar, mainOnly string, err error) {
	for _, jar := range l.classPath {
		if mainOnly, err = extract(jar, l.mainClass); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, zip.ErrFormat) {
			return jar, mainOnly, err
		}
	}
	return l.classPath[0], l.classPath[0], nil
}

// draw picks items at random, the same ones for the same seed. A size of 0 takes all.
func draw[T any](items []T, size int, seed uint64) []T {
	if size <= 0 || size >= len(items) {
		return items
	}
	shuffled := slices.Clone(items)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	return shuffled[:size]
}
