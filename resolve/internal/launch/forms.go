package launch

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
)

// A form is what may follow the names of some options.
type form struct {
	names []string
	// pattern is a regular expression. The user is shown usage instead, if it is set.
	pattern, usage string
	// until, if set, is the first release that takes anything.
	until int
}

// forms has the options of [lifetimes] that take a value.
var forms = []form{
	{names: []string{"-verbose", "-Xlog"}, pattern: ".*"},
	{names: []string{"-ea", "-da", "-enableassertions", "-disableassertions"}, pattern: "(:.*)?", usage: "[:CLASS]"},
	{names: []string{"-XshowSettings"}, pattern: "(:.*)?", usage: "[:SECTION]"},
	{names: []string{"-Xbootclasspath", "-Xbootclasspath/a", "-Xbootclasspath/p", "-Xloggc", "-splash"}, pattern: ":.*", usage: ":PATH"},
	{names: []string{"-javaagent", "-agentpath"}, pattern: ":.+", usage: ":PATH[=OPTIONS]"},
	{names: []string{"-agentlib", "-Xdock"}, pattern: ":.+", usage: ":NAME[=OPTIONS]"},
	{names: []string{"--add-exports", "--add-opens"}, pattern: "=[^/=]+/[^/=]+/*=,*[^,].*", usage: "=MODULE/PACKAGE=ALL-UNNAMED"},
	{names: []string{"--add-reads", "--patch-module"}, pattern: "=[^=]+=.+", usage: "=MODULE=VALUE"},
	{names: []string{"--module-path", "--upgrade-module-path"}, pattern: "=.+", usage: "=PATH"},
	{names: []string{"--add-modules", "--limit-modules", "--enable-native-access", "--enable-final-field-mutation"}, pattern: "=.+", usage: "=MODULES"},
	{names: []string{"--illegal-access"}, pattern: "=(permit|warn|debug|deny)", until: 17},
	{names: []string{"--illegal-native-access"}, pattern: "=(allow|warn|deny)"},
	{names: []string{"--sun-misc-unsafe-memory-access", "--illegal-final-field-mutation"}, pattern: "=(allow|warn|debug|deny)"},
	{names: []string{"--finalization"}, pattern: "=(enabled|disabled)"},
	{names: []string{"-Xshare"}, pattern: ":(auto|on|off|dump)"},
	{names: []string{"-Xverify"}, pattern: "(:(none|remote|all))?", usage: ":(none|remote|all)"},
	{names: []string{"-Xcheck"}, pattern: ":jni"},
}

func formOf(name string) *form {
	if at := slices.IndexFunc(forms, func(f form) bool { return slices.Contains(f.names, name) }); at >= 0 {
		return &forms[at]
	}
	return nil
}

// misshapen gives the draft for a known option whose name is followed by what the JVM does not take, or nil.
func misshapen(release int, name, rest string) *engine.Draft {
	switch f := formOf(name); {
	case hasVariable(rest):
		return nil
	case f != nil:
		return f.check(release, name, rest)
	case rest == "", strings.HasPrefix(name, "-X") && release < FirstModular: // Java 8 reads only the start of these
		return nil
	}
	return new(Refusal(name, "it takes no value", "write "+name+" alone"))
}

func (f form) check(release int, name, rest string) *engine.Draft {
	if f.until != 0 && release >= f.until && rest != "" || regexp.MustCompile("(?s)^"+f.pattern+"$").MatchString(rest) {
		return nil
	}
	return new(Refusal(name, "its form is not "+name+cmp.Or(f.usage, f.pattern), "write it in that form"))
}
