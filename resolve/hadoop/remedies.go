package hadoop

import (
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remedy"
	"jarscan/resolve/link"
)

// Remedies implements [engine.Launch].
func (l *command) Remedies(f *engine.Draft) []engine.Remedy {
	s := l.last.Load()
	if s == nil {
		return nil
	}
	if fix, settings := l.Advice(f); settings != nil {
		return []engine.Remedy{l.inDriver(fix, settings...)}
	}
	switch f.Rule {
	case lostOptionRule:
		return l.keepingOptions(&scene{session: s})
	case lateSettingRule:
		return l.inTime(&scene{session: s})
	case unknownProgramRule:
		return l.namingProgram(s)
	case repeatedMainRule:
		changed := l.copy()
		changed.words = changed.words[1:]
		return []engine.Remedy{changed.remedy("leave the class out", s)}
	}
	at := sceneOf(f)
	switch {
	case at == nil || at.unstarted != nil:
		return nil
	case f.Rule == string(link.MissingMain) && f.Need.Loaded != nil && f.Need.Loaded.Source == l.jar:
		return []engine.Remedy{remedy.Advice("give it a main method, or name one of the drivers that `jarscan jobs JAR` lists")}
	case f.Need.Java != 0:
	case f.Need.Loaded != nil:
		return l.conflictRemedies(f, at)
	case f.Rule == string(link.MissingClass):
		return slices.Concat(l.renaming(f, at), l.mending(f, at), remedy.For(f, l))
	}
	return remedy.For(f, l)
}

// ownLoader keeps a job's jars apart from Hadoop's, in its containers.
var ownLoader = remedy.Set{Key: job.JobLoader, Value: "true", Purpose: "give the job a class loader of its own"}

// conflictRemedies proposes the ways to make another copy of a class the one that is loaded.
func (l *command) conflictRemedies(f *engine.Draft, at *scene) []engine.Remedy {
	// Only the user's own jars can be moved.
	need := *f.Need
	need.Suppliers = slices.DeleteFunc(slices.Clone(need.Suppliers), func(jar *jarscan.Source) bool { return slices.Contains(l.Platform.Sources(), jar) })
	movable := *f
	movable.Need = &need

	loaded := need.Loaded
	var remedies []engine.Remedy
	switch {
	case loaded.Platform && len(need.Suppliers) == 0:
		return []engine.Remedy{remedy.Advice("build against the cluster's " + loaded.Source.Label() + ", or bring the version that you need under another package name")}
	case at.inContainer():
		remedies = append(remedies, l.set(at, ownLoader))
		if loaded.Platform {
			remedies = append(remedies, l.set(at, remedy.Set{Key: job.UserFirst, Value: "true", Purpose: "put the job's jars first"}))
		}
	default:
		isolated := l.copy()
		isolated.environment[loaderVariable] = "true"
		remedies = append(remedies, isolated.remedy(ownLoader.Purpose, at.session))
	}
	remedies = append(remedies, remedy.For(&movable, l)...)
	if loaded.Platform {
		return append(remedies, remedy.Advice("relocate the library to a package of your own, as the Maven Shade plugin does"))
	}
	return append(remedies, remedy.Advice("replace "+loaded.Source.Label()+" with a version that fits, or leave it out"))
}

// renaming mends a class that is named wrongly.
func (l *command) renaming(f *engine.Draft, at *scene) []engine.Remedy {
	nested := at.nestedName(f)
	if nested == "" {
		return nil
	}
	fix, changed := finding.Fix{Action: "write " + nested + ", in single quotes on a command line"}, l.copy()
	for i, word := range l.words {
		if before, found := strings.CutSuffix(word, f.Subject); found && (before == "" || strings.HasSuffix(before, "=")) {
			changed.words[i] = before + nested
		}
	}
	for _, submitted := range at.jvm.Jobs {
		for _, setting := range submitted.Settings {
			if string(setting.Value) == f.Subject && setting.Origin.Line > 0 {
				fix.Action, changed.overrides = "write "+nested, append(changed.overrides, job.Setting{Key: setting.Key, Value: job.Text(nested)})
			}
		}
	}
	if slices.Equal(changed.words, l.words) && len(changed.overrides) == len(l.overrides) {
		return []engine.Remedy{remedy.Advice("write " + nested)} // it is in a file
	}
	return []engine.Remedy{{Fix: fix, Launch: changed}}
}

// mending proposes to mend whatever keeps back a jar that the user meant to ship.
func (l *command) mending(f *engine.Draft, at *scene) []engine.Remedy {
	switch holder, _ := at.strayWith(f.Need.Class); {
	case at.lacksOwnJar(f.Need.Class):
		fix := finding.Fix{Action: "name the job jar in the driver", Command: "job.setJarByClass(" + sourceName(at.Main) + ".class);"}
		return []engine.Remedy{l.inDriver(fix, job.Setting{Key: job.Jar, Value: job.Text(l.jar.Path)})}
	case holder.cure != nil:
		return holder.cure(l, at)
	case f.Need.Loader != nil && f.Need.Loader.Order != nil && f.Need.Loader.Order(f.Need.Class) == link.ParentOnly && at.cache != nil:
		return []engine.Remedy{
			l.set(at, remedy.Set{Key: job.JobLoader, Value: "false", Purpose: "do without the job class loader"}),
			remedy.Advice("move the class to another package, or exclude its package in " + job.JobLoader + ".system.classes"),
		}
	case at.cache != nil && at.cache.job.IsOn(job.UserFirst) && f.Need.Process.Opaque == nil:
		return []engine.Remedy{l.set(at, ownLoader)}
	case f.Subject == at.Main && strings.HasPrefix(f.Subject, "-"):
		return l.classFirst()
	case f.Subject == at.Main && MainClassOf(l.jar, l.release()) == "":
		return l.namingDriver(at.session)
	}
	return nil
}

func (l *command) shippingByName(at *scene) []engine.Remedy {
	return []engine.Remedy{l.set(at, remedy.Set{Key: libJarsWildcard, Value: "false", Purpose: "ship each of -libjars by name"})}
}

// sourceName is how source code in its own package spells a class.
func sourceName(class string) string {
	return strings.ReplaceAll(class[strings.LastIndexByte(class, '.')+1:], "$", ".")
}
