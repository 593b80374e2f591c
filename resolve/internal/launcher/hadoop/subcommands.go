package hadoop

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

const runJarClass = "org.apache.hadoop.util.RunJar"

// toolCommands has the tool that each command runs.
var toolCommands = map[string]*tool.Tool{
	"hadoop fs": tool.Shell, "hadoop dfs": tool.Shell, "hdfs dfs": tool.Shell,
	"hadoop distcp": tool.DistCp, "mapred distcp": tool.DistCp, "mapred streaming": tool.Streaming,
}

// checkedCommands lists what each script can be checked for.
var checkedCommands = map[string][]string{
	"hadoop": {"jar", "CLASS", "fs", "distcp"}, "yarn": {"jar", "CLASS"}, "hdfs": {"dfs"}, "mapred": {"distcp", "streaming"},
}

// readSubcommand takes the words that follow the script's own options.
func (cmd *command) readSubcommand(script string, words []string) error {
	name := append(words[:len(words):len(words)], "")[0]
	switch takes := checkedCommands[script]; {
	case toolCommands[script+" "+name] != nil:
		cmd.class = toolCommands[script+" "+name].Main
		cmd.head, cmd.words = words[:1], words[1:]
	case (name == "jar" || name == runJarClass) && len(words) > 1 && slices.Contains(takes, "jar"):
		cmd.jarPath = words[1]
		cmd.head, cmd.words = words[:2], words[2:]
	case looksLikeClass(name) && name != runJarClass && slices.Contains(takes, "CLASS"):
		cmd.class = classfile.BinaryName(name)
		cmd.head, cmd.words = words[:1], words[1:]
	default:
		quoted := make([]string, len(takes))
		for i, subcommand := range takes {
			quoted[i] = "`" + script + " " + subcommand + "`"
		}
		return fmt.Errorf("of the %s commands, only %s can be checked", script, texts.And(quoted))
	}
	return nil
}

// looksLikeClass tells a class from a subcommand, whose name has no dot and starts in lower case.
func looksLikeClass(word string) bool {
	return word != "" && !strings.HasPrefix(word, "-") && (strings.ContainsAny(word, "./") || word[0] < 'a' || word[0] > 'z')
}

// presumeToolJar lets the built-in jar stand in for a tool's that hadoop jar names by its place on the cluster.
func (cmd *command) presumeToolJar() {
	if t := tool.InJarNamed(cmd.jarPath); t != nil && path.IsAbs(cmd.jarPath) && !cmd.Platform.Installed {
		cmd.jar, cmd.jarErr = t.BuiltInJar(), nil
	}
}

// subcommandsTool is the tool whose jars the script adds to the class path, or nil.
func (cmd *command) subcommandsTool() *tool.Tool {
	return toolCommands[cmd.request.CommandName()+" "+cmd.head[0]]
}

// toolPath is what the script adds to the class path for its subcommand.
func (cmd *command) toolPath() (added launch.ClassPath) {
	if t := cmd.subcommandsTool(); t != nil && t.Module != "" {
		addPlatform(&added, cmd.Platform.ToolPath(t.Module)...)
	}
	return added
}

// scriptsRefusal says why the script gives up before it starts a JVM. It is nil if it does not.
func (cmd *command) scriptsRefusal() *engine.Draft {
	var d engine.Draft
	switch t := cmd.subcommandsTool(); {
	case t == tool.Streaming && !cmd.Platform.AtLeast(3, 0):
		d = platform.Refusal("streaming", "Hadoop 2 has no such subcommand", "run hadoop jar on share/hadoop/tools/lib/hadoop-streaming-*.jar")
	case t == nil && cmd.class != "" && !strings.Contains(cmd.head[0], ".") && cmd.Platform.AtLeast(3, 0) && !cmd.Platform.Guessed:
		d = platform.Refusal(cmd.head[0], "Hadoop 3 takes a word for a class only if it has a dot", "put the class in a package, or run its jar with hadoop jar")
	default:
		return nil
	}
	return &d
}

// checkShellsSiteFiles reports the first site file that the shell lacks. Other programs do without them.
func (cmd *command) checkShellsSiteFiles(main string, loader *link.Loader) []engine.Draft {
	if main != tool.Shell.Main || !cmd.Platform.ListsSiteFiles() {
		return nil
	}
	needed := []string{"core-site.xml"}
	// To look for the jars it makes a file system, which adds MapReduce's files while each is still required.
	if slices.ContainsFunc(job.FindOptions(job.Texts(cmd.words)), func(o job.Option) bool { return o.Name == "libjars" }) {
		needed = append(needed, "mapred-site.xml")
	}
	for _, file := range needed {
		if len(loader.Resources(file, cmd.release())) == 0 {
			return []engine.Draft{{
				Rule: brokenConfigurationRule, Certainty: engine.Certain, Subject: file, Who: "the client", Outcome: "give up for want of " + file,
				Detail: "the file system shell needs one on its class path", Fixes: []finding.Fix{{Action: "set HADOOP_CONF_DIR to a folder that has all of the site files"}},
			}}
		}
	}
	return nil
}

// jarOnClassPath is the first jar that the caller names in HADOOP_CLASSPATH and that holds a class, or nil.
func jarOnClassPath(r *request.Request, class string) *jarscan.Source {
	for _, element := range launch.SplitPath(r.Getenv(platform.HadoopClassPath)) {
		if jarscan.IsJarName(element) {
			if jar, err := r.Opener.Open(r.Path(element)); err == nil && jar.HasClass(classfile.InternalName(class), launch.UsualRelease) {
				return jar
			}
		}
	}
	return nil
}
