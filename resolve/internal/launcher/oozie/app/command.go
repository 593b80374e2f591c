package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/request"
)

// A command is what an `oozie job` line says.
type command struct {
	// options has the first value of each option that takes one, since Oozie ignores any other.
	options map[string]string
	defines []conf.Property
	// account is the user.name of the client's own JVM, if that is set.
	account string
}

// valueOptions are those of the options with a value that can come with -config or -D.
var valueOptions = []string{
	"config", "doas", "oozie", "auth", "username", "password", "rerun", "update", "runjar", "submitjar", "validatejar",
}

// readCommand reads `oozie job`, and returns what -D sets.
func (s *Submission) readCommand(r *request.Request) ([]conf.Property, error) {
	c, err := parseCommand(append(strings.Fields(r.Getenv("OOZIE_CLIENT_OPTS")), r.Words[1:]...))
	if err != nil {
		return nil, err
	}
	s.isCommand = true
	s.isRerun = c.options["rerun"] != ""
	s.user = cmp.Or(c.options["doas"], c.account, s.user)
	s.Folders = []string{r.Path(".")}
	switch file := c.options["config"]; {
	case c.options["runjar"]+c.options["submitjar"]+c.options["validatejar"] != "":
		return nil, errors.New("this oozie command makes its workflow by running a jar: write it out with -validatejar, and check that")
	case file == "" && (len(c.defines) == 0 || s.isRerun):
		return nil, errors.New("this oozie command names no application: it has no -config")
	case file == "":
	case filepath.Ext(file) != ".properties" && filepath.Ext(file) != ".xml":
		return nil, fmt.Errorf("%s: Oozie takes only a .properties or an .xml file for -config", file)
	default:
		s.file = r.Path(file)
		s.Folders = slices.Insert(s.Folders, 0, filepath.Dir(s.file))
	}
	return c.defines, nil
}

// parseCommand reads the options of the client's JVM, the word job, and the options after it.
func parseCommand(words []string) (*command, error) {
	c := &command{options: map[string]string{}}
	for ; len(words) > 0 && isOption(words[0]); words = words[1:] {
		if name, found := strings.CutPrefix(words[0], "-Duser.name="); found {
			c.account = name
		}
	}
	if len(words) == 0 || words[0] != "job" {
		return nil, errors.New("of Oozie's commands, jarscan checks: oozie job -config FILE -run")
	}
	for words = words[1:]; len(words) > 0; {
		words = c.takeOption(words[0], words[1:])
	}
	return c, nil
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

// takeOption reads one option as the GnuParser of Commons CLI does, and returns the words after it.
func (c *command) takeOption(word string, rest []string) []string {
	name, value, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
	if define, found := strings.CutPrefix(word, "-D"); found && name != "D" {
		name = "D"
		value = define
		hasValue = true
	}
	if !isOption(word) || name != "D" && !slices.Contains(valueOptions, name) {
		return rest
	}
	if !hasValue && len(rest) > 0 {
		value = rest[0]
		rest = rest[1:]
	}
	if name == "D" {
		return c.define(value, rest)
	}
	c.options[name] = cmp.Or(c.options[name], value)
	return rest
}

// define reads key=value. A key alone takes the next word for its value, unless that is an option.
func (c *command) define(text string, rest []string) []string {
	key, value, found := strings.Cut(text, "=")
	switch {
	case found:
	case len(rest) > 0 && !isOption(rest[0]):
		value = rest[0]
		rest = rest[1:]
	default:
		value = "true"
	}
	c.defines = append(c.defines, conf.Property{Key: key, Value: value, Origin: conf.Origin{File: "-D " + key}})
	return rest
}
