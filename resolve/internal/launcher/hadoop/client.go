package hadoop

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/link"
)

// The variables that arrange the client's class path.
const (
	userFirstVariable = "HADOOP_USER_CLASSPATH_FIRST"
	loaderVariable    = "HADOOP_USE_CLIENT_CLASSLOADER"
)

// clientLoader makes the JVM's own loader and, for RunJar, a child for the job jar.
func (cmd *command) clientLoader(main string) (*link.Loader, []engine.Draft) {
	isolation := cmd.getenv(loaderVariable)
	isolated := strings.EqualFold(isolation, "true") && (cmd.jar != nil || cmd.subcommandsTool() == tool.Streaming)
	system := cmd.platformPath()
	tools := cmd.toolPath()
	if cmd.Platform.AtLeast(3, 0) {
		system.Entries, tools.Entries = append(system.Entries, tools.Entries...), nil
	}
	own := cmd.jobJarPath(isolated)
	user, yarns := cmd.userClassPaths()
	drafts := slices.Concat(system.Drafts, tools.Drafts, user.Drafts, yarns.Drafts, own.Drafts)
	yarnsFirst := cmd.isYarn() && cmd.getenv("YARN_USER_CLASSPATH_FIRST") != ""

	var systemClasses []string
	switch {
	case isolated:
		own.Entries = append(own.Entries, user.Entries...)
		systemClasses = cmd.systemClasses(cmd.getenv("HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES"))
	case isolation != "" && len(user.Entries) > 0:
		drafts = append(drafts, droppedClassPath(platform.HadoopClassPath, loaderVariable+" is set, so the script leaves it to a loader that only hadoop jar makes, and only if the value is true"))
	case cmd.getenv(userFirstVariable) != "" || yarnsFirst && cmd.Platform.AtLeast(3, 0):
		system.Entries = slices.Concat(user.Entries, system.Entries)
	default:
		system.Entries = append(system.Entries, user.Entries...)
	}
	if yarnsFirst {
		system.Entries = slices.Concat(yarns.Entries, system.Entries)
	} else {
		system.Entries = append(system.Entries, yarns.Entries...)
	}
	system.Entries = append(system.Entries, tools.Entries...)
	cmd.markAsUsers(system.Entries, main)
	if cmd.jar == nil && !isolated {
		return cmd.loader("system", nil, system.Entries, nil), drafts
	}
	return cmd.loader("job", cmd.loader("system", nil, system.Entries, nil), own.Entries, systemClasses), drafts
}

// platformPath is what `hadoop classpath` prints.
func (cmd *command) platformPath() launch.ClassPath {
	var path launch.ClassPath
	addPlatform(&path, cmd.Platform.Client...)
	if doubt := cmd.Platform.Unsure; doubt.Reason != "" {
		d := platform.UnknownClassPath("hadoop-env.sh", "the client's class path may have more than was worked out", doubt.Reason)
		if doubt.Exhausted {
			d.Certainty = engine.Possible
			d.Incomplete = true
		}
		path.Drafts = append(path.Drafts, d)
	}
	return path
}

// jobJarPath is the job jar with what is unpacked from it. The plain loader takes any file in lib/.
func (cmd *command) jobJarPath(onlyJars bool) launch.ClassPath {
	own := launch.ClassPath{Request: cmd.request, Release: cmd.release()}
	if cmd.jar == nil {
		return own
	}
	own.AddEntry(link.Entry{Source: cmd.jar, Origin: theJobJar})
	// Build tools list a jar's dependencies in its manifest, where Hadoop jobs seldom have them.
	own.Drafts = slices.DeleteFunc(own.Drafts, func(d engine.Draft) bool { return d.Rule == launch.AbsentEntry })
	if cmd.skipsUnpacking() {
		return own
	}
	AddUnpacked(&own, cmd.jar, func(name string) bool { return !onlyJars || jarscan.IsJarName(name) })
	own.Entries = append(own.Entries, entriesFor(cmd.packed, inJobLib)...)
	return own
}

// userClassPaths are HADOOP_CLASSPATH and YARN_USER_CLASSPATH as the launcher's scripts leave them.
// Only Hadoop 2's yarn keeps the second apart.
func (cmd *command) userClassPaths() (hadoops, yarns launch.ClassPath) {
	origin := onVariable(platform.HadoopClassPath)
	given := cmd.callersClassPath(platform.HadoopClassPath)
	given.Entries = slices.Concat(entriesFor(cmd.first, origin), given.Entries, entriesFor(cmd.appended, origin))
	callers := map[string]launch.ClassPath{platform.HadoopClassPath: given}
	if cmd.isYarn() {
		callers[platform.YARNClassPath] = cmd.callersClassPath(platform.YARNClassPath)
	}
	// One entry, whose Path is the variable's name, stands for all that the caller put there.
	marks := map[string][]platform.Entry{}
	for variable, path := range callers {
		if len(path.Entries) > 0 || cmd.request.Getenv(variable) != "" {
			marks[variable] = []platform.Entry{{Path: variable}}
		}
	}
	paths, lost := cmd.Platform.ClassPaths(marks)
	fill := func(variable string) launch.ClassPath {
		path := launch.ClassPath{Drafts: callers[variable].Drafts}
		for _, e := range paths[variable] {
			if marked, isMark := callers[e.Path]; isMark {
				path.Entries = append(path.Entries, marked.Entries...)
			} else {
				addPlatform(&path, e)
			}
		}
		if lost[variable] != "" && len(callers[variable].Entries) > 0 {
			path.Drafts = append(path.Drafts, droppedClassPath(variable, lost[variable]))
		}
		return path
	}
	return fill(platform.HadoopClassPath), fill(platform.YARNClassPath)
}

// callersClassPath is what the launch's own environment names.
func (cmd *command) callersClassPath(variable string) launch.ClassPath {
	given := launch.ClassPath{Request: cmd.request, Release: cmd.release(), AsWritten: cmd.Platform.AtLeast(3, 0)}
	if value := cmd.request.Getenv(variable); value != "" {
		elements := launch.SplitPath(value)
		if cmd.getenv(loaderVariable) == "" { // else RunJar reads the variable itself
			elements = cmd.Platform.Expand(elements)
		}
		given.Add(elements, onVariable(variable))
	}
	// People set it to $(hadoop classpath), whose jars remain the platform's.
	provided := map[*jarscan.Source]bool{}
	for _, source := range cmd.Platform.Sources() {
		provided[source] = true
	}
	for i, e := range given.Entries {
		given.Entries[i].Platform = provided[e.Source]
	}
	return given
}

// onVariable is the origin of what the caller has put on HADOOP_CLASSPATH or YARN_USER_CLASSPATH.
func onVariable(variable string) link.Origin {
	return link.Origin{Kind: platform.OnHadoopClassPath, Why: "on " + variable}
}

func droppedClassPath(variable, cause string) engine.Draft {
	return engine.Draft{
		Rule: launch.AbsentEntry, Certainty: engine.Possible, Subject: variable,
		Statement: variable + " does not reach the client", Detail: cause,
		Fixes: []finding.Fix{{Action: "put its jars in lib/ inside the job jar instead"}},
	}
}
