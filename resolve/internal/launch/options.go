package launch

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// Options is what a JVM makes of its options.
type Options struct {
	link.Options
	// Properties holds what -D sets.
	Properties map[string]string
	// Drafts are about options that this release refuses, or whose effect is not modelled.
	// They name no process.
	Drafts []engine.Draft

	// BootClassPath and PatchPath are the elements of -Xbootclasspath/a and of -Xbootclasspath/p.
	BootClassPath, PatchPath []string
	// Agents are the jars of -javaagent.
	Agents []string

	modulePath   bool
	logs         logOptions
	nativeAgents nativeAgents
	// archive is the base archive of shared classes, without which -Xshare:on does not start.
	archive      string
	needsArchive bool
}

// ReadOptions reads a JVM's options, and finds those with which it will not start. The value of a
// long option may follow an equals sign or be the next word. It does not follow -cp or an @file.
func ReadOptions(api *jdk.API, words []string) *Options {
	o := readOptions(api, words)
	for i, d := range o.Drafts {
		if d.IsError() {
			o.Drafts[i].AcceptedBy = o.firstAccepting(d.Subject, words)
		}
	}
	return o
}

func readOptions(api *jdk.API, words []string) *Options {
	o := &Options{Options: link.Options{Java: api, Assertions: map[string]bool{}}, Properties: map[string]string{}}
	o.logs.release = api.Release
	o.nativeAgents.release = api.Release
	flags := newFlags(api.Release, words)
	// Java 8 may ignore such an option, but then takes its value for the main class.
	joinsValues := api.Release >= FirstModular || !flags.lenient
	for i := 0; i < len(words); i++ {
		word := words[i]
		if (TakesModuleValue(word) && joinsValues || SetsClassPath(word)) && i+1 < len(words) {
			i++
			word += "=" + words[i]
		}
		o.take(word, flags)
	}
	o.Drafts = slices.Concat(o.Drafts, flags.checkSizes(), flags.checkCollectors())
	o.checkModules()
	o.checkSecurityManager()
	return o
}

// take applies one option, unless the JVM refuses or ignores it.
func (o *Options) take(word string, flags *flags) {
	if name := optionName(word); SetsClassPath(name) || strings.HasPrefix(name, "@") && o.Java.Release >= FirstModular {
		o.unchecked(name, "it is the launcher's own, and may change the class path")
		return
	}
	draft := unrecognized(o.Java.Release, word)
	if draft == nil {
		draft = cmp.Or(flags.read(word), o.logs.read(word), o.nativeAgents.read(word))
	} else if flags.lenient && strings.HasPrefix(word, "-") && !stopsLenientJVM(o.Java.Release, word) {
		return
	}
	if draft == nil {
		o.read(word)
	} else {
		o.Drafts = append(o.Drafts, *draft)
	}
}

// SetsClassPath reports whether an option is -cp, in either spelling that every release knows.
func SetsClassPath(name string) bool { return name == "-cp" || name == "-classpath" }

// TakesModuleValue reports whether an option is one of the module system's, whose value may be the next word.
func TakesModuleValue(name string) bool {
	return slices.Contains([]string{
		"--module-path", "--upgrade-module-path", "--add-modules", "--limit-modules", "--add-exports", "--add-opens",
		"--add-reads", "--patch-module", "--enable-native-access",
	}, name)
}

func (o *Options) read(word string) {
	if property, isProperty := strings.CutPrefix(word, "-D"); isProperty {
		o.setProperty(property)
		return
	}
	name := optionName(word)
	value := word[min(len(name)+1, len(word)):]
	switch name {
	case "--add-exports", "--add-opens":
		o.readGrant(name, value)
	case "--add-modules":
		o.Modules = append(o.Modules, strings.Split(value, ",")...)
	case "--module-path":
		o.modulePath = true
	case "--illegal-access":
		o.DenyInternals = value == "deny"
	case "--enable-preview":
		o.Preview = true
	case "-ea", "-enableassertions", "-da", "-disableassertions":
		o.Assertions[value] = strings.HasPrefix(name, "-e")
	case "-noverify", "-verify", "-verifyremote", "-Xverify", "-XX:+BytecodeVerificationRemote", "-XX:-BytecodeVerificationRemote":
		o.NoVerify = name == "-noverify" || value == "none" || strings.HasPrefix(name, "-XX:-")
	case "-javaagent":
		jar, _, _ := strings.Cut(value, "=")
		o.Agents = append(o.Agents, jar)
	case "-Xbootclasspath/a":
		o.BootClassPath = append(o.BootClassPath, SplitPath(value)...)
	case "-Xbootclasspath/p":
		o.PatchPath = append(SplitPath(value), o.PatchPath...)
	case "-Xbootclasspath", "--patch-module", "--upgrade-module-path", "--limit-modules":
		o.unchecked(name, "it changes the JDK's own classes")
	case "-Xshare":
		o.needsArchive = value == "on"
	case "-XX:SharedArchiveFile":
		o.archive, _, _ = strings.Cut(value, string(filepath.ListSeparator))
	case "-XX:VMOptionsFile":
		o.unchecked(name, "the options in that file are not read")
	}
}

func (o *Options) setProperty(property string) {
	key, value, _ := strings.Cut(property, "=")
	o.Properties[key] = value
	switch key {
	case "java.system.class.loader":
		o.unchecked("-D"+key, "that loader decides where classes come from")
	case "jdk.util.jar.version", "jdk.util.jar.enableMultiRelease":
		if o.Java.Release >= FirstModular && value != "true" && value != "force" {
			o.unchecked("-D"+key, "it changes which classes multi-release jars hold")
		}
	case "java.endorsed.dirs":
		if value != "" {
			o.unchecked("-D"+key, "it changes the JDK's own classes")
		}
	}
}

func (o *Options) readGrant(option, value string) {
	from, to, _ := strings.Cut(value, "=")
	if slices.Contains(strings.Split(to, ","), "ALL-UNNAMED") {
		o.Grant(from, option == "--add-opens")
	}
}

// Grant gives MODULE/PACKAGE to the class path. The JVM passes over a pair that does not exist.
func (o *Options) Grant(pair string, opens bool) {
	name, pkg, _ := strings.Cut(pair, "/")
	pkg = classfile.InternalName(pkg)
	if module := o.Java.Module(pkg); module != nil && module.Name == name {
		o.Exports = append(o.Exports, pkg)
		if opens {
			o.Opens = append(o.Opens, pkg)
		}
	}
}

func (o *Options) checkModules() {
	for _, name := range o.Modules {
		switch {
		case name == "" || name == "ALL-DEFAULT" || name == "ALL-SYSTEM" || o.Java.HasModule(name):
		case o.modulePath:
			o.unchecked("--module-path", "the modules there are not read")
			return
		case o.Java.Release != o.Java.Basis:
			o.unchecked("--add-modules", "the modules of this Java release are not known")
			return
		case name != "ALL-MODULE-PATH":
			draft := Refusal("--add-modules", o.Java.String()+" has no module "+name, "take it out, and put a jar of that API on the class path")
			draft.Subject = name
			draft.Throws = "java.lang.module.FindException"
			o.Drafts = append(o.Drafts, draft)
		}
	}
}

func (o *Options) checkSecurityManager() {
	const property, firstWithKeywords, firstWithout = "java.security.manager", 12, 24
	value, given := o.Properties[property]
	switch release := o.Java.Release; {
	case given && value != "disallow" && release >= firstWithout:
		o.Drafts = append(o.Drafts, Refusal("-D"+property, "Java 24 dropped the security manager", "take it out"))
	// Late updates of Java 8 know the two words too.
	case (value == "allow" || value == "disallow") && release >= FirstModular && release < firstWithKeywords:
		o.Drafts = append(o.Drafts, Refusal("-D"+property, "before Java 12, "+value+" is taken for the name of a class", "take it out"))
	}
}

func (o *Options) unchecked(option, cause string) {
	o.Drafts = append(o.Drafts, engine.Draft{
		Rule: uncheckedOptionRule, Certainty: engine.Possible, Subject: option, Incomplete: true,
		Statement: "the effect of " + option + " was not checked", Detail: cause,
		Fixes: []finding.Fix{{Action: "check the command without " + option + ", with any jars that it brings on the class path"}},
	})
}

// optionName is an option without its value, which may be a secret.
func optionName(word string) string {
	separators := "=:"
	if strings.HasPrefix(word, "-XX:") {
		separators = "="
	}
	if end := strings.IndexAny(word, separators); end >= 0 {
		return word[:end]
	}
	return word
}
