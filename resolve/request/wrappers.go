package request

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A wrapper is a program that runs the rest of its command line.
type wrapper struct {
	// valued lists the options that take a value.
	valued []string
	// operands counts the words between the options and the command.
	operands int
	// apply does to the request what the wrapper does to the launch.
	apply func(r *Request, options []option) error
}

type option struct{ name, value string }

func (o option) is(names ...string) bool { return slices.Contains(names, o.name) }

var wrappers = map[string]wrapper{
	"env": {valued: []string{"-u", "--unset", "-C", "--chdir", "-S", "--split-string"}, apply: (*Request).env},
	"sudo": {valued: []string{
		"-u", "--user", "-g", "--group", "-D", "--chdir", "-p", "--prompt", "-C", "--close-from", "-r", "--role", "-t", "--type",
		"-T", "--command-timeout",
	}, apply: (*Request).sudo},
	"nice":    {valued: []string{"-n", "--adjustment"}},
	"timeout": {valued: []string{"-k", "--kill-after", "-s", "--signal"}, operands: 1},
	"time":    {valued: []string{"-f", "--format", "-o", "--output"}},
	"exec":    {valued: []string{"-a"}},
	"command": {},
	"nohup":   {},
}

// unwrap takes assignments and wrappers off Words, until the launcher comes first.
func (r *Request) unwrap() error {
	for len(r.Words) > 0 {
		if name, value, found := strings.Cut(r.Words[0], "="); found && syntax.ValidName(name) {
			r.environment[name] = value
			r.Words = r.Words[1:]
			r.Dropped = slices.DeleteFunc(r.Dropped, func(dropped string) bool { return dropped == name })
			continue
		}
		w, isWrapper := wrappers[programName(r.Words[0])]
		if !isWrapper {
			return nil
		}
		options, rest := w.cutOptions(r.Words[1:])
		r.Words = rest[min(w.operands, len(rest)):]
		if w.apply != nil {
			if err := w.apply(r, options); err != nil {
				return err
			}
		}
	}
	if r.Target == "" {
		return errors.New("the command names no program to run")
	}
	return nil
}

// cutOptions reads options as getopt does: --name=value, --name value, and bundles such as -Eu hdfs.
func (w wrapper) cutOptions(words []string) (options []option, rest []string) {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		word := words[0]
		words = words[1:]
		if word == "--" {
			break
		}
		options = append(options, w.split(word)...)
		if last := &options[len(options)-1]; last.value == "" && last.is(w.valued...) && len(words) > 0 {
			last.value, words = words[0], words[1:]
		}
	}
	return options, words
}

func (w wrapper) split(word string) []option {
	if word == "-" || strings.HasPrefix(word, "--") {
		name, value, _ := strings.Cut(word, "=")
		return []option{{name, value}}
	}
	var bundle []option
	for i := 1; i < len(word); i++ {
		o := option{name: "-" + word[i:i+1]}
		if o.is(w.valued...) {
			return append(bundle, option{o.name, word[i+1:]})
		}
		bundle = append(bundle, o)
	}
	return bundle
}

func (r *Request) env(options []option) error {
	for _, o := range options {
		switch {
		case o.is("-", "-i", "--ignore-environment"):
			clear(r.environment)
		case o.is("-u", "--unset"):
			delete(r.environment, o.value)
		case o.is("-C", "--chdir"):
			r.Dir = r.Path(o.value)
		default:
			return fmt.Errorf("env %s is not understood: leave it out of the command", o.name)
		}
	}
	return nil
}

// sudo resets the environment, as its default policy does.
func (r *Request) sudo(options []option) error {
	r.User = "root"
	var kept []string
	keepsAll := false
	for _, o := range options {
		switch {
		case o.is("-u", "--user"):
			r.User = o.value
		case o.is("-D", "--chdir"):
			r.Dir = r.Path(o.value)
		case o.is("-E", "--preserve-env"):
			keepsAll = keepsAll || o.value == ""
			kept = append(kept, strings.Split(o.value, ",")...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.environment)) {
		if keepsAll || slices.Contains(kept, name) || locatesInstallation(name) {
			continue
		}
		if strings.HasSuffix(name, "CLASSPATH") && r.environment[name] != "" {
			r.Dropped = append(r.Dropped, name)
		}
		delete(r.environment, name)
	}
	return nil
}

// locatesInstallation picks the variables that are taken to be the same for every account.
func locatesInstallation(name string) bool {
	return name == "PATH" || strings.HasSuffix(name, "_HOME") || strings.HasSuffix(name, "_CONF_DIR")
}
