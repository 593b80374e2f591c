package pig

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
)

// A CommandLine holds Pig's options.
type CommandLine struct {
	// Script is the file to run, and Text what follows -e.
	Script, Text string
	// Parameters are spelt NAME=VALUE, and win over those of ParameterFiles.
	Parameters, ParameterFiles []string
	// Settings come from -D, and give way to PropertyFiles.
	Settings      []conf.Property
	PropertyFiles []string
	Log4jFile     string

	// execType follows -x. With onlyChecks no job runs, and with isEmbedded the script is in another language.
	execType                             string
	onlyChecks, isEmbedded, usesHCatalog bool
	// bootFile runs before the script, if it exists.
	bootFile string
}

// shortNames has the letter of each of Pig's options, and of the generic options that it passes over.
var shortNames = map[string]string{
	"log4jconf": "4", "brief": "b", "check": "c", "debug": "d", "execute": "e", "file": "f", "embedded": "g", "logfile": "l", "param_file": "m",
	"param": "p", "dryrun": "r", "optimizer_off": "t", "verbose": "v", "warning": "w", "exectype": "x", "stop_on_failure": "F",
	"no_multiquery": "M", "no_fetch": "N", "propertyFile": "P",
}

var (
	withValues = strings.Fields("4 d f g l m p t x P D conf fs jt files archives libjars")
	switches   = strings.Fields("b v w F M N secretDebugCmd printCmdDebug")
)

// ParseCommandLine reads Pig's arguments. An error says why they cannot be checked.
func ParseCommandLine(words []string) (line CommandLine, err error) {
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name := strings.TrimLeft(word, "-")
		if short, isLong := shortNames[name]; isLong {
			name = short
		}
		switch {
		case !strings.HasPrefix(word, "-"):
			line.Script = word
		case name == "e":
			line.Text = strings.Join(words, " ")
			return line, nil
		case slices.Contains(withValues, name) && len(words) > 0:
			line.take(name, words[0])
			words = words[1:]
		case strings.HasPrefix(word, "-D") && len(word) > 2:
			line.take("D", word[2:])
		case name == "c", name == "r":
			line.onlyChecks = true
		case name == "useHCatalog":
			line.usesHCatalog = true
		case !slices.Contains(switches, name):
			word, _, _ = strings.Cut(word, "=") // its value may be a secret
			return line, fmt.Errorf("pig runs no script with %s: it has no such option, or the value is missing", word)
		}
	}
	return line, nil
}

func (l *CommandLine) take(name, value string) {
	switch name {
	case "4":
		l.Log4jFile = value
	case "f":
		l.Script = value
	case "g":
		l.isEmbedded = true
	case "m":
		l.ParameterFiles = append(l.ParameterFiles, value)
	case "p":
		l.Parameters = append(l.Parameters, value)
	case "x":
		l.execType = strings.ToLower(value)
	case "P":
		l.PropertyFiles = append(l.PropertyFiles, value)
	case "libjars":
		l.Settings = append(l.Settings, conf.Property{Key: libJarsKey, Value: value})
	case "D":
		key, setTo, _ := strings.Cut(value, "=")
		l.Settings = append(l.Settings, conf.Property{Key: key, Value: setTo})
	}
}
