package app

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/request"
)

// readCommand reads `oozie job`, and returns what -D sets.
func (s *Submission) readCommand(r *request.Request) (defines []conf.Property, err error) {
	words := r.Words[1:]
	for len(words) > 0 && strings.HasPrefix(words[0], "-D") { // these are for the client's own JVM
		if name, found := strings.CutPrefix(words[0], "-Duser.name="); found {
			s.User = name
		}
		words = words[1:]
	}
	if len(words) == 0 || words[0] != "job" {
		return nil, errors.New("of Oozie's commands, jarscan checks: oozie job -config FILE -run")
	}
	s.Command = true
	for words = words[1:]; len(words) > 0; {
		var option, value string
		switch option, value, words = nextOption(words); option {
		case "config":
			s.File = r.Path(value)
		case "doas":
			s.User = value
		case "D":
			key, value, found := strings.Cut(value, "=")
			if !found {
				value = "true"
			}
			defines = append(defines, conf.Property{Key: key, Value: value, Origin: conf.Origin{File: "-D " + key}})
		}
	}
	s.Folders = []string{filepath.Dir(s.File), r.Path(".")}
	switch extension := filepath.Ext(s.File); {
	case s.File == "" && len(defines) == 0:
		return nil, errors.New("this oozie command submits no job: it has neither -config nor -D")
	case s.File == "":
		s.Folders = s.Folders[1:]
	case extension != ".properties" && extension != ".xml":
		return nil, fmt.Errorf("%s: Oozie takes only a .properties or an .xml file for -config", s.File)
	}
	return defines, nil
}

// nextOption takes one option off a command, with its value if it has one.
func nextOption(words []string) (option, value string, rest []string) {
	option, rest = strings.TrimLeft(words[0], "-"), words[1:]
	if define, found := strings.CutPrefix(words[0], "-D"); found && define != "" {
		return "D", define, rest
	}
	if option, value, found := strings.Cut(option, "="); found {
		return option, value, rest
	}
	if len(rest) > 0 && slices.Contains([]string{"D", "config", "doas", "oozie", "auth", "username", "password"}, option) {
		return option, rest[0], rest[1:]
	}
	return option, "", rest
}
