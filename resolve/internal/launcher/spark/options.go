package spark

import (
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/texts"
)

// An optionList is JVM options as one text, and the setting, variable or file that holds it.
type optionList struct{ name, text string }

// ownOptions lists the settings that hold a process's options.
func (b *builder) ownOptions(process string, s settings) (lists []optionList) {
	keys := []string{keyOf(process, defaultJavaOptions), keyOf(process, javaOptions)}
	if process == yarnMasterName || !b.spark.atLeast(3, 0) {
		keys = keys[1:]
	}
	for _, key := range keys {
		lists = append(lists, optionList{key, s.get(key)})
	}
	return lists
}

// startLauncher checks the JVMs that spark-submit runs on this machine before any driver: one that
// works out the command, and in cluster mode the one that submits.
func (b *builder) startLauncher() (starts bool) {
	words := []string{"-Xmx128m"}
	if b.spark.atLeast(3, 0) {
		words = append(words, strings.Fields(b.getenv("SPARK_LAUNCHER_OPTS"))...)
	}
	if b.startJVM(driverName, b.getenv, words, finding.Fix{
		Action: "give it as one of the driver's " + javaOptions + " instead: Spark's launcher, which has -Xmx128m, reads Java's own variables too",
	}) == nil {
		return false
	}
	if !b.settings.isClusterMode() {
		return true
	}
	words, ok := b.split(driverName, false, optionList{optionsVariable, b.spark.submitOptions})
	return ok && b.startJVM(driverName, b.getenv, append(words, b.spark.javaOptions()...)) != nil
}

// startProcess reads the options that Spark gives the JVM of a process. It returns nil if that will not start.
func (b *builder) startProcess(process string, s settings) *launch.Options {
	onCluster := s.isOnCluster(process)
	getenv := b.environmentOf(process, s)
	if b.host != nil && !onCluster { // its JVM has started already
		return launch.ReadOptions(b.runtime.API, b.spark.javaOptions())
	}
	own, ok := b.split(process, onCluster, b.ownOptions(process, s)...)
	var first []string
	if ok && !onCluster {
		first, ok = b.split(process, false, optionList{optionsVariable, b.spark.submitOptions})
	}
	if !ok {
		return nil
	}
	size := b.heapOf(process, s)
	if size == "" {
		return b.startJVM(process, getenv, slices.Concat(first, own, b.spark.javaOptions()))
	}
	words := slices.Concat(first, []string{"-Xmx" + size}, own)
	if process == executorName && s.isOnKubernetes() {
		words = slices.Concat(own, []string{"-Xms" + size, "-Xmx" + size}) // the image puts these last
	}
	return b.startJVM(process, getenv, append(words, b.spark.javaOptions()...),
		finding.Fix{Action: "change " + keyOf(process, memory) + ", from which Spark makes -Xmx" + size})
}

// startJVM reports what a JVM makes of its command's options, and returns nil if it refuses them.
// heapFixes go to a finding about the size of the heap.
func (b *builder) startJVM(process string, getenv func(string) string, words []string, heapFixes ...finding.Fix) *launch.Options {
	options := launch.ReadOptions(b.runtime.API, launch.WithEnvironment(b.release(), getenv, words))
	if !b.spark.isSnapshot && b.host == nil && !b.settings.isOnCluster(process) {
		options.CheckFiles(b.request.Path)
		options.CheckAgents(b.request.Path)
	}
	for _, draft := range options.Drafts {
		if texts.HasAnyPrefix(draft.Subject, "-Xms", "-Xmx") {
			draft.Fixes = slices.Concat(draft.Fixes, heapFixes)
		}
		b.report(draft, process)
	}
	if slices.ContainsFunc(options.Drafts, engine.Draft.IsError) {
		return nil
	}
	return options
}

// split makes words of some lists, without those whose text is not known. It unsets ok if it has reported an error.
func (b *builder) split(process string, onCluster bool, lists ...optionList) (words []string, ok bool) {
	for _, list := range lists {
		own, err := shellquote.Split(strings.ReplaceAll(list.text, "\r", " "))
		if err != nil && !onCluster {
			b.refuse(list.name, "it ends in a backslash, or inside quotes", "close the quotes, or take the backslash out")
			return nil, false
		} else if err != nil {
			own = launch.SplitOptions(list.text)
		}
		for i, word := range own {
			switch {
			case b.isUnresolved(word) || onCluster && !b.isLiteral(word):
				if strings.HasPrefix(word, "-D") {
					words = append(words, word)
				} else if last := len(words) - 1; last >= 0 && launch.TakesValue(words[last]) {
					words = words[:last]
				}
			case texts.HasAnyPrefix(word, "-", "@") || i > 0 && launch.TakesValue(own[i-1]):
				words = append(words, word)
			default:
				b.report(nonOptionWord(list.name), process)
				return nil, false
			}
		}
	}
	return words, true
}

// nonOptionWord does not quote the word, which may be a secret that has come apart from its key.
func nonOptionWord(list string) engine.Draft {
	return engine.Draft{
		Rule: launch.RefusedOption, Certainty: engine.Certain, Subject: list,
		Who: "the JVM", Outcome: "not start with the options of " + list,
		Detail: "one of their words does not start with -, so java takes it for the main class",
		Fixes:  []finding.Fix{{Action: "put quotes around a value that has spaces, and take out any comment or byte order mark"}},
	}
}

// javaOptions are those that Spark gives each of its JVMs, from 3.3.
func (s *installation) javaOptions() []string {
	if !s.atLeast(3, 3) {
		return nil
	}
	options := []string{"-XX:+IgnoreUnrecognizedVMOptions"}
	for pkg := range strings.FieldsSeq(`java.lang java.lang.invoke java.lang.reflect java.io java.net java.nio java.util
		java.util.concurrent java.util.concurrent.atomic jdk.internal.ref sun.nio.ch sun.nio.cs sun.security.action sun.util.calendar`) {
		options = append(options, "--add-opens=java.base/"+pkg+"=ALL-UNNAMED")
	}
	return append(options, "--add-opens=java.security.jgss/sun.security.krb5=ALL-UNNAMED")
}
