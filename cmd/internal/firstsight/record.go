package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"golang.org/x/tools/txtar"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

var wildcard = regexp.MustCompile(`\$(\w+)/\*`)

// seedOf spells a launch from the command line as a seed.
func seedOf(coordinates []string, java int, command []string) []byte {
	// Cases expand variables after quotes are removed, and never expand wildcards.
	launch := strings.NewReplacer(`\$`, "$", `\*`, "*").Replace(shellquote.Join(command...))
	return fmt.Appendf(nil, "maven LIB %s\npass %d :: %s\n", strings.Join(coordinates, " "), java, launch)
}

// record writes the seed to dir as a case, with the launches that follow from its own.
func record(out io.Writer, dir, name string, seed []byte) error {
	p, err := openSeed(name, seed)
	if err != nil {
		return err
	}
	lines, err := p.derive()
	if err != nil {
		return err
	}
	text := withLines(seed, lines)

	// The case has more maven lines than its seed, so it is cached apart from it.
	_, launches, err := prepare(name, text)
	if err != nil {
		return err
	}
	if _, err := loadedClasses(launches[0]); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	failing := len(slices.DeleteFunc(slices.Clone(launches), func(l cases.Launch) bool { return !l.Fails }))
	fmt.Fprintf(out, "%-28s %d failing, %d working\n", name, failing, len(launches)-failing)
	return os.WriteFile(filepath.Join(dir, name+".txtar"), text, 0o644)
}

// withLines adds lines to a case, before its files.
func withLines(text []byte, lines []string) []byte {
	archive := txtar.Parse(text)
	archive.Comment = slices.Clone(archive.Comment) // the files lie right behind it
	for _, line := range lines {
		archive.Comment = fmt.Appendln(archive.Comment, line)
	}
	if len(archive.Files) == 0 {
		archive.Files = []txtar.File{{Name: "empty"}} // so that unpacking the case always makes a folder to run in
	}
	return txtar.Format(archive)
}

func prepare(name string, text []byte) (*cases.Case, []cases.Launch, error) {
	c, err := cases.Parse(name, text)
	if err != nil {
		return nil, nil, err
	}
	launches, err := cases.Prepare([]*cases.Case{c})
	return c, launches, err
}

// openSeed builds a seed, and runs its launch to learn what that loads.
func openSeed(name string, seed []byte) (*program, error) {
	c, launches, err := prepare(name, seed)
	if err != nil {
		return nil, err
	}
	if len(launches) != 1 || launches[0].Fails || launches[0].Command[0] != "java" {
		return nil, errors.New("a seed has one launch: a pass line that runs java")
	}
	l := launches[0]
	match := wildcard.FindStringSubmatch(l.Label)
	if match == nil {
		return nil, errors.New("the launch must have a maven folder on its class path, as in $LIB/*")
	}
	folder, err := c.Libs(match[1])
	if err != nil {
		return nil, err
	}
	p := &program{name: name, java: l.Java, folder: "$" + match[1], run: realRuns(l, folder)}
	_, p.launch, _ = strings.Cut(l.Label, " :: ")

	paths, err := filepath.Glob(filepath.Join(folder, "*.jar"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		classes, err := classesIn(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		isMain := slices.ContainsFunc(l.Command, func(word string) bool { return classes[word] })
		p.jars = append(p.jars, jar{name: filepath.Base(path), classes: classes, isMain: isMain})
	}
	if p.whole, err = p.run("", p.jars); err != nil {
		return nil, err
	}
	if p.whole.exit != 0 {
		return nil, fmt.Errorf("the launch exits with %d:\n%.2000s", p.whole.exit, p.whole.output)
	}
	loaded, err := loadedClasses(l)
	for i, path := range paths {
		p.jars[i].loaded = len(loaded[path]) > 0
	}
	return p, err
}

// realRuns runs the launch with other jars in place of all those of the folder.
func realRuns(l cases.Launch, folder string) runner {
	return func(first string, jars []jar) (outcome, error) {
		path := pathOf(folder, jars)
		if first != "" {
			old, err := artifacts.Libs(first, noDependencies)
			if err != nil {
				return outcome{}, err
			}
			path = cases.JoinPath(old+"/*", folder+"/*")
		}
		changed := l
		changed.Command = nil
		for _, word := range l.Command {
			changed.Command = append(changed.Command, strings.ReplaceAll(word, folder+"/*", path))
		}
		state, output, err := changed.Run(runLimit)
		return outcome{state.ExitCode(), output}, err
	}
}
