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
	"jarscan/resolve/launch"
)

// refusal says why RunJar gives up before it loads a class, or why the jar cannot be checked.
func (l *command) refusal() *engine.Draft {
	err := l.jarErr
	if err == nil {
		_, err = l.jar.ManifestOn(l.release())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		if unread := launch.Unreadable(l.jarPath, "the job jar", err); unread.Rule == launch.UnreadableJar {
			return &unread
		}
	}
	f := &engine.Draft{Rule: launch.UnrunnableJar, Certainty: engine.Certain, Subject: l.jarPath, Statement: "Hadoop cannot run " + l.jarPath}
	if err != nil {
		f.Detail = err.Error()
		return f
	}
	cause, fix := l.whyUnrunnable()
	if cause == "" {
		return nil
	}
	f.Detail, f.Fixes = cause, []finding.Fix{{Action: fix}}
	return f
}

// whyUnrunnable finds fault with a jar that can be read.
func (l *command) whyUnrunnable() (cause, fix string) {
	written := l.jar.MainClass(l.release())
	switch {
	case l.jar.IsFolder():
		return "it is a folder", "pack it into a jar"
	case written == "" && len(l.words) == 0:
		return "its manifest has no Main-Class, and the command names none", "name the driver's class after the jar"
	case written != strings.TrimSpace(written):
		return "its Main-Class has a space around it, which Hadoop, unlike java -jar, takes for part of the name", "take the space out of the manifest"
	case l.skipsUnpacking():
		return "", ""
	}
	if name, fault := l.unpackingFault(); fault != "" {
		return "Hadoop unpacks it first, and " + name + " " + fault, "take " + name + " out of the jar"
	}
	return "", ""
}

func (l *command) skipsUnpacking() bool {
	return l.Platform.AtLeast(3, 0) && strings.EqualFold(l.getenv("HADOOP_CLIENT_SKIP_UNJAR"), "true")
}

// unpackingFault finds an entry of the job jar that RunJar cannot write to disk.
func (l *command) unpackingFault() (name, fault string) {
	checked := map[string]bool{".": true, "/": true}
	for _, file := range l.jar.Files() {
		if strings.Contains(file, "../") && strings.HasPrefix(path.Clean(strings.TrimLeft(file, "/")), "../") && l.Platform.AtLeast(2, 8) {
			return file, "would land outside its folder"
		}
		for folder := path.Dir(file); !checked[folder]; folder = path.Dir(folder) {
			checked[folder] = true
			if l.jar.Has(folder) {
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
