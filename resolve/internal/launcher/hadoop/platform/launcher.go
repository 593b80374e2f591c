package platform

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/request"
)

const yarnConfVariable = "YARN_CONF_DIR"

// runsLauncher reports whether a request is for one of Hadoop's own scripts.
func runsLauncher(r *request.Request) bool {
	return slices.Contains([]string{"hadoop", "yarn", "mapred", "hdfs"}, r.CommandName())
}

func (p *Platform) isYarn() bool { return p.request.CommandName() == "yarn" }

// sourceScripts does what the launcher does with its scripts. site gives those of the cluster's own.
func (p *Platform) sourceScripts(site func(name string) script) {
	r := p.request
	p.Env = map[string]string{}
	p.options = map[string][]Option{}
	p.getenv = func(name string) string { return cmp.Or(p.layout.Variables[name], r.Getenv(name)) }
	for _, name := range optionVariables {
		p.noteOptions(name, "", false)
	}
	// A snapshot is taken with no command, and must get neither the user's scripts nor what their shell skips.
	isUsers := p.AtLeast(3, 0) && r.CommandName() != ""
	if !isUsers || r.Getenv("HADOOP_ENV_PROCESSED") == "" {
		p.source(site(hadoopScript))
	}
	if isUsers {
		p.source(p.readScript(r.Getenv("HOME"), userScript))
	}
	part := r.CommandName()
	if part == "hadoop" && len(r.Words) > 1 && r.Words[1] == "dfs" { // it hands over to hdfs
		part = "hdfs"
	}
	switch own := part + "-env.sh"; {
	case !slices.Contains(p.partScripts(), own):
	case isUsers && p.getenv("HADOOP_"+strings.ToUpper(part)+"_ENV_PROCESSED") != "":
		p.source(script{name: own})
	default:
		p.source(site(own))
	}
	if isUsers {
		p.source(p.readScript(r.Getenv("HOME"), lastScript))
	}
}

// siteScript reads one of the cluster's scripts from this machine.
func (p *Platform) siteScript(name string) script {
	if dir := p.yarnConfDir(); name == yarnScript && dir != "" && exists(filepath.Join(dir, name)) {
		return p.readScript(dir, name)
	}
	return p.readScript(p.scriptDir, name)
}

// yarnConfDir is the folder that Hadoop 3's yarn prefers to any other, or empty.
func (p *Platform) yarnConfDir() string {
	if dir := p.getenv(yarnConfVariable); dir != "" && p.isYarn() && p.AtLeast(3, 0) {
		return absolute(p.request, dir)
	}
	return ""
}

func (p *Platform) source(s script) {
	p.scripts = append(p.scripts, s)
	p.getenv = s.after(p.getenv)
	maps.Copy(p.Env, s.switches)
	p.Unsure = cmp.Or(p.Unsure, s.unsure)
	picksJava := !p.AtLeast(3, 0) || s.name == hadoopScript || s.name == userScript // Hadoop 3 has picked it before the others
	if s.java != 0 && picksJava {
		p.Java = s.java
		p.javaFrom = s.name
	}
	for name := range s.Options {
		p.noteOptions(name, s.name, slices.Contains(s.UnsureOptions, name))
	}
	if s.Misread != nil {
		p.Drafts = append(p.Drafts, s.Misread.Finding())
	}
	if s.SpoilsJava && picksJava {
		p.refuse(javaVariable, s.name+" leaves a carriage return (CR) in "+javaVariable+", so there is no such folder", "save "+s.name+" with Unix line ends")
	}
}

// ClassPaths gives [HadoopClassPath] and [YARNClassPath] as the launcher uses them, from the entries
// that the caller put there. lost says, by variable, why the caller's entries are not among them.
func (p *Platform) ClassPaths(callers map[string][]Entry) (paths map[string][]Entry, lost map[string]string) {
	paths = callers
	lost = map[string]string{}
	noteLosses := func(cause string) {
		for variable, given := range callers {
			if len(given) > 0 && lost[variable] == "" && !slices.Contains(slices.Concat(paths[HadoopClassPath], paths[YARNClassPath]), given[0]) {
				lost[variable] = cause
			}
		}
	}
	for _, s := range p.scripts {
		paths = map[string][]Entry{HadoopClassPath: s.pathAfter(HadoopClassPath, paths), YARNClassPath: s.pathAfter(YARNClassPath, paths)}
		noteLosses(s.name + " overwrites it")
		if s.name == yarnScript && p.AtLeast(3, 0) && len(paths[YARNClassPath]) > 0 {
			paths = map[string][]Entry{HadoopClassPath: paths[YARNClassPath]}
			noteLosses("yarn puts " + YARNClassPath + " in its place")
		}
	}
	if !p.isYarn() {
		return map[string][]Entry{HadoopClassPath: paths[HadoopClassPath]}, lost
	}
	return paths, lost
}

// UserClassPath is HADOOP_CLASSPATH as the launcher uses it, given the entries that the caller set.
func (p *Platform) UserClassPath(callers []Entry) []Entry {
	paths, _ := p.ClassPaths(map[string][]Entry{HadoopClassPath: callers})
	return paths[HadoopClassPath]
}

// DropsUserClassPath reports whether the caller's HADOOP_CLASSPATH is overwritten.
func (p *Platform) DropsUserClassPath() bool {
	_, lost := p.ClassPaths(map[string][]Entry{HadoopClassPath: {{Path: HadoopClassPath}}})
	return lost[HadoopClassPath] != ""
}

// setClient puts the client's class path together: the folder of site files, what a part's
// script adds, and then the jars as the last script leaves them.
func (p *Platform) setClient(confDir, jars []Entry) {
	for _, s := range p.scripts {
		if s.name == lastScript {
			jars = s.pathAfter(wholeClassPath, map[string][]Entry{wholeClassPath: jars})
		} else {
			jars = append(s.pathAfter(wholeClassPath, nil), jars...)
		}
	}
	p.Client = distinct(slices.Concat(confDir, jars))
}
