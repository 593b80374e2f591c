package launch

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/engine"
)

var (
	logLevels     = []string{"off", "trace", "debug", "info", "warning", "error"}
	logDecorators = []string{
		"time", "t", "utctime", "utc", "uptime", "u", "timemillis", "tm", "uptimemillis", "um", "timenanos", "tn",
		"uptimenanos", "un", "hostname", "hn", "pid", "p", "tid", "ti", "level", "l", "tags", "tg",
	}

	// logParts splits :SELECTIONS:OUTPUT:DECORATORS:OPTIONS. A colon in quotes or after a Windows drive splits nothing.
	logParts = regexp.MustCompile(`^:([^:]*):?((?:(?:file=)?[A-Za-z]:[\\/])?(?:"[^"]*"|[^:])*):?([^:]*):?([^:]*)`)
	// logFile matches an output that is a file, and captures its name in one of the groups.
	logFile = regexp.MustCompile(`^(?:(?:file=)?"([^"]+)"|file=([^"]+)|([^"=]+))$`)
	// java8LogFile matches a path whose last part Java 8 takes.
	java8LogFile = regexp.MustCompile(`(^|[/\\])([\w.-]|%[pt])*$`)
)

// logOptions follows the -Xlog and -Xloggc options of one JVM.
type logOptions struct {
	release int
	// files are those of -Xlog, and gcFile is that of the last -Xloggc. The JVM stops if it cannot open one.
	files  []string
	gcFile string
}

// read takes in one option, and gives a draft if the JVM may refuse it.
func (l *logOptions) read(word string) *engine.Draft {
	switch name := optionName(word); {
	case hasVariable(word):
	case name == "-Xloggc":
		return l.readGCLog(strings.TrimPrefix(word, "-Xloggc:"))
	case name == "-Xlog":
		return l.readLog(strings.TrimPrefix(word, name))
	}
	return nil
}

func (l *logOptions) readGCLog(output string) (draft *engine.Draft) {
	if l.release >= FirstModular {
		l.gcFile, draft = logFileOf("-Xloggc", output)
		return cmp.Or(draft, checkRotation("-Xloggc", l.gcFile, ""))
	}
	// MapReduce puts a task's ID in place of @taskid@.
	name := strings.ReplaceAll(output, "@taskid@", "id")
	if !java8LogFile.MatchString(name) || strings.Count(filepath.Base(name), "%p") > 1 || strings.Count(filepath.Base(name), "%t") > 1 {
		return new(Refusal("-Xloggc", "Java 8 takes only letters, digits, - _ . and one each of %p and %t in the file's name", "rename the file"))
	}
	return nil
}

func (l *logOptions) readLog(text string) *engine.Draft {
	const firstAsync, firstWithAsyncModes = 17, 25
	switch {
	case text == "", text == ":help", text == ":disable", text == ":async" && l.release >= firstAsync:
		return nil
	case (text == ":async:drop" || text == ":async:stall") && l.release >= firstWithAsyncModes:
		return nil
	}
	parts := logParts.FindStringSubmatch(text)
	if parts == nil {
		return new(Refusal("-Xlog", "no colon follows its name", "write it as in -Xlog:gc*:file=gc.log:time"))
	}
	file, badOutput := logFileOf("-Xlog", parts[2])
	draft := cmp.Or(badOutput, checkDecorators(parts[3]), l.checkOutputOptions(file, parts[4]), checkEach(parts[1], l.checkSelection))
	if file != "" && !slices.Contains(l.files, file) {
		draft = cmp.Or(draft, checkRotation("-Xlog", file, parts[4]))
		l.files = append(l.files, file)
	}
	return draft
}

func checkRotation(option, file, outputOptions string) *engine.Draft {
	if file == "/dev/null" && !strings.Contains(outputOptions, "filecount=0") {
		return new(Refusal(option, "the JVM rotates its logs, and cannot rotate /dev/null", "take it out"))
	}
	return nil
}

// checkEach gives the first draft for the items of a list with commas.
func checkEach(list string, check func(item string) *engine.Draft) *engine.Draft {
	for item := range strings.SplitSeq(list, ",") {
		if draft := check(item); draft != nil && list != "" {
			return draft
		}
	}
	return nil
}

// checkSelection judges TAG[+TAG...][*][=LEVEL].
func (l *logOptions) checkSelection(selection string) *engine.Draft {
	const mostTags = 5
	set, level, hasLevel := strings.Cut(selection, "=")
	if strings.Contains(set, " ") { // several options in one word, of which a later one may hold a secret
		return badValue("-Xlog", selection, "a list of log tags", "give each option as a word of its own")
	}
	if hasLevel && !slices.Contains(logLevels, strings.ToLower(level)) {
		return badValue("-Xlog", level, "a log level", "give one of "+strings.Join(logLevels, ", ")+"; a file goes after the next colon")
	}
	if set == "all" {
		return nil
	}
	tags := strings.Split(strings.ToLower(strings.TrimSuffix(set, "*")), "+")
	for i, tag := range tags {
		if i >= mostTags || slices.Contains(tags[:i], tag) {
			return new(Refusal("-Xlog", "it joins a tag to itself, or more than five tags", "put commas between separate selections"))
		}
		if draft := l.checkTag(tag); draft != nil {
			return draft
		}
	}
	return nil
}

// checkTag is sure only on a release that the table has, since tags come and go often.
func (l *logOptions) checkTag(tag string) *engine.Draft {
	history := historyOf("-Xlog:" + tag)
	releases := recordedAround(l.release)
	if slices.ContainsFunc(releases, func(release int) bool { return history.at(release).kind != "" }) {
		return nil
	}
	draft := badValue("-Xlog", tag, "a log tag of Java "+strconv.Itoa(l.release), "give one that java -Xlog:help lists")
	if !slices.Contains(releases, l.release) {
		draft.Certainty = engine.Possible
	}
	return draft
}

// logFileOf gives the file that an output names. That is empty for a standard stream, or an earlier output's number.
func logFileOf(option, output string) (string, *engine.Draft) {
	if output == "" || output == "stdout" || output == "stderr" || strings.HasPrefix(output, "#") {
		return "", nil
	}
	if match := logFile.FindStringSubmatch(output); match != nil && output != "file=" {
		return cmp.Or(match[1:]...), nil
	}
	return "", badValue(option, output, "stdout, stderr or a file", "write it as in file=gc.log")
}

func checkDecorators(list string) *engine.Draft {
	return checkEach(list, func(decorator string) *engine.Draft {
		if strings.EqualFold(list, "none") || slices.Contains(logDecorators, strings.ToLower(decorator)) {
			return nil
		}
		return badValue("-Xlog", decorator, "a log decorator", "give one such as time, uptime, level or tags; filecount and filesize go after the next colon")
	})
}

func (l *logOptions) checkOutputOptions(file, list string) *engine.Draft {
	const mostFiles, firstFolding, firstStrictOnStreams = 1000, 18, 21
	if slices.Contains(l.files, file) || file == "" && l.release < firstStrictOnStreams {
		return nil // the JVM ignores them
	}
	return checkEach(list, func(option string) *engine.Draft {
		var ok bool
		switch key, value, _ := strings.Cut(option, "="); key {
		case "filecount":
			count, err := strconv.ParseUint(value, 10, 64)
			ok = file != "" && err == nil && count <= mostFiles
		case "filesize":
			_, isSize := parseSize(value, l.release)
			ok = file != "" && isSize
		case "foldmultilines":
			ok = l.release >= firstFolding && (value == "true" || value == "false")
		}
		if ok {
			return nil
		}
		return badValue("-Xlog", option, "an option of that output", "for a file, write them as in filecount=10,filesize=100m, with at most 1000 files")
	})
}
