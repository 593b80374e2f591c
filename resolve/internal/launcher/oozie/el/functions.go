package el

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

// functions lists a workflow's functions by their number of arguments.
var functions = [...][]string{
	{"timestamp", "wf:id", "wf:name", "wf:appPath", "wf:user", "wf:group", "wf:lastErrorNode", "wf:run"},
	{
		"trim", "urlEncode", "toJsonStr", "toPropertiesStr", "toConfigurationStr", "wf:conf", "wf:callback", "wf:transition",
		"wf:errorCode", "wf:errorMessage", "wf:actionData", "wf:actionExternalId", "wf:actionTrackerUri",
		"wf:actionExternalStatus", "hadoop:counters", "fs:exists", "fs:isDir", "fs:dirSize", "fs:fileSize", "fs:blockSize",
		"hcat:exists",
	},
	{"firstNotNull", "concat", "hadoop:conf"},
	{"replaceAll", "appendAll"},
}

// Functions lists the functions that a workflow may call.
func Functions() []string { return slices.Concat(functions[:]...) }

var (
	sizes     = []string{"KB", "MB", "GB", "TB", "PB"}
	counters  = []string{"RECORDS", "MAP_IN", "MAP_OUT", "REDUCE_IN", "REDUCE_OUT", "GROUPS"}
	durations = []string{"DAYS", "HOURS", "MINUTES"}
	dateParts = []string{"YEAR", "MONTH", "DAY", "HOUR", "MINUTE"}
)

// IsConstant reports whether Oozie keeps a name for itself, so that no job property may have it.
// Coordinators and bundles, for which scheduling is set, keep more names than workflows do.
func IsConstant(name string, scheduling bool) bool {
	return slices.Contains(sizes, name) || slices.Contains(counters, name) || slices.Contains(durations, name) ||
		scheduling && slices.Contains(dateParts, name)
}

func constant(name string, scheduling bool) (value, bool) {
	if i := slices.Index(sizes, name); i >= 0 {
		return int64(1024) << (10 * i), true
	}
	if scheduling {
		return Unknown, IsConstant(name, true)
	}
	return Unknown, slices.Contains(counters, name)
}

func (e *evaluator) call(name string, args []value) value {
	if fact, found := e.scope.Facts[name]; found && len(args) == 0 {
		return fact
	}
	if name == "coord:conf" || name == "bundle:conf" {
		name = "wf:conf"
	}
	count := slices.IndexFunc(functions[:], func(names []string) bool { return slices.Contains(names, name) })
	switch {
	case count == len(args):
		return e.apply(name, args)
	case e.scope.Scheduling:
		return Unknown
	case count < 0:
		return e.fail(UndefinedFunction, name)
	}
	return e.fail(WrongArguments, name)
}

func (e *evaluator) apply(name string, args []value) value {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = toText(arg)
	}
	switch {
	case name == "concat":
		return words[0] + words[1]
	case name == "firstNotNull" && args[0] == nil:
		return args[1]
	case name == "firstNotNull":
		return args[0]
	case !Known(strings.Join(words, "")):
		return Unknown
	case name == "wf:conf":
		if text, found := e.scope.Property(words[0]); found {
			return text
		}
		return nil
	case name == "trim":
		return texts.Trim(words[0])
	case name == "urlEncode":
		return strings.NewReplacer("%2A", "*", "~", "%7E").Replace(url.QueryEscape(words[0]))
	case len(args) == 3 && !e.afford((len(words[0])+1)*(len(words[1])+len(words[2]))):
		return Unknown // either may insert a text at every position
	case name == "replaceAll":
		return replaceAll(words[0], words[1], words[2])
	case name == "appendAll":
		return appendAll(words[0], words[1], words[2])
	}
	return Unknown
}

func replaceAll(text, pattern, replacement string) string {
	compiled, err := regexp.Compile(pattern)
	if err != nil || strings.Contains(replacement, `\`) {
		return Unknown // Java's patterns can do more than Go's
	}
	return compiled.ReplaceAllString(text, regexp.MustCompile(`\$(\d)`).ReplaceAllString(replacement, "$${$1}"))
}

func appendAll(text, suffix, delimiter string) string {
	if delimiter == "" || regexp.QuoteMeta(delimiter) != delimiter {
		return Unknown
	}
	items := strings.Split(text, delimiter)
	for len(items) > 1 && items[len(items)-1] == "" {
		items = items[:len(items)-1]
	}
	return strings.Join(items, suffix+delimiter) + suffix
}
