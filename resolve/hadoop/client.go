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
	findings := slices.Concat(system.Findings, user.Findings, yarns.Findings, own.Findings)
	yarnsFirst := l.isYarn() && l.getenv("YARN_USER_CLASSPATH_FIRST") != ""

	var systemClasses []string
	switch {
	case isolated:
		own.Entries = append(own.Entries, user.Entries...)
		systemClasses = l.systemClasses(l.getenv("HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES"))
	case isolation != "" && len(user.Entries) > 0:
		findings = append(findings, droppedClassPath(classPathVariable, loaderVariable+" is neither empty nor true, so the script leaves it to a loader that RunJar does not make"))
	case l.getenv(userFirstVariable) != "" || yarnsFirst && l.Platform.AtLeast(3, 0):
		system.Entries = slices.Concat(user.Entries, system.Entries)
	default:
		system.Entries = append(system.Entries, user.Entries...)
	}
	if yarnsFirst {
		system.Entries = slices.Concat(yarns.Entries, system.Entries)
	} else {
		system.Entries = append(system.Entries, yarns.Entries...)
	}
	l.claim(system.Entries, main)
	return l.loader("job", l.loader("system", nil, system.Entries, nil), own.Entries, systemClasses), findings
}

// platformPath is what `hadoop classpath` prints.
func (l *command) platformPath() launch.ClassPath {
	var path launch.ClassPath
	addPlatform(&path, l.Platform.Client...)
	if doubt := l.Platform.Unsure; doubt != "" {
		f := unknownClassPath("hadoop-env.sh", "the client's class path may have more than was worked out", doubt)
		if shellenv.Exhausted(doubt) {
			f.Certainty, f.Incomplete = engine.Possible, true
		}
		path.Findings = append(path.Findings, f)
	}
	return path
}

// jobJarPath is the job jar with what is unpacked from it. The plain loader takes any file in lib/.
func (l *command) jobJarPath(onlyJars bool) launch.ClassPath {
	own := launch.ClassPath{Request: l.request, Release: l.release()}
	own.AddEntry(link.Entry{Source: l.jar, Origin: theJobJar})
	// Build tools list a jar's dependencies in its manifest, where Hadoop jobs seldom have them.
	own.Findings = slices.DeleteFunc(own.Findings, func(d engine.Draft) bool { return d.Rule == launch.AbsentEntry })
	if l.skipsUnpacking() {
		return own
	}
	if onlyJars {
		AddUnpacked(&own, l.jar, jarscan.IsJarName)
	} else {
		AddUnpacked(&own, l.jar, anyName)
	}
	own.Entries = append(own.Entries, entriesFor(l.packed, inJobLib)...)
	return own
}

// userClassPaths are HADOOP_CLASSPATH and YARN_USER_CLASSPATH as the launcher's scripts leave them.
// Only Hadoop 2's yarn keeps the second apart.
func (l *command) userClassPaths() (hadoops, yarns launch.ClassPath) {
	origin := onVariable(classPathVariable)
	given := l.callersClassPath(classPathVariable)
	given.Entries = slices.Concat(entriesFor(l.first, origin), given.Entries, entriesFor(l.appended, origin))
	callers := map[string]launch.ClassPath{classPathVariable: given}
	if l.isYarn() {
		callers[platform.YARNClassPath] = l.callersClassPath(platform.YARNClassPath)
	}
	// One entry, whose Path is the variable's name, stands for all that the caller put there.
	marks := map[string][]platform.Entry{}
	for variable, path := range callers {
		if len(path.Entries) > 0 || l.request.Getenv(variable) != "" {
			marks[variable] = []platform.Entry{{Path: variable}}
		}
	}
	paths, lost := l.Platform.ClassPaths(marks)
	fill := func(variable string) launch.ClassPath {
		path := launch.ClassPath{Findings: callers[variable].Findings}
		for _, e := range paths[variable] {
			if marked, isMark := callers[e.Path]; isMark {
				path.Entries = append(path.Entries, marked.Entries...)
			} else {
				addPlatform(&path, e)
			}
		}
		if lost[variable] != "" && len(callers[variable].Entries) > 0 {
			path.Findings = append(path.Findings, droppedClassPath(variable, lost[variable]))
		}
		return path
	}
	return fill(classPathVariable), fill(platform.YARNClassPath)
}

// callersClassPath is what the launch's own environment names.
func (l *command) callersClassPath(variable string) launch.ClassPath {
	given := launch.ClassPath{Request: l.request, Release: l.release(), AsWritten: l.Platform.AtLeast(3, 0)}
	if value := l.request.Getenv(variable); value != "" {
		elements := launch.SplitPath(value)
		if l.getenv(loaderVariable) == "" { // else RunJar reads the variable itself
			elements = l.Platform.Expand(elements)
		}
		given.Add(elements, onVariable(variable))
	}
	// People set it to $(hadoop classpath), whose jars remain the platform's.
	provided := map[*jarscan.Source]bool{}
	for _, source := range l.Platform.Sources() {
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
