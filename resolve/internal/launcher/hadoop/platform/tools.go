package platform

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/internal/shellenv"
	"jarscan/resolve/internal/smallfile"
)

const (
	toolsVariable = "HADOOP_OPTIONAL_TOOLS"
	// addedToolsVariable gathers the arguments of hadoop_add_to_classpath_tools.
	addedToolsVariable = "JARSCAN_ADDED_TOOLS"
)

// optionalTools lists the optional tools that the scripts ask for. Each way works in one script alone.
func (p *Platform) optionalTools() []string {
	list := p.request.Getenv(toolsVariable)
	for _, s := range p.scripts {
		switch {
		case s.result == nil:
		case s.name == hadoopScript:
			list = s.get(s.result, toolsVariable)
		case s.name == lastScript:
			list += s.get(s.result, addedToolsVariable)
		}
		p.Unsure = cmp.Or(p.Unsure, s.unsure)
	}
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
}

// toolsFolder is share/hadoop/tools/lib in a tarball, and tools/lib in a package.
func (p *Platform) toolsFolder(root string) string {
	if home := p.getenv("HADOOP_TOOLS_HOME"); home != "" && p.AtLeast(3, 0) {
		root = absolute(p.request, home)
	}
	folders := []string{filepath.Join(root, "share", "hadoop", "tools", "lib"), filepath.Join(root, "tools", "lib")}
	return folders[max(slices.IndexFunc(folders, isFolder), 0)]
}

// profileJars are the jars that the shell profile of one of Hadoop 3's tools names.
func (p *Platform) profileJars(why, root, tool string) (entries []Entry, err error) {
	profile, err := smallfile.Read(filepath.Join(root, "libexec", "tools", tool+".sh"))
	if err != nil {
		profile, err = smallfile.Read(filepath.Join(root, "libexec", "shellprofile.d", tool+".sh"))
	}
	for _, match := range regexp.MustCompile(`(?m)^\s*hadoop_add_classpath .*/([^/]+\.jar)`).FindAllStringSubmatch(profile, -1) {
		entries = append(entries, p.locate(why, filepath.Join(p.toolsFolder(root), match[1]))...)
	}
	return entries, err
}

// ToolPath is what the script adds to the client's class path to run the tool of a module, such as
// hadoop-distcp. Hadoop 2 adds the jars of all tools, which only an installation or its snapshot can list.
func (p *Platform) ToolPath(module string) []Entry {
	const why = "Hadoop's tools"
	root := p.layout.Variables[commonHome]
	switch recorded, isRecorded := p.recordedTools[module]; {
	case isRecorded:
		return restore(recorded)
	case p.Installed && p.AtLeast(3, 0):
		entries, err := p.profileJars(why, root, module)
		if err != nil || len(entries) == 0 {
			return p.locate(why, p.Expand([]string{filepath.Join(p.toolsFolder(root), module+"*.jar")})...)
		}
		return entries
	case p.Installed && p.getenv("TOOL_PATH") != "":
		return p.locateItems("TOOL_PATH", p.getenv("TOOL_PATH"))
	case p.Installed:
		return p.locate(why, filepath.Join(p.toolsFolder(root), "*"))
	case p.AtLeast(3, 0):
		return nil
	}
	entries := unknownPlace("share/hadoop/tools/lib/*")
	entries[0].Why = why
	return entries
}

// toolJars are those of Hadoop 3's optional tools.
func (p *Platform) toolJars(in installation) (entries []Entry) {
	root := in.homes[commonHome]
	for _, tool := range p.optionalTools() {
		jars, err := p.profileJars(toolsVariable, root, tool)
		if (err != nil || !isFolder(p.toolsFolder(root))) && !strings.Contains(tool, "\r") { // with a carriage return, it is no tool for the launcher either
			p.Unsure = cmp.Or(p.Unsure, shellenv.Doubt{Reason: "the jars of the optional tool " + tool + " could not be found"})
		}
		entries = append(entries, jars...)
	}
	return entries
}

// doubtProfiles notes the site's own shell profiles and functions, which can add anything.
func (p *Platform) doubtProfiles() {
	profiles, _ := filepath.Glob(filepath.Join(p.scriptDir, "shellprofile.d", "*.sh"))
	for _, path := range append(profiles, filepath.Join(p.scriptDir, "hadoop-user-functions.sh")) {
		if text, _ := smallfile.Read(path); regexp.MustCompile(`(?m)^[^#\n]*hadoop_add_(?:to_)?classpath`).MatchString(text) {
			p.Unsure = cmp.Or(p.Unsure, shellenv.Doubt{Reason: path + " adds to the class path"})
		}
	}
}

// doubtAddedTools notes the tools that the user's script asks of a platform whose own are not at hand.
func (p *Platform) doubtAddedTools() {
	if slices.ContainsFunc(p.scripts, func(s script) bool { return s.name == lastScript && s.assigned(addedToolsVariable) != "" }) {
		p.Unsure = cmp.Or(p.Unsure, shellenv.Doubt{Reason: lastScript + " adds optional tools, which only an installation has"})
	}
}

// ListsSiteFiles reports whether the client's class path shows which site files there are.
func (p *Platform) ListsSiteFiles() bool { return (p.Installed || p.recorded) && p.Unsure.Reason == "" }
