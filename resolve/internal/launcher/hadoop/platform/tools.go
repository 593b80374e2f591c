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

// toolJars are the jars that the shell profiles of Hadoop 3's optional tools name. A tarball has
// them in share/hadoop/tools/lib, and a package in tools/lib.
func (p *Platform) toolJars(in installation) (entries []Entry) {
	root := in.homes[commonHome]
	folders := []string{filepath.Join(root, "share", "hadoop", "tools", "lib"), filepath.Join(root, "tools", "lib")}
	folder := folders[max(slices.IndexFunc(folders, isFolder), 0)]
	for _, tool := range p.optionalTools() {
		profile, err := smallfile.Read(filepath.Join(root, "libexec", "shellprofile.d", tool+".sh"))
		if err != nil {
			profile, err = smallfile.Read(filepath.Join(root, "libexec", "tools", tool+".sh"))
		}
		if (err != nil || !isFolder(folder)) && !strings.Contains(tool, "\r") { // with a carriage return, it is no tool for the launcher either
			p.Unsure = cmp.Or(p.Unsure, shellenv.Doubt{Reason: "the jars of the optional tool " + tool + " could not be found"})
		}
		for _, match := range regexp.MustCompile(`(?m)^\s*hadoop_add_classpath .*/([^/]+\.jar)`).FindAllStringSubmatch(profile, -1) {
			entries = append(entries, p.locate(toolsVariable, filepath.Join(folder, match[1]))...)
		}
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
