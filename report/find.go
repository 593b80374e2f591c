package report

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"jarscan/jarscan"
	"jarscan/jarscan/search"
	"jarscan/jarscan/search/roles"
)

// Matches writes the classes that find found, as a table with a row for each role.
func (t Terminal) Matches(w io.Writer, matches []search.Match) error {
	var rows [][]string
	for _, m := range matches {
		if len(m.Roles) == 0 {
			rows = append(rows, []string{m.Name, "", "", "", "", m.Jar})
		}
		for _, part := range m.Roles {
			rows = append(rows, []string{m.Name, roleName(m, part), string(part.API), shortPair(part.Input), shortPair(part.Output), m.Jar})
		}
	}
	return t.table(w, []string{"CLASS", "ROLE", "API", "INPUT", "OUTPUT", "JAR"}, rows)
}

func roleName(m search.Match, part roles.Part) string {
	if m.Abstract {
		return "abstract " + string(part.Role)
	}
	return string(part.Role)
}

func pairText(pair *roles.Pair) string {
	if pair == nil {
		return ""
	}
	return strings.TrimSuffix(pair.Key+", "+pair.Value, ", ")
}

// shortPair leaves out the packages, which would double a table's width.
func shortPair(pair *roles.Pair) string {
	var short []byte
	nameStart := 0
	for _, b := range []byte(pairText(pair)) {
		if b == '.' {
			short = short[:nameStart]
			continue
		}
		short = append(short, b)
		if b == ' ' || b == '<' {
			nameStart = len(short)
		}
	}
	return string(short)
}

// Names writes each binary name once, on a line of its own.
func Names(w io.Writer, matches []search.Match) error {
	var text strings.Builder
	for i, m := range matches {
		if i == 0 || m.Name != matches[i-1].Name {
			text.WriteString(Safe(m.Name) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// SearchJSON writes the result of find or show.
func SearchJSON[T any](w io.Writer, result *search.Result[T]) error {
	type problem struct {
		Path  string `json:"path"`
		Cause string `json:"cause"`
	}
	problems := []problem{}
	for _, err := range result.Problems {
		input, _ := errors.AsType[*jarscan.InputError](err)
		input = cmp.Or(input, &jarscan.InputError{Err: err})
		problems = append(problems, problem{input.Path, input.Err.Error()})
	}
	return JSON(w, struct {
		Schema   int       `json:"schema"`
		Classes  []T       `json:"classes"`
		Near     []string  `json:"near"`
		Problems []problem `json:"problems"`
	}{1, result.Classes, append([]string{}, result.Near...), problems})
}
