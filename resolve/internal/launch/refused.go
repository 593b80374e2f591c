package launch

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
)

// A lifetime is the releases that start with some options: from since, and before until, if set.
type lifetime struct {
	since, until int
	// options holds names without their values, and -XX flags without their sign.
	options []string
}

// The table in flags.txt judges -XX flags, but knows only five releases. Those that old launch
// scripts often carry are listed here too, with the very release that dropped them.
var lifetimes = []lifetime{
	{options: []string{
		"-ea", "-da", "-esa", "-dsa", "-enableassertions", "-disableassertions", "-enablesystemassertions",
		"-disablesystemassertions", "-verbose", "-verbosegc", "-server", "-client", "-minimal", "-zero", "-dcevm", "-hotspot",
		"-agentlib", "-agentpath", "-javaagent", "-showversion", "-splash", "-noverify", "-verify", "-verifyremote",
		"-noclassgc", "-debug", "-version", "-Xbatch", "-Xbootclasspath/a", "-Xcheck", "-Xcomp", "-Xdebug", "-Xdiag", "-Xdock", "-Xint",
		"-Xloggc", "-Xmixed", "-Xnoclassgc", "-Xprof", "-Xrs", "-Xshare", "-XshowSettings", "-XstartOnFirstThread", "-Xverify",
	}},
	{until: 9, options: []string{
		"-Xbootclasspath", "-Xbootclasspath/p", "-Djava.ext.dirs", "-Djava.endorsed.dirs", "-Xincgc", "-Xnoincgc",
		"-XX:PrintGCDateStamps", "-XX:PrintGCTimeStamps", "-XX:PrintGCApplicationStoppedTime", "-XX:PrintHeapAtGC",
		"-XX:PrintTenuringDistribution", "-XX:UseGCLogFileRotation", "-XX:NumberOfGCLogFiles", "-XX:GCLogFileSize",
		"-XX:PrintGCApplicationConcurrentTime", "-XX:PrintAdaptiveSizePolicy", "-XX:PrintReferenceGC", "-XX:PrintGCCause",
		"-XX:PrintPromotionFailure", "-XX:PrintFLSStatistics",
	}},
	{until: 10, options: []string{"-d64"}},
	{until: 11, options: []string{
		"-XX:UseParNewGC", "-XX:UseCMSCompactAtFullCollection", "-XX:CMSFullGCsBeforeCompaction", "-XX:CMSIncrementalMode",
		"-XX:CMSPermGenSweepingEnabled", "-XX:ExplicitGCInvokesConcurrentAndUnloadsClasses", "-XX:UseFastAccessorMethods",
		"-XX:UseSplitVerifier", "-XX:UseStringCache", "-XX:UseCGroupMemoryLimitForHeap", "-jre-restrict-search", "-no-jre-restrict-search",
	}},
	{until: 13, options: []string{"-XX:AggressiveOpts"}},
	{until: 15, options: []string{
		"-XX:UseConcMarkSweepGC", "-XX:CMSClassUnloadingEnabled", "-XX:CMSInitiatingOccupancyFraction",
		"-XX:UseCMSInitiatingOccupancyOnly", "-XX:CMSParallelRemarkEnabled", "-XX:CMSScavengeBeforeRemark",
		"-XX:CMSConcurrentMTEnabled", "-Xconcgc", "-Xnoconcgc",
	}},
	{until: 16, options: []string{"-XX:UseParallelOldGC"}},
	{until: 17, options: []string{
		"-XX:MaxPermSize", "-XX:PermSize", "-XX:TraceClassLoading", "-XX:TraceClassUnloading", "-XX:PrintSafepointStatistics", "-Xconcurrentio",
	}},
	{until: 19, options: []string{"-XX:UseBiasedLocking"}},
	{until: 23, options: []string{"-Xnoagent"}},
	{until: 24, options: []string{"-XX:MaxRAMFraction", "-Xfuture", "-cs", "-checksource", "-noasyncgc"}},
	{since: 9, options: []string{
		"--module-path", "--upgrade-module-path", "--add-modules", "--limit-modules", "--add-exports", "--add-opens", "--add-reads",
		"--patch-module", "--illegal-access", "--show-version", "--show-module-resolution", "-Xlog",
	}},
	{since: 11, options: []string{"--enable-preview", "-XX:UseZGC"}},
	{since: 17, options: []string{"--enable-native-access"}},
	{since: 18, options: []string{"--finalization"}},
	{since: 23, options: []string{"--sun-misc-unsafe-memory-access"}},
	{since: 24, options: []string{"--illegal-native-access"}},
	{since: 26, options: []string{"--enable-final-field-mutation", "--illegal-final-field-mutation"}},
}

func lifetimeOf(option string) *lifetime {
	key := strings.NewReplacer("-XX:+", "-XX:", "-XX:-", "-XX:").Replace(option)
	if at := slices.IndexFunc(lifetimes, func(l lifetime) bool { return slices.Contains(l.options, key) }); at >= 0 {
		return &lifetimes[at]
	}
	return nil
}

// unrecognized gives the draft for an option that a JVM of this release does not know, or nil.
func unrecognized(release int, word string) *engine.Draft {
	name := optionName(word)
	switch l := lifetimeOf(name); {
	case l == nil:
		return unlisted(name)
	case release < l.since:
		return new(Refusal(name, fmt.Sprintf("it came with Java %d", l.since), "take it out"))
	case strings.HasPrefix(word, "-D") && strings.HasSuffix(word, "="):
		return nil // a property with no folders is let through
	case l.until != 0 && release >= l.until:
		return new(Refusal(name, fmt.Sprintf("Java %d dropped it", l.until), "take it out"))
	case texts.HasAnyPrefix(word, "-D", "-XX:"):
		return nil
	}
	return misshapen(release, name, word[len(name):])
}

func unlisted(name string) *engine.Draft {
	_, _, isSize := cutSizeOption(name)
	switch {
	case isSize, texts.HasAnyPrefix(name, "-D", "-XX:", "-Xrun", "-Xmaxf", "-Xminf", "-Xmaxjitcodesize", "-Xoss", "-oss"):
		return nil
	case hasVariable(name):
		return unexpanded(name)
	case strings.HasPrefix(name, "-X") && !texts.HasAnyPrefix(strings.ToLower(name), "-xx", "-xmx", "-xms", "-xss", "-xlog"):
		return new(possibleRefusal(name, "OpenJDK has no such option, though another JVM may", "correct its name, or take it out"))
	}
	return new(Refusal(name, "the JVM has no such option here", "correct it or take it out; the program's own options go after its main class"))
}

// hasVariable picks what a shell or YARN may yet replace, on the node that starts the JVM.
func hasVariable(text string) bool { return strings.ContainsAny(text, "$`{") }

func unexpanded(option string) *engine.Draft {
	return new(possibleRefusal(option, "it holds a variable, which the JVM does not expand", "make sure that a shell on the way does"))
}

// stopsLenientJVM picks the refused options that -XX:+IgnoreUnrecognizedVMOptions does not cover.
func stopsLenientJVM(release int, word string) bool {
	if name, _, hasValue := strings.Cut(word, "="); hasValue && strings.HasPrefix(name, "--") && formOf(name) != nil {
		return release >= lifetimeOf(name).since // it knows the option, and so reads the value
	}
	return texts.HasAnyPrefix(word, "-D", "-Xbootclasspath:", "-Xbootclasspath/p:")
}

// Refusal is the draft for an option with which the JVM does not start.
func Refusal(option, cause, fix string) engine.Draft {
	return engine.Draft{
		Rule: RefusedOption, Certainty: engine.Certain, Subject: option,
		Who: "the JVM", Outcome: "not start with " + option, Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	}
}

// possibleRefusal is a refusal that depends on the build or the machine.
func possibleRefusal(option, cause, fix string) engine.Draft {
	draft := Refusal(option, cause, fix)
	draft.Certainty = engine.Possible
	return draft
}

// NotFollowed is the draft for a way of starting a program that is not modelled.
func NotFollowed(subject string) engine.Draft {
	return engine.Draft{
		Rule: uncheckedOptionRule, Certainty: engine.Possible, Subject: subject, Incomplete: true,
		Statement: "a launch with " + subject + " was not checked",
		Detail:    "jarscan follows compiled classes on the class path, not modules or source files",
		Fixes:     []finding.Fix{{Action: "check the compiled program as: java -cp JARS MAIN_CLASS"}},
	}
}
