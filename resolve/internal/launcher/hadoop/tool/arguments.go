package tool

import (
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

// A Refusal says why a tool prints its usage and gives up.
type Refusal struct {
	// Word is the argument that is wrong or missing. It holds no value that could be a secret.
	Word   string
	Reason string
}

// nameOf is a word as a Refusal may show it.
func nameOf(word job.Text) string {
	name, _, _ := strings.Cut(word.String(), "=")
	return name
}

// Paths are those with which a command of the shell, or DistCp, works.
type Paths struct {
	// Read are looked up, and a file is made at each of Written.
	Read, Written []job.Text
}

// The shell's commands that make a file at their last operand, and those that have a local file among their operands.
var (
	writingCommands = strings.Fields("-put -copyFromLocal -moveFromLocal -appendToFile -cp -touch -touchz")
	localCommands   = strings.Fields("-put -copyFromLocal -moveFromLocal -appendToFile -get -copyToLocal -getmerge")
)

// ShellPaths reads the arguments of hadoop fs that follow the generic options. Commands and their
// options differ by release, so a word counts as a path by its form.
func ShellPaths(words []job.Text) (paths Paths, refusal *Refusal) {
	switch {
	case len(words) == 0:
		return paths, &Refusal{"COMMAND", "it needs a command, such as -ls"}
	case words[0] == "-help" || words[0] == "-usage":
		return paths, nil
	case words[0].Known() && !strings.HasPrefix(string(words[0]), "-"):
		return paths, &Refusal{nameOf(words[0]), "its commands start with a dash, as -ls does"}
	}
	command := string(words[0])
	takesText := command == "-setfattr" || command == "-find"
	for i, word := range words[1:] {
		isLast := i == len(words)-2
		isWritten := isLast && slices.Contains(writingCommands, command)
		switch {
		case takesText && slices.Contains([]job.Text{"-n", "-v", "-name", "-iname"}, words[i]): // an attribute or a pattern
		case word.Scheme() == "" && !strings.HasPrefix(string(word), "/"):
		case word.Scheme() == "" && slices.Contains(localCommands, command) && isLast != slices.Contains(writingCommands, command):
		case isWritten:
			paths.Written = append(paths.Written, word)
		default:
			paths.Read = append(paths.Read, word)
		}
	}
	if len(paths.Read)+len(paths.Written) == 0 {
		paths.Read = []job.Text{"."} // its paths are relative to the home folder
	}
	return paths, nil
}

// distCpValues has the number of values that each of DistCp's options takes, if it takes any.
var distCpValues = map[job.Text]int{
	"-m": 1, "-f": 1, "-tmp": 1, "-log": 1, "-strategy": 1, "-bandwidth": 1, "-filters": 1, "-filelimit": 1, "-sizelimit": 1,
	"-mapredSslConf": 1, "-numListstatusThreads": 1, "-blocksperchunk": 1, "-copybuffersize": 1, "-xtrack": 1, "-diff": 2, "-rdiff": 2,
}

// A Copy is what DistCp is asked to do.
type Copy struct {
	Sources []job.Text
	Target  job.Text
	// Others are the paths of its options, such as the list of sources.
	Others []job.Text
}

// ReadCopy reads DistCp's arguments that follow the generic options. Any option that it does not
// know is taken for a switch of a later release.
func ReadCopy(words []job.Text) (asked Copy, refusal *Refusal) {
	isListed := false
	isKnown := !slices.ContainsFunc(words, func(word job.Text) bool { return !word.Known() })
	for len(words) > 0 && strings.HasPrefix(string(words[0]), "-") {
		option := job.Text("-" + strings.TrimLeft(string(words[0]), "-"))
		values := distCpValues[option]
		if len(words) <= values {
			return asked, &Refusal{nameOf(option), "the option lacks its value"}
		}
		if slices.Contains([]job.Text{"-f", "-tmp", "-log", "-xtrack"}, option) {
			asked.Others = append(asked.Others, words[1])
		}
		isListed = isListed || option == "-f" || strings.HasPrefix(string(option), "-f=")
		words = words[1+values:]
	}
	if len(words) == 0 || len(words) == 1 && !isListed && isKnown {
		return asked, &Refusal{"TARGET", "it needs a source and a target"}
	}
	for _, word := range words {
		asked.Sources = append(asked.Sources, job.Text(strings.TrimSpace(string(word))))
	}
	asked.Target = asked.Sources[len(words)-1]
	asked.Sources = asked.Sources[:len(words)-1]
	return asked, nil
}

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
	name, isOption := strings.CutPrefix(string(word), "-")
	name = strings.TrimPrefix(name, "-")
	if isOption && slices.Contains(slices.Concat(streamSwitches, streamLists, streamValues), name) {
		return name
	}
	return ""
}

// ReadStreamOptions reads streaming's arguments that follow the generic options.
func ReadStreamOptions(words []job.Text) (StreamOptions, *Refusal) {
	options := StreamOptions{}
	for len(words) > 0 {
		name := streamOption(words[0])
		switch {
		case name == "" && strings.HasPrefix(string(words[0]), "-"):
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
		if !options.Has(name) && !options.AsksForHelp() {
			return nil, &Refusal{"-" + name, "the option is required"}
		}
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
