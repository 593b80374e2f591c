package hadoop

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remedy"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// Apply implements [remedy.Editor].
func (l *command) Apply(f *engine.Draft, edit remedy.Edit) []engine.Remedy {
	at := sceneOf(f)
	switch edit := edit.(type) {
	case remedy.Add:
		return l.addJar(f, at, edit.Jar)
	case remedy.MoveFirst:
		if at.inContainer() || edit.Jar.IsNested() {
			return nil
		}
		changed := l.copy()
		changed.first = append(changed.first, edit.Jar)
		changed.environment[userFirstVariable] = "true"
		return []engine.Remedy{changed.remedy("put "+edit.Jar.Path+" before "+path.Base(edit.Loaded.Source.Path), at.session)}
	case remedy.Set:
		return []engine.Remedy{l.set(at, edit)}
	case remedy.ChangeJava:
		changed := l.copy()
		changed.Cluster = l.OnJava(edit.Java)
		return []engine.Remedy{{Fix: finding.Fix{Action: fmt.Sprintf("run the cluster on Java %d", edit.Java.Release)}, Launch: changed}}
	}
	return nil
}

// addJar proposes the ways to bring a jar to the processes that miss a class.
func (l *command) addJar(f *engine.Draft, at *scene, jar *jarscan.Source) []engine.Remedy {
	if slices.Contains(f.Need.Suppliers, l.jar) {
		return nil // the class is where it belongs, and something else is wrong
	}
	var remedies []engine.Remedy
	if !jar.IsNested() {
		remedies = l.addToCommand(f, at, jar)
	}
	packed := l.copy()
	packed.packed = append(packed.packed, jar)
	remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: "put " + path.Base(jar.Path) + " in lib/ inside " + l.jarPath}, Launch: packed})
	if at.isLocal() && sourcesOf(f.Need.Process.Loader)[jar.Path] != nil {
		remedies = append(remedies, l.set(at, remedy.Set{Key: job.Framework, Value: "yarn", Purpose: "run on YARN"}))
	}
	return remedies
}

// addToCommand puts a jar on HADOOP_CLASSPATH for the client, and in -libjars for containers.
func (l *command) addToCommand(f *engine.Draft, at *scene, jar *jarscan.Source) []engine.Remedy {
	onYARN := slices.ContainsFunc(at.jvm.Jobs, func(submitted *job.Job) bool { return !submitted.IsLocal() })
	inClient := !onYARN || slices.Contains(f.Processes, clientName)
	inContainers := onYARN && slices.ContainsFunc(f.Processes, func(name string) bool { return name != clientName })
	changed := l.copy()
	var places []string
	if inClient {
		changed.appended, places = append(changed.appended, jar), append(places, "on "+classPathVariable)
	}
	if inContainers {
		if !at.parses() {
			return nil
		}
		changed.addLibJar(jar.Path, at.session)
		places = append(places, inLibJars.Why)
	}
	name := jar.Path
	if inClient && job.Text(name).Scheme() != "" {
		name = "a local copy of " + name
	}
	return []engine.Remedy{changed.remedy("put "+name+" "+strings.Join(places, " and "), at.session)}
}

// set proposes a property: as -D if the driver takes options, and else as a line of the driver.
func (l *command) set(at *scene, edit remedy.Set) engine.Remedy {
	if !at.parses() {
		fix := finding.Fix{Action: edit.Purpose, Command: fmt.Sprintf("conf.set(%q, %q);", edit.Key, edit.Value)}
		return l.inDriver(fix, job.Setting{Key: edit.Key, Value: job.Text(edit.Value)})
	}
	changed := l.copy()
	changed.addOption(at.session, "-D", edit.Key+"="+edit.Value)
	return changed.remedy(edit.Purpose, at.session)
}

// parses reports whether generic options reach the scene's job.
func (at *scene) parses() bool {
	if at.cache != nil {
		return at.cache.job.Parsed || at.passesOptions
	}
	return at.jvm.Parser != nil
}

// inDriver proposes a change of source code that comes to some settings.
func (l *command) inDriver(fix finding.Fix, settings ...job.Setting) engine.Remedy {
	changed := l.copy()
	changed.overrides = append(changed.overrides, settings...)
	return engine.Remedy{Fix: fix, Launch: changed}
}

// optionsStart is where generic options go among the words: after the class and the program's name.
func (l *command) optionsStart(s *session) int {
	_, start := l.split()
	if s.jvm.Program != nil {
		start++
	}
	return min(start, len(l.words))
}

// addOption puts an option after those that the command has, so that it overrides them.
func (l *command) addOption(s *session, words ...string) {
	start := l.optionsStart(s)
	options, _ := job.ParseOptions(job.Texts(l.words[start:]))
	l.words, l.options = slices.Insert(l.words, start+len(wordsOf(options)), words...), append(l.options, words...)
}

// addLibJar extends the first -libjars, since Hadoop ignores any other.
func (l *command) addLibJar(jar string, s *session) {
	start := l.optionsStart(s)
	options, rest := job.ParseOptions(job.Texts(l.words[start:]))
	isLibJars := func(option job.Option) bool { return option.Name == "libjars" }
	if at := slices.IndexFunc(options, isLibJars); at >= 0 {
		jar = string(options[at].Value) + "," + jar
	}
	l.words = slices.Concat(l.words[:start], wordsOf(slices.DeleteFunc(options, isLibJars)), knownWords(rest))
	if at := slices.Index(l.options, "-libjars"); at >= 0 {
		l.options = slices.Delete(slices.Clone(l.options), at, at+2)
	}
	l.addOption(s, "-libjars", jar)
}

func wordsOf(options []job.Option) []string {
	var words []string
	for _, option := range options {
		words = append(words, knownWords(option.Words)...)
	}
	return words
}

// remedy offers the changed command. It shows what was added, and none of the user's own arguments.
func (l *command) remedy(action string, s *session) engine.Remedy {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(l.environment)) {
		words = append(words, name+"="+l.environment[name])
	}
	if len(l.first)+len(l.appended) > 0 {
		elements := slices.Concat(localNames(l.first), []string{l.request.Getenv(classPathVariable)}, localNames(l.appended))
		words = append(words, classPathVariable+"="+strings.Join(texts.NonEmpty(elements...), ":"))
	}
	words = append(words, l.request.Launcher(), "jar", l.jarPath)
	if len(l.options) > 0 || len(words) == 3 {
		words = slices.Concat(words, l.words[:l.optionsStart(s)], l.options)
	}
	return engine.Remedy{Fix: finding.Fix{Action: action, Command: request.Suggest(append(words, request.Elided)...)}, Launch: l}
}

func localNames(jars []*jarscan.Source) []string {
	names := make([]string, len(jars))
	for i, jar := range jars {
		names[i] = jar.Path
		if job.Text(jar.Path).Scheme() != "" {
			names[i] = path.Base(jar.Path)
		}
	}
	return names
}

// copy is the command, ready to be changed.
func (l *command) copy() *command {
	changed := *l
	changed.last = &atomic.Pointer[session]{}
	changed.environment = map[string]string{}
	maps.Copy(changed.environment, l.environment)
	changed.words, changed.options, changed.overrides = slices.Clone(l.words), slices.Clip(l.options), slices.Clip(l.overrides)
	changed.first, changed.appended, changed.packed = slices.Clip(l.first), slices.Clip(l.appended), slices.Clip(l.packed)
	return &changed
}
