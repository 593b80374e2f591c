package linktest

import (
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// Case is a written program and its known outcomes.
type Case struct {
	Name    string
	Program Program
	// Detail is text that the description of its failure on Java 17 holds.
	Detail   string
	outcomes string
}

// ReadCases reads a txtar file of cases; resolve/link/testdata/cases.txtar explains the format.
func ReadCases(path string) ([]Case, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(archive.Files))
	for i, file := range archive.Files {
		outcomes, text, _ := strings.Cut(string(file.Data), "\n")
		var detail string
		if rest, found := strings.CutPrefix(text, "# "); found {
			detail, text, _ = strings.Cut(rest, "\n")
		}
		cases[i] = Case{Name: file.Name, Program: Program(text), Detail: detail, outcomes: outcomes}
	}
	return cases, nil
}

// On is the case's outcome on a Java release, as [Outcome] spells it.
func (c Case) On(release int) string {
	outcomes := strings.Split(c.outcomes, "; ")
	outcome := outcomes[0]
	for _, later := range outcomes[1:] {
		number, text, _ := strings.Cut(later, ": ")
		if since, _ := strconv.Atoi(number); since <= release {
			outcome = text
		}
	}
	return outcome
}
