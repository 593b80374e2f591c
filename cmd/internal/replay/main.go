// Replay tells whether generated Oozie workflows do the same job as their drivers.
//
//	replay [-jarscan BINARY] [-hadoop HOME] [-only GLOB] FOLDER
//
// FOLDER has the input files in data/, and drivers.txt, with a line for each driver:
//
//	NAME [--action java] [--lib FOLDER]... JAR CLASS ARGUMENT...
//
// Each driver is run in Hadoop's local mode on Java 8, in a copy of data/. So are the actions of the
// workflow that jarscan writes for the same arguments, with that folder as the user's home. The
// files that the two leave are then compared. Everything stays in FOLDER/runs, where a driver's run is reused.
// The exit status is 1 if jarscan passed a workflow that does another job.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
)

func main() {
	jarscan := flag.String("jarscan", "bin/jarscan", "the binary that generates the workflows")
	hadoop := flag.String("hadoop", "", "the installation that runs the jobs (default: Hadoop 2.7.3)")
	only := flag.String("only", "*", "replay the drivers whose names match")
	flag.Parse()
	if err := run(os.Stdout, flag.Args(), *jarscan, *hadoop, *only); err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(1)
	}
}

func run(out io.Writer, folders []string, jarscan, hadoop, only string) error {
	if len(folders) != 1 {
		return errors.New("give one folder, with drivers.txt and data/")
	}
	r, err := newRunner(folders[0], jarscan, hadoop)
	if err != nil {
		return err
	}
	drivers, err := readDrivers(r.folder)
	if err != nil {
		return err
	}
	counts := map[grade]int{}
	for _, d := range drivers {
		if chosen, _ := path.Match(only, d.name); !chosen {
			continue
		}
		got, detail, err := r.replay(d)
		if err != nil {
			return fmt.Errorf("%s: %w", d.name, err)
		}
		counts[got]++
		fmt.Fprintf(out, "%-28s %-40s %s\n", got, d.name, detail)
	}
	fmt.Fprintln(out)
	for _, g := range grades {
		fmt.Fprintf(out, "%4d %s\n", counts[g], g)
	}
	if counts[falsePass] > 0 {
		return errors.New("a workflow that passed does another job")
	}
	return nil
}

// A driver is a line of drivers.txt. Its jar and libraries are absolute.
type driver struct {
	name, jar, class string
	action           string
	libs, args       []string
}

func readDrivers(folder string) ([]driver, error) {
	list := filepath.Join(folder, "drivers.txt")
	text, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	var drivers []driver
	for i, line := range strings.Split(string(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		words, err := shellquote.Split(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", list, i+1, err)
		}
		d := driver{name: words[0], action: "map-reduce"}
		if words = words[1:]; len(words) > 1 && words[0] == "--action" {
			d.action, words = words[1], words[2:]
		}
		for ; len(words) > 1 && words[0] == "--lib"; words = words[2:] {
			d.libs = append(d.libs, filepath.Join(folder, words[1]))
		}
		if len(words) < 2 || d.name != filepath.Base(d.name) || strings.HasPrefix(d.name, ".") {
			return nil, fmt.Errorf("%s:%d: give a plain name, a jar and a class", list, i+1)
		}
		d.jar, d.class, d.args = filepath.Join(folder, words[0]), words[1], words[2:]
		drivers = append(drivers, d)
	}
	return drivers, nil
}
