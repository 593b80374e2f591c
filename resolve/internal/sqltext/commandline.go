package sqltext

import (
	"errors"
	"slices"
	"strings"
)

// A CommandLine holds the options of Hive's shell, which spark-sql takes too.
type CommandLine struct {
	// Text follows -e, and may be empty.
	Text    string
	HasText bool
	// Script follows -f, and each of InitScripts follows -i.
	Script      string
	InitScripts []string
	Database    string
	// Settings come from --hiveconf, and Variables from --hivevar and --define.
	Settings, Variables []Option
}

// valueCounts gives the most words that each option takes.
var valueCounts = map[string]int{
	"e": 1, "f": 1, "i": 1, "database": 1, "hiveconf": 2, "hivevar": 2, "define": 2, "d": 2,
	"S": 0, "silent": 0, "v": 0, "verbose": 0,
}

// ParseCommandLine reads as Commons CLI does: an option may have one hyphen or two, and stray words are dropped.
// An error is a clause that says why the shell stops.
func ParseCommandLine(words []string) (CommandLine, error) {
	var line CommandLine
	for len(words) > 0 {
		word := words[0]
		words = words[1:]
		name, values, isOption := cutOption(word)
		if !isOption && strings.HasPrefix(word, "-") && strings.Trim(word, "-") != "" {
			word, _, _ = strings.Cut(word, "=") // its value may be a secret
			return line, errors.New("it has no option " + word)
		}
		for len(values) < valueCounts[name] && len(words) > 0 && !slices.ContainsFunc(values, isPair) {
			if _, _, isNext := cutOption(words[0]); isNext {
				break
			}
			values, words = append(values, words[0]), words[1:]
		}
		if valueCounts[name] > 0 && len(values) == 0 {
			return line, errors.New("its option " + word + " has no value")
		}
		line.take(name, values)
	}
	if line.HasText && line.Script != "" {
		return line, errors.New("it takes -e or -f, and not both")
	}
	return line, nil
}

func isPair(value string) bool { return strings.Contains(value, "=") }

// cutOption knows -name, --name, --name=value and -nvalue.
func cutOption(word string) (name string, values []string, isOption bool) {
	if len(word) < 2 || word[0] != '-' {
		return "", nil, false
	}
	name, value, isJoined := strings.Cut(strings.TrimPrefix(word[1:], "-"), "=")
	if _, isOption = valueCounts[name]; isOption && isJoined {
		return name, []string{value}, true
	} else if isOption {
		return name, nil, true
	}
	if valueCounts[word[1:2]] > 0 {
		return word[1:2], []string{word[2:]}, true
	}
	return "", nil, false
}

// take keeps the first value of an option that can have only one.
func (l *CommandLine) take(name string, values []string) {
	if len(values) == 0 {
		return
	}
	value := values[0]
	if len(value) > 1 && value[0] == '"' && strings.IndexByte(value[1:], '"') == len(value)-2 {
		value = value[1 : len(value)-1]
	}
	key, setTo, _ := strings.Cut(strings.Join(append([]string{value}, values[1:]...), "="), "=")
	if len(values) == 1 && !isPair(value) {
		setTo = "true"
	}
	switch {
	case name == "e" && !l.HasText:
		l.Text, l.HasText = value, true
	case name == "f" && l.Script == "":
		l.Script = value
	case name == "database" && l.Database == "":
		l.Database = value
	case name == "i":
		l.InitScripts = append(l.InitScripts, value)
	case name == "hiveconf":
		l.Settings = append(l.Settings, Option{key, setTo})
	case valueCounts[name] == 2:
		l.Variables = append(l.Variables, Option{key, setTo})
	}
}
