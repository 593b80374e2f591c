package platform

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/internal/texts"
)

// The scripts that the launcher sources, in its order.
const (
	hadoopScript = "hadoop-env.sh"
	userScript   = ".hadoop-env"
	lastScript   = ".hadooprc"
)

// The scripts that only the launcher of that name sources, before the last one.
const (
	yarnScript   = "yarn-env.sh"
	mapredScript = "mapred-env.sh"
	hdfsScript   = "hdfs-env.sh"
)

// partScripts lists those of this release. In Hadoop 2, only the servers read the other two.
func (p *Platform) partScripts() []string {
	if p.AtLeast(3, 0) {
		return []string{yarnScript, mapredScript, hdfsScript}
	}
	return []string{yarnScript}
}

// The variables in which a user names class-path entries for the client.
const (
	HadoopClassPath = "HADOOP_CLASSPATH"
	YARNClassPath   = "YARN_USER_CLASSPATH"
)

const (
	// wholeClassPath is the launcher's own list, which only the last script finds filled in. A part's script starts it.
	wholeClassPath = "CLASSPATH"
	javaVariable   = "JAVA_HOME"
)

// switches are the variables that change how the launcher arranges the client's class path.
var switches = []string{
	"HADOOP_USER_CLASSPATH_FIRST", "YARN_USER_CLASSPATH_FIRST", "HADOOP_USE_CLIENT_CLASSLOADER", "HADOOP_CLIENT_SKIP_UNJAR",
	"HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES",
}

// functions stand in for those of Hadoop 3 that a script may call.
const functions = `
hadoop_add_classpath() { if [ "$2" = before ]; then CLASSPATH=$1:$CLASSPATH; else CLASSPATH=$CLASSPATH:$1; fi; }
hadoop_add_param() { [[ ${!1} =~ $2 ]] || eval "$1=\"\${$1} \$3\""; }
hadoop_add_to_classpath_tools() { ` + addedToolsVariable + `+=,$1; }
`

// An edit is what a script makes of a variable that is empty, and of one that holds its [mark].
// The two serve any caller, even from a snapshot, which cannot hold the script.
type edit[T any] struct {
	Alone  T `json:"alone"`
	Around T `json:"around"`
}

// mark stands for the value that a variable has before a script.
func mark(variable string) string { return "/$" + variable }

// A script is what one sourced file does to the variables that decide a launch.
type script struct {
	name     string
	paths    map[string]edit[[]Entry]
	switches map[string]string
	// unsure says why the class path may have more than was worked out.
	unsure shellenv.Doubt
	java   int
	effects

	// A script that a snapshot recorded has none of these.
	path   string
	before func(string) string
	result *shellenv.Result
}

// effects are the further facts about a script. Snapshots store them as JSON.
type effects struct {
	// Options has the variables that hold JVM options, and UnsureOptions those whose value is in doubt.
	Options       map[string]edit[string] `json:"options,omitempty"`
	UnsureOptions []string                `json:"unsureOptions,omitempty"`
	Misread       *shellenv.Misreading    `json:"misread,omitempty"`
	// SpoilsJava says that it leaves a carriage return in JAVA_HOME.
	SpoilsJava bool `json:"spoilsJava,omitempty"`
}

// pathVariables are those whose value after a script reaches the class path.
func (p *Platform) pathVariables(script string) []string {
	switch {
	case p.pathGiven:
		return nil
	case script == yarnScript && !p.AtLeast(3, 0):
		return []string{YARNClassPath}
	case script == lastScript:
		return []string{HadoopClassPath, wholeClassPath}
	case slices.Contains(p.partScripts(), script):
		return []string{HadoopClassPath, YARNClassPath, wholeClassPath}
	}
	return []string{HadoopClassPath, YARNClassPath}
}

// evaluate interprets the script, with some variables replaced.
func (s *script) evaluate(replaced map[string]string) *shellenv.Result {
	return shellenv.Evaluate(s.path, shellenv.Options{Functions: functions, Getenv: func(name string) string {
		if value, found := replaced[name]; found {
			return value
		}
		if name == javaVariable && s.name != hadoopScript && s.name != userScript {
			return cmp.Or(s.before(name), "/") // the launcher has made sure of it by then
		}
		return s.before(name)
	}})
}

// readScript evaluates a file. One that does not exist does nothing.
func (p *Platform) readScript(dir, name string) script {
	s := script{name: name, path: filepath.Join(dir, name), before: p.getenv}
	if dir == "" || !exists(s.path) {
		return s
	}
	empty := map[string]string{}
	marked := map[string]string{}
	for _, variable := range p.pathVariables(name) {
		empty[variable] = ""
		marked[variable] = mark(variable)
	}
	s.result = s.evaluate(empty)
	s.Misread = s.result.Misread
	p.readPaths(&s, s.evaluate(marked))
	p.readSwitches(&s)
	s.readOptions()
	if home := s.assigned(javaVariable); home != p.getenv(javaVariable) {
		s.java = jdk.ReleaseOf(home)
		s.SpoilsJava = strings.Contains(home, "\r")
	}
	if p.pathGiven {
		s.unsure = shellenv.Doubt{}
	}
	return s
}

// get reads a variable that bears on the class path, and notes any doubt about it.
func (s *script) get(result *shellenv.Result, name string) string {
	value, doubt := result.Get(name)
	s.unsure = cmp.Or(s.unsure, doubt)
	return value
}

// assigned is the value that the script itself gives a variable.
func (s *script) assigned(name string) string {
	if s.result == nil || !s.result.Sets(name) {
		return ""
	}
	value, _ := s.result.Get(name)
	return value
}

func (p *Platform) readPaths(s *script, marked *shellenv.Result) {
	s.paths = map[string]edit[[]Entry]{}
	for _, variable := range p.pathVariables(s.name) {
		why := variable + " in " + s.name
		change := edit[[]Entry]{p.locateItems(why, s.get(s.result, variable)), p.locateItems(why, s.get(marked, variable))}
		if variable == HadoopClassPath {
			change = edit[[]Entry]{withKind(OnHadoopClassPath, change.Alone), withKind(OnHadoopClassPath, change.Around)}
		}
		s.paths[variable] = change
	}
}

func (p *Platform) locateItems(why, classPath string) []Entry {
	var entries []Entry
	for _, item := range texts.NonEmpty(p.Expand(strings.Split(classPath, ":"))...) {
		if slices.Contains([]string{mark(HadoopClassPath), mark(YARNClassPath), mark(wholeClassPath)}, item) {
			entries = append(entries, Entry{Path: item})
			continue
		}
		if strings.Contains(item, "\r") { // no machine has such a file
			continue
		}
		path := absolute(p.request, item)
		// With a snapshot, only the user's own scripts are evaluated, and their jars are on this machine.
		if _, known := p.places.Load(path); !known && p.recorded {
			p.places.Store(path, p.readHere(path))
		}
		entries = append(entries, p.locate(why, path)...)
	}
	return entries
}

func (p *Platform) readSwitches(s *script) {
	s.switches = map[string]string{}
	for _, name := range switches {
		if value := s.get(s.result, name); s.result.Sets(name) && cmp.Or(value, p.getenv(name)) != "" { // X=${X:-} leaves a later caller free
			s.switches[name] = value
		}
	}
}

func (s *script) readOptions() {
	s.Options = map[string]edit[string]{}
	for _, name := range optionVariables {
		if !s.result.Sets(name) || slices.Contains(JVMVariables, name) && !s.result.Exports(name) {
			continue
		}
		value, doubt := s.result.GetWords(name)
		s.Options[name] = edit[string]{value, value}
		if doubt.Reason != "" {
			s.UnsureOptions = append(s.UnsureOptions, name)
		}
	}
}

// after reads the environment as the script leaves it.
func (s *script) after(before func(string) string) func(string) string {
	return func(name string) string {
		if value, found := s.switches[name]; found {
			return value
		}
		switch change, found := s.Options[name]; {
		case found && before(name) == "":
			return change.Alone
		case found:
			return strings.ReplaceAll(change.Around, mark(name), before(name))
		case s.result != nil && s.result.Sets(name) && !slices.Contains(optionVariables, name):
			return s.assigned(name)
		}
		return before(name)
	}
}

// pathAfter is a class-path variable as the script leaves it, given all of them before.
func (s *script) pathAfter(variable string, before map[string][]Entry) []Entry {
	change, found := s.paths[variable]
	if !found {
		return before[variable]
	}
	var entries []Entry
	filled := len(before[variable]) > 0
	for _, entry := range change.Around {
		if name, isMark := strings.CutPrefix(entry.Path, mark("")); isMark {
			entries = append(entries, before[name]...)
			filled = filled || len(before[name]) > 0
		} else {
			entries = append(entries, entry)
		}
	}
	if !filled {
		return slices.Clone(change.Alone)
	}
	return entries
}
