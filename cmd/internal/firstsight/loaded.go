package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// runLimit ends a run that hangs, as a server does whose main thread has died.
const runLimit = 30 * time.Second

// loadLine matches what -verbose:class prints for a class from a jar: on Java 8, and on later releases.
var loadLine = regexp.MustCompile(`(?:\[Loaded |\[class,load *\] )(\S+) (?:from|source:) file:(\S+\.jar)`)

var releaseFolder = regexp.MustCompile(`^META-INF/versions/\d+/`)

// loadedClasses returns the classes that a working java launch loads from each jar. Only the first call runs it.
func loadedClasses(l cases.Launch) (map[string][]string, error) {
	const file = "classes.json"
	recipe := []any{l.Dir, artifacts.JDKVersions[l.Java], l.Env, l.Command}
	dir, err := artifacts.Cached("loaded/"+l.Case, recipe, func(dir string) error {
		loaded, err := runLogged(l)
		if err != nil {
			return err
		}
		text, err := json.Marshal(loaded)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, file), text, 0o644)
	})
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		return nil, err
	}
	var loaded map[string][]string
	err = json.Unmarshal(text, &loaded)
	return loaded, err
}

func runLogged(l cases.Launch) (map[string][]string, error) {
	l.Command = slices.Insert(slices.Clone(l.Command), 1, "-verbose:class")
	state, output, err := l.Run(runLimit)
	if err != nil {
		return nil, err
	}
	if !state.Success() {
		return nil, fmt.Errorf("the launch does not work with class loading logged: %v", state)
	}
	loaded := map[string][]string{}
	for jar, classes := range parseLoadLog(output) {
		if within, own := strings.CutPrefix(jar, cases.RunFolder+"/"); own {
			jar = filepath.Join(l.Dir, within)
		}
		// A proxy is logged under the jar of its template. The launch may also have written a jar of its own.
		held, _ := classesIn(jar)
		if classes = slices.DeleteFunc(classes, func(class string) bool { return !held[class] }); len(classes) > 0 {
			loaded[jar] = classes
		}
	}
	return loaded, nil
}

// parseLoadLog returns the binary names that the log gives for each jar, apart from Java 8's own jars.
func parseLoadLog(log string) map[string][]string {
	loaded := map[string][]string{}
	for _, match := range loadLine.FindAllStringSubmatch(log, -1) {
		if jar, err := url.PathUnescape(match[2]); err == nil && !strings.Contains(jar, "/jre/lib/") {
			loaded[jar] = append(loaded[jar], match[1])
		}
	}
	return loaded
}

func classesIn(path string) (map[string]bool, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	classes := map[string]bool{}
	for _, entry := range jar.File {
		if name, ok := strings.CutSuffix(entry.Name, ".class"); ok {
			classes[strings.ReplaceAll(releaseFolder.ReplaceAllString(name, ""), "/", ".")] = true
		}
	}
	return classes, nil
}
