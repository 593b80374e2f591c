package spark

import (
	"fmt"
	"os"
	"slices"

	"jarscan/jarscan/parallel"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/request"
)

// claims reports whether the request is for spark-submit, a shell or Python, or for a job jar that uses Spark.
func claims(r *request.Request) bool {
	if r.Target == "" {
		name := r.CommandName()
		return slices.Contains(launcherNames, name) || slices.Contains(shells, name) || pythonName().MatchString(name)
	}
	job, _ := findJob(r)
	return job != nil
}

// Cloudera's launchers carry Spark's major version.
var launcherNames = []string{"spark-submit", "spark2-submit", "spark3-submit"}

// open reads a request that [claims] accepts. An error means that it runs no program, or is wrong.
func open(r *request.Request) (engine.Launch, error) {
	l := &command{request: r, tars: new(parallel.Memo[string, unpack.Folder])}
	var err error
	if r.Target != "" {
		l.submission, err = submissionOf(r)
	} else if err = r.CheckCommandAlone(); err == nil {
		l.submission, err = parseCommand(r)
	}
	if err != nil {
		return nil, err
	}
	if l.submission.interpreter != nil {
		if err := l.startFromScript(); err != nil {
			return nil, err
		}
	}
	return l, l.findPlatform()
}

// The shells take spark-submit's options, and no application.
const (
	sqlShell    = "spark-sql"
	scalaShell  = "spark-shell"
	pythonShell = "pyspark"
)

var shells = []string{sqlShell, scalaShell, pythonShell}

func parseCommand(r *request.Request) (submission, error) {
	name, words := r.CommandName(), r.Words[1:]
	switch {
	case slices.Contains(shells, name):
		return parseShell(name, words)
	case pythonName().MatchString(name):
		return parsePython(name, words, func(file string) bool {
			_, err := os.Stat(r.Path(file))
			return err == nil
		})
	}
	return parseArguments(words)
}

// parseShell takes spark-submit's options wherever they stand. The other words are the shell's own.
func parseShell(name string, words []string) (submission, error) {
	s := submission{shell: name, resource: noApplication, arguments: []string{}}
	for len(words) > 0 {
		o, rest, complete := cutOption(words)
		switch {
		case slices.Contains(queries, o.name):
			return s, fmt.Errorf("%s %s runs no application", name, o.name)
		case !isOption(o.name):
			s.arguments = append(s.arguments, words[0])
			words = words[1:]
		case !complete:
			return s, fmt.Errorf("%s's %s has no value", name, o.name)
		default:
			s.options = append(s.options, o)
			words = rest
		}
	}
	return s, nil
}
