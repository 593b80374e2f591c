package hadoop

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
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
	case f.Need.Java != 0:
		return l.otherJava(f)
	case f.Rule == string(link.MissingMain) && f.Need.Loaded != nil && f.Need.Loaded.Source == l.jar:
		return []engine.Remedy{{Fix: finding.Fix{Action: "give it a main method, or name one of the drivers that `jarscan jobs JAR` lists"}}}
	case f.Need.Loaded != nil:
		return l.unshadowing(f, at)
	case f.Rule == string(link.MissingClass):
		return slices.Concat(l.renaming(f, at), l.mending(f, at), l.shipping(f, at))
	}
	return nil
}

func (l *command) otherJava(f *engine.Draft) []engine.Remedy {
	release := f.Need.Java
	api, err := jdk.Open(release)
	if err != nil {
		return nil
	}
	changed := l.copy()
	changed.Cluster = l.OnJava(api)
	remedies := []engine.Remedy{{Fix: finding.Fix{Action: fmt.Sprintf("run the cluster on Java %d", release)}, Launch: changed}}
	if f.Rule != string(link.DroppedFeature) {
		remedies = append(remedies, rebuilding(l.release()))
	}
	return remedies
}

func rebuilding(release int) engine.Remedy {
	return engine.Remedy{Fix: finding.Fix{Action: fmt.Sprintf("build it for Java %d (javac --release %[1]d), with libraries that run there", release)}}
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
		return []engine.Remedy{{Fix: finding.Fix{Action: "write " + nested}}} // it is in a file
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
			l.setting("do without the job class loader", at, job.JobLoader, "false"),
			{Fix: finding.Fix{Action: "move the class to another package, or exclude its package in " + job.JobLoader + ".system.classes"}},
		}
	case at.cache != nil && at.cache.job.IsOn(job.UserFirst) && f.Need.Process.Opaque == nil:
		return []engine.Remedy{l.setting("give the job a class loader of its own", at, job.JobLoader, "true")}
	case f.Subject == at.Main && strings.HasPrefix(f.Subject, "-"):
		return l.classFirst()
	case f.Subject == at.Main && mainClassOf(l.jar, l.release()) == "":
		return l.namingDriver(at.session)
	}
	return nil
}

func (l *command) shippingByName(at *scene) []engine.Remedy {
	return []engine.Remedy{l.setting("ship each of -libjars by name", at, libJarsWildcard, "false")}
}

// sourceName is how source code in its own package spells a class.
func sourceName(class string) string {
	return strings.ReplaceAll(class[strings.LastIndexByte(class, '.')+1:], "$", ".")
}
