package tool

import (
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/texts"
)

// StreamOptions has the values of streaming's options, by their names without a dash. A switch has none.
type StreamOptions map[string][]job.Text

// Streaming's options, by how many values they take.
var (
	streamSwitches = strings.Fields("background verbose info help debug lazyOutput")
	streamLists    = strings.Fields("input file cacheFile cacheArchive")
	streamValues   = strings.Fields(`output mapper combiner reducer dfs additionalconfspec inputformat outputformat partitioner
		numReduceTasks inputreader mapdebug reducedebug jobconf cmdenv io`)
)

// streamOption gives the name of the option that a word is, or "".
func streamOption(word job.Text) string {
	name := strings.TrimPrefix(strings.TrimPrefix(string(word), "-"), "-")
	if isOption(word) && slices.Contains(slices.Concat(streamSwitches, streamLists, streamValues), name) {
		return name
	}
	return ""
}

// ReadStreamOptions reads streaming's arguments that follow the generic options. Both results are nil
// if a word that is not known may be an option.
func ReadStreamOptions(words []job.Text) (StreamOptions, *Refusal) {
	isKnown := allKnown(words)
	options := StreamOptions{}
	for len(words) > 0 {
		name := streamOption(words[0])
		switch {
		case name == "" && !words[0].Known():
			return nil, nil
		case name == "" && isOption(words[0]):
			return nil, &Refusal{nameOf(words[0]), "it has no such option"}
		case name == "":
			return nil, &Refusal{"ARGUMENT", "a word belongs to no option; a command with arguments needs quotes around it"}
		}
		words = words[1:]
		count := 0
		for count < len(words) && streamOption(words[count]) == "" && (slices.Contains(streamLists, name) || count == 0 && slices.Contains(streamValues, name)) {
			count++
		}
		if count == 0 && !slices.Contains(streamSwitches, name) {
			return nil, &Refusal{"-" + name, "the option lacks its value"}
		}
		options[name] = append(options[name], words[:count]...)
		words = words[count:]
	}
	for _, name := range []string{"input", "output"} {
		switch {
		case options.Has(name) || options.AsksForHelp():
		case isKnown:
			return nil, &Refusal{"-" + name, "the option is required"}
		default:
			return nil, nil
		}
	}
	if refusal := options.badValue(); refusal != nil {
		return nil, refusal
	}
	return options, nil
}

func (o StreamOptions) badValue() *Refusal {
	for _, rule := range []struct {
		name, mark string
		needsMark  bool
		reason     string
	}{
		{"jobconf", "=", true, "its value must be KEY=VALUE"},
		{"cacheFile", "#", true, "its value must be URI#NAME"},
		{"cacheArchive", "#", true, "its value must be URI#NAME"},
		{"file", ",", false, "unlike -files, it takes no list with commas"},
	} {
		for _, word := range o[rule.name] {
			if word.Known() && strings.Contains(string(word), rule.mark) != rule.needsMark {
				return &Refusal{"-" + rule.name, rule.reason}
			}
		}
	}
	return nil
}

// Has reports whether an option is given.
func (o StreamOptions) Has(name string) bool {
	_, given := o[name]
	return given
}

// Get is the value that counts of an option that takes one: the first. It is empty if there is none.
func (o StreamOptions) Get(name string) job.Text {
	if len(o[name]) == 0 {
		return ""
	}
	return o[name][0]
}

// AsksForHelp reports whether streaming prints its usage and succeeds.
func (o StreamOptions) AsksForHelp() bool { return o.Has("help") || o.Has("info") }

// A Script is a file that the program of a stage needs in the tasks' folder.
type Script struct {
	Name string
	// IsProgram says that it is run itself, and not given to an interpreter.
	IsProgram bool
}

// Script gives that of the mapper, combiner or reducer: the program if that is a script, or else the script that an interpreter is given.
func (o StreamOptions) Script(stage string) (script Script, found bool) {
	words := strings.Fields(string(o.Get(stage)))
	for i, word := range words[:min(2, len(words))] {
		name := strings.TrimPrefix(word, "./")
		if slices.Contains([]string{".py", ".sh", ".rb", ".pl", ".R", ".php", ".js", ".awk"}, path.Ext(name)) && !strings.Contains(name, "/") && job.Text(name).Known() {
			return Script{name, i == 0}, true
		}
	}
	return script, false
}

// spoiltInterpreter matches a first line in which a carriage return ends the name of the interpreter.
var spoiltInterpreter = texts.LazyPattern(`\A#![ \t]*(?:\S*/env[ \t]+)?[^\s-]\S*\r`)

// NamesNoInterpreter reports whether a script cannot be run as a program, since it has Windows line ends.
func NamesNoInterpreter(script []byte) bool { return spoiltInterpreter().Match(script) }

// CutStreamCommand takes off the word that may stand before streaming's generic options. It gives
// that in lower case, or "" if there is none.
func CutStreamCommand(words []job.Text) (command string, rest []job.Text) {
	if len(words) > 0 {
		if first := strings.ToLower(string(words[0])); first == "streamjob" || first == "dumptb" || first == "loadtb" {
			return first, words[1:]
		}
	}
	return "", words
}
