package hadoop

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// The variables that arrange the client's class path.
const (
	classPathVariable = platform.HadoopClassPath
	userFirstVariable = "HADOOP_USER_CLASSPATH_FIRST"
	loaderVariable    = "HADOOP_USE_CLIENT_CLASSLOADER"
)

// clientLoader makes the loaders of RunJar: the JVM's own, and a child for the job jar.
func (l *command) clientLoader(main string) (*link.Loader, []engine.Draft) {
	isolation := l.getenv(loaderVariable)
	isolated := strings.EqualFold(isolation, "true")
	system, own := l.platformPath(), l.jobJarPath(isolated)
	user, yarns := l.userClassPaths()
	findings := slices.Concat(system.findings, user.findings, yarns.findings, own.findings)
	yarnsFirst := l.isYarn() && l.getenv("YARN_USER_CLASSPATH_FIRST") != ""

	var systemClasses []string
	switch {
	case isolated:
		own.entries = append(own.entries, user.entries...)
		systemClasses = l.systemClasses(l.getenv("HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES"))
	case isolation != "" && len(user.entries) > 0:
		findings = append(findings, droppedClassPath(classPathVariable, loaderVariable+" is neither empty nor true, so the script leaves it to a loader that RunJar does not make"))
	case l.getenv(userFirstVariable) != "" || yarnsFirst && l.Platform.AtLeast(3, 0):
		system.entries = slices.Concat(user.entries, system.entries)
	default:
		system.entries = append(system.entries, user.entries...)
	}
	if yarnsFirst {
		system.entries = slices.Concat(yarns.entries, system.entries)
	} else {
		system.entries = append(system.entries, yarns.entries...)
	}
	l.claim(system.entries, main)
	return l.loader("job", l.loader("system", nil, system.entries, nil), own.entries, systemClasses), findings
}

// platformPath is what `hadoop classpath` prints.
func (l *command) platformPath() classPath {
	var path classPath
	path.addPlatform(l.Platform.Client...)
	if doubt := l.Platform.Unsure; doubt != "" {
		f := unknownClassPath("hadoop-env.sh", "the client's class path may have more than was worked out", doubt)
		if shellenv.Exhausted(doubt) {
			f.Certainty, f.Incomplete = engine.Possible, true
		}
		path.findings = append(path.findings, f)
	}
	return path
}

// jobJarPath is the job jar with what is unpacked from it. The plain loader takes any file in lib/.
func (l *command) jobJarPath(onlyJars bool) classPath {
	linked := launch.ClassPath{Request: l.request, Release: l.release()}
	linked.AddEntry(link.Entry{Source: l.jar, Origin: link.Origin{Why: "the job jar"}})
	// Build tools list a jar's dependencies in its manifest, where Hadoop jobs seldom have them.
	own := classPath{entries: linked.Entries, findings: slices.DeleteFunc(linked.Findings, func(f engine.Draft) bool { return f.Rule == launch.AbsentEntry })}
	if l.skipsUnpacking() {
		return own
	}
	if onlyJars {
		own.addUnpacked(l.jar, jarscan.IsJarName)
	} else {
		own.addUnpacked(l.jar, anyName)
	}
	own.entries = append(own.entries, entriesFor(l.packed, inJobLib)...)
	return own
}

// userClassPaths are HADOOP_CLASSPATH and YARN_USER_CLASSPATH as the launcher's scripts leave them.
// Only Hadoop 2's yarn keeps the second apart.
func (l *command) userClassPaths() (hadoops, yarns classPath) {
	const why = "on " + classPathVariable
	given := l.callersClassPath(classPathVariable)
	given.entries = slices.Concat(entriesFor(l.first, why), given.entries, entriesFor(l.appended, why))
	callers := map[string]classPath{classPathVariable: given}
	if l.isYarn() {
		callers[platform.YARNClassPath] = l.callersClassPath(platform.YARNClassPath)
	}
	// One entry, whose Path is the variable's name, stands for all that the caller put there.
	marks := map[string][]platform.Entry{}
	for variable, path := range callers {
		if len(path.entries) > 0 || l.request.Getenv(variable) != "" {
			marks[variable] = []platform.Entry{{Path: variable}}
		}
	}
	paths, lost := l.Platform.ClassPaths(marks)
	fill := func(variable string) classPath {
		path := classPath{findings: callers[variable].findings}
		for _, e := range paths[variable] {
			if marked, isMark := callers[e.Path]; isMark {
				path.entries = append(path.entries, marked.entries...)
			} else {
				path.addPlatform(e)
			}
		}
		if lost[variable] != "" && len(callers[variable].entries) > 0 {
			path.findings = append(path.findings, droppedClassPath(variable, lost[variable]))
		}
		return path
	}
	return fill(classPathVariable), fill(platform.YARNClassPath)
}

// callersClassPath is what the launch's own environment names.
func (l *command) callersClassPath(variable string) classPath {
	given := launch.ClassPath{Request: l.request, Release: l.release(), AsWritten: l.Platform.AtLeast(3, 0)}
	if value := l.request.Getenv(variable); value != "" {
		elements := launch.SplitPath(value)
		if l.getenv(loaderVariable) == "" { // else RunJar reads the variable itself
			elements = l.Platform.Expand(elements)
		}
		given.Add(elements, link.Origin{Why: "on " + variable})
	}
	// People set it to $(hadoop classpath), whose jars remain the platform's.
	provided := map[*jarscan.Source]bool{}
	for _, source := range l.Platform.Sources() {
		provided[source] = true
	}
	for i, e := range given.Entries {
		given.Entries[i].Platform = provided[e.Source]
	}
	return classPath{given.Entries, given.Findings}
}

func droppedClassPath(variable, cause string) engine.Draft {
	return engine.Draft{
		Rule: launch.AbsentEntry, Certainty: engine.Possible, Subject: variable,
		Statement: variable + " does not reach the client", Detail: cause,
		Fixes: []finding.Fix{{Action: "put its jars in lib/ inside the job jar instead"}},
	}
}
