package hadoop

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
)

// refusal says why the script or RunJar gives up before a class is loaded, or why the jar cannot be checked.
func (cmd *command) refusal() *engine.Draft {
	if cmd.class != "" {
		return cmd.scriptsRefusal()
	}
	err := cmd.jarErr
	if err == nil {
		_, err = cmd.jar.ManifestOn(cmd.release())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if unread := launch.Unreadable(cmd.jarPath, theJobJar, err); unread.Rule == launch.UnreadableJar {
			return &unread
		}
	}
	d := &engine.Draft{Rule: launch.UnrunnableJar, Certainty: engine.Certain, Subject: cmd.jarPath, Statement: "Hadoop cannot run " + cmd.jarPath}
	if err != nil {
		d.Detail = err.Error()
		return d
	}
	cause, fix := cmd.whyUnrunnable()
	if cause == "" {
		return nil
	}
	d.Detail = cause
	d.Fixes = []finding.Fix{{Action: fix}}
	return d
}

// whyUnrunnable finds fault with a jar that can be read.
func (cmd *command) whyUnrunnable() (cause, fix string) {
	written := cmd.jar.MainClass(cmd.release())
	switch {
	case cmd.jar.IsFolder():
		return "it is a folder", "pack it into a jar"
	case written == "" && len(cmd.words) == 0:
		return "its manifest has no Main-Class, and the command names none", "name the driver's class after the jar"
	case written != strings.TrimSpace(written):
		return "its Main-Class has a space around it, which Hadoop, unlike java -jar, takes for part of the name", "take the space out of the manifest"
	case cmd.skipsUnpacking():
		return "", ""
	}
	if name, fault := cmd.unpackingFault(); fault != "" {
		return "Hadoop unpacks it first, and " + name + " " + fault, "take " + name + " out of the jar"
	}
	return "", ""
}

func (cmd *command) skipsUnpacking() bool {
	return cmd.Platform.AtLeast(3, 0) && strings.EqualFold(cmd.getenv("HADOOP_CLIENT_SKIP_UNJAR"), "true")
}

// unpackingFault finds an entry of the job jar that RunJar cannot write to disk.
func (cmd *command) unpackingFault() (name, fault string) {
	checked := map[string]bool{".": true, "/": true}
	for _, file := range cmd.jar.Files() {
		if strings.Contains(file, "../") && strings.HasPrefix(path.Clean(strings.TrimLeft(file, "/")), "../") && cmd.Platform.AtLeast(2, 8) {
			return file, "would land outside its folder"
		}
		for folder := path.Dir(file); !checked[folder]; folder = path.Dir(folder) {
			checked[folder] = true
			if cmd.jar.Has(folder) {
				return folder, "is both a file and a folder"
			}
		}
	}
	return "", ""
}

// MainClassOf is the binary name in a jar's manifest, or empty.
func MainClassOf(jar *jarscan.Source, release int) string {
	return classfile.BinaryName(strings.TrimSpace(jar.MainClass(release)))
}
