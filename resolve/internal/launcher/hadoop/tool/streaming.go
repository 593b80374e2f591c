package tool

import (
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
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
	if slices.ContainsFunc(options["jobconf"], func(word job.Text) bool { return word.Known() && !strings.Contains(string(word), "=") }) {
		return nil, &Refusal{"-jobconf", "its value must be KEY=VALUE"}
	}
	return options, nil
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

// Scripts lists the files that the programs of the stages need in the tasks' folder: each program
// that is a script, or else the script that an interpreter is given.
func (o StreamOptions) Scripts() (scripts []string) {
	for _, stage := range []string{"mapper", "combiner", "reducer"} {
		words := strings.Fields(string(o.Get(stage)))
		for _, word := range words[:min(2, len(words))] {
			name := strings.TrimPrefix(word, "./")
			if slices.Contains([]string{".py", ".sh", ".rb", ".pl", ".R", ".php", ".js", ".awk"}, path.Ext(name)) && !strings.Contains(name, "/") && job.Text(name).Known() {
				scripts = append(scripts, name)
				break
			}
		}
	}
	return scripts
}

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
