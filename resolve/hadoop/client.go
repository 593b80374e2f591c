package hadoop

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
)

// The variables that arrange the client's class path.
const (
	classPathVariable = "HADOOP_CLASSPATH"
	userFirstVariable = "HADOOP_USER_CLASSPATH_FIRST"
	loaderVariable    = "HADOOP_USE_CLIENT_CLASSLOADER"
)

// clientLoader makes the loaders of RunJar: the JVM's own, and a child for the job jar.
func (l *command) clientLoader(main string) (*link.Loader, []resolve.Finding) {
	isolation := l.getenv(loaderVariable)
	isolated := strings.EqualFold(isolation, "true")
	system, user, own := l.platformPath(), l.userClassPath(), l.jobJarPath(isolated)
	findings := slices.Concat(system.findings, user.findings, own.findings)

	var systemClasses []string
	switch {
	case isolated:
		own.entries = append(own.entries, user.entries...)
		systemClasses = l.systemClasses(l.getenv("HADOOP_CLIENT_CLASSLOADER_SYSTEM_CLASSES"))
	case isolation != "" && len(user.entries) > 0:
		findings = append(findings, droppedClassPath(loaderVariable+" is neither empty nor true, so the script leaves it to a loader that RunJar does not make"))
	case l.getenv(userFirstVariable) != "" || l.isYarn() && l.getenv("YARN_USER_CLASSPATH_FIRST") != "":
		system.entries = slices.Concat(user.entries, system.entries)
	default:
		system.entries = append(system.entries, user.entries...)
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
			f.Severity, f.Incomplete = resolve.Warning, true
		}
		path.findings = append(path.findings, f)
	}
	return path
}

// jobJarPath is the job jar with what is unpacked from it. The plain loader takes any file in lib/.
func (l *command) jobJarPath(onlyJars bool) classPath {
	linked := java.ClassPath{Request: l.request, Release: l.release()}
	linked.AddEntry(link.Entry{Source: l.jar, Why: "the job jar"})
	// Build tools list a jar's dependencies in its manifest, where Hadoop jobs seldom have them.
	own := classPath{entries: linked.Entries, findings: slices.DeleteFunc(linked.Findings, func(f resolve.Finding) bool { return f.Rule == java.AbsentEntry })}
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

// userClassPath is HADOOP_CLASSPATH as hadoop-env.sh leaves it.
func (l *command) userClassPath() classPath {
	const why = "on " + classPathVariable
	given := l.callersClassPath()
	callers := slices.Concat(entriesFor(l.first, why), given.entries, entriesFor(l.appended, why))

	var mark []platform.Entry
	if len(callers) > 0 {
		mark = []platform.Entry{{Why: why}}
	}
	path := classPath{findings: given.findings}
	for _, e := range l.Platform.UserClassPath(mark) {
		if e.Why == why {
			path.entries = append(path.entries, callers...)
		} else {
			path.addPlatform(e)
		}
	}
	if len(callers) > 0 && l.Platform.DropsUserClassPath() {
		path.findings = append(path.findings, droppedClassPath("hadoop-env.sh overwrites it"))
	}
	return path
}

// callersClassPath is what the launch's own environment names.
func (l *command) callersClassPath() classPath {
	variables := []string{classPathVariable}
	if l.isYarn() {
		variables = append(variables, "YARN_USER_CLASSPATH")
	}
	given := java.ClassPath{Request: l.request, Release: l.release(), AsWritten: l.Platform.AtLeast(3, 0)}
	for _, variable := range variables {
		if value := l.request.Getenv(variable); value != "" {
			elements := java.SplitPath(value)
			if l.getenv(loaderVariable) == "" { // else RunJar reads the variable itself
				elements = l.Platform.Expand(elements)
			}
			given.Add(elements, "on "+variable)
		}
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

func droppedClassPath(cause string) resolve.Finding {
	return resolve.Finding{
		Rule: java.AbsentEntry, Severity: resolve.Warning, Subject: classPathVariable,
		Message: classPathVariable + " does not reach the client", Cause: cause,
		Fixes: []resolve.Fix{{Action: "put its jars in lib/ inside the job jar instead"}},
	}
}
