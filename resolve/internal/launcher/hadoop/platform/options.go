package platform

import (
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/finding"
)

// An Option is one word of a JVM's options.
type Option struct {
	Word string
	// From is the variable or property that holds it.
	From finding.Step
	// Unsure says that the JVM may not get it, or may get others that are not known.
	Unsure bool
}

// JVMOptions come on the command line of a JVM, and in the variables that it reads itself.
type JVMOptions struct {
	Line      []Option
	Variables map[string][]Option
}

// JVMVariables are those that a JVM reads itself.
var JVMVariables = []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}

// optionVariables are all that give options to the client's JVM, in any release.
var optionVariables = append([]string{
	"HADOOP_OPTS", "HADOOP_CLIENT_OPTS", "HADOOP_JAR_OPTS", "HADOOP_HEAPSIZE", "HADOOP_HEAPSIZE_MAX", "HADOOP_HEAPSIZE_MIN",
	"YARN_OPTS", "YARN_CLIENT_OPTS", "YARN_JAR_OPTS", "YARN_HEAPSIZE",
	"HADOOP_FS_OPTS", "HADOOP_DFS_OPTS", "HDFS_DFS_OPTS", "HADOOP_DISTCP_OPTS", "MAPRED_DISTCP_OPTS", "HADOOP_STREAMING_OPTS", "MAPRED_STREAMING_OPTS",
}, JVMVariables...)

// openedPackages are those of java.base that the launcher opens, from Hadoop 3.4.2.
var openedPackages = []string{
	"java.io", "java.lang", "java.lang.reflect", "java.math", "java.net", "java.text", "java.util", "java.util.concurrent",
	"java.util.zip", "sun.security.util", "sun.security.x509",
}

// shellWords splits as the shell does an unquoted variable, in which quotes and carriage returns mean nothing.
func shellWords(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })
}

// noteOptions takes a variable's present words, of which the new ones are a script's, or else the caller's.
func (p *Platform) noteOptions(variable, script string, unsure bool) {
	before := p.options[variable]
	p.options[variable] = nil
	for _, word := range shellWords(p.getenv(variable)) {
		option := Option{Word: word, From: finding.Step{Where: variable, File: script}, Unsure: unsure}
		if at := slices.IndexFunc(before, func(o Option) bool { return o.Word == word }); at >= 0 {
			option = before[at]
		}
		p.options[variable] = append(p.options[variable], option)
	}
}

// ClientOptions are those with which hadoop jar starts the client's JVM.
func (p *Platform) ClientOptions() JVMOptions { return p.OptionsFor("jar") }

// OptionsFor is [Platform.ClientOptions] for any subcommand of the launch's script.
func (p *Platform) OptionsFor(subcommand string) JVMOptions {
	all := JVMOptions{Line: p.hadoop2Options(), Variables: map[string][]Option{}}
	if p.AtLeast(3, 0) {
		all.Line = p.hadoop3Options(subcommand)
	}
	for _, name := range JVMVariables {
		all.Variables[name] = p.options[name]
	}
	return all
}

// OptionsDoubt says why the client's JVM may get other options than [Platform.ClientOptions]; empty if it does not.
func (p *Platform) OptionsDoubt() string {
	for _, s := range p.scripts {
		for _, name := range s.UnsureOptions {
			if !strings.Contains(name, "HEAPSIZE") && (p.isYarn() || !strings.HasPrefix(name, "YARN_")) {
				return "what " + s.name + " puts in " + name + " is known only when it runs"
			}
		}
	}
	return ""
}

// hadoop2Options always start with a heap size. There, yarn and hadoop read none of each other's variables.
func (p *Platform) hadoop2Options() []Option {
	prefix := "HADOOP_"
	if p.isYarn() {
		prefix = "YARN_"
	}
	var heap []Option
	for _, size := range p.options[prefix+"HEAPSIZE"] {
		size.Word = "-Xmx" + size.Word + "m"
		heap = append(heap, size)
	}
	if heap == nil && p.knowsScripts {
		heap = []Option{{Word: "-Xmx1000m", From: finding.Step{Where: "the default of " + prefix + "HEAPSIZE"}}}
	}
	return slices.Concat(heap, p.options[prefix+"OPTS"], p.options[prefix+"CLIENT_OPTS"])
}

// hadoop3Options get a heap size only if they have none. There, yarn lets some variables replace others.
func (p *Platform) hadoop3Options(subcommand string) []Option {
	common := p.options["HADOOP_OPTS"]
	client := p.options["HADOOP_CLIENT_OPTS"]
	suffix := strings.ToUpper("_" + subcommand + "_OPTS")
	own := firstSet(p.options["HADOOP"+suffix], p.options[strings.ToUpper(p.request.CommandName())+suffix])
	if p.isYarn() {
		common = firstSet(p.options["YARN_OPTS"], common)
		client = firstSet(p.options["YARN_CLIENT_OPTS"], client)
	}
	options := slices.Concat(common, client, own)
	options = withSize(options, "Xmx", firstSet(p.options["HADOOP_HEAPSIZE_MAX"], p.options["HADOOP_HEAPSIZE"]))
	options = withSize(options, "Xms", p.options["HADOOP_HEAPSIZE_MIN"])
	if p.Version != "" && p.AtLeast(3, 4, 2) {
		from := finding.Step{Where: "the launcher"}
		options = append(options, Option{Word: "-XX:+IgnoreUnrecognizedVMOptions", From: from})
		for _, name := range openedPackages {
			options = append(options, Option{Word: "--add-opens=java.base/" + name + "=ALL-UNNAMED", From: from})
		}
	}
	return options
}

func firstSet(preferred, other []Option) []Option {
	if len(preferred) > 0 {
		return preferred
	}
	return other
}

// withSize adds a size, whose unit is m if it has none, unless an option mentions that one.
func withSize(options []Option, name string, size []Option) []Option {
	if len(size) == 0 || slices.ContainsFunc(options, func(o Option) bool { return strings.Contains(o.Word, name) }) {
		return options
	}
	first := size[0]
	if regexp.MustCompile(`^\d+$`).MatchString(first.Word) {
		first.Word += "m"
	}
	first.Word = "-" + name + first.Word
	return slices.Concat(options, []Option{first}, size[1:])
}
