package preflight

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hive"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/internal/launcher/java"
	"jarscan/resolve/internal/launcher/oozie"
	"jarscan/resolve/internal/launcher/pig"
	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/internal/logs"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// launchers has a row for each launcher. The first that claims a request gets it. A platform
// stands before the one that it runs on, whose installation it may point to.
var launchers = []*launch.Launcher{
	java.NewLauncher(spark.CheckEmbedded),
	oozie.Launcher,
	spark.Launcher,
	hive.Launcher,
	pig.Launcher,
	hadoop.Launcher,
	jar.Launcher,
}

// readLog reads a log in the dialects of all launchers, since one may run inside another.
func readLog(text io.Reader) (*logs.Log, error) {
	var dialects []logs.Dialect
	for _, l := range launchers {
		dialects = append(dialects, l.Logs)
	}
	return logs.Read(text, dialects)
}

// Commands names the launch commands that can be checked: "java, ... or yarn jar".
func Commands() string {
	var names []string
	for _, l := range launchers {
		names = append(names, l.Commands...)
	}
	return texts.Or(names)
}

func newLaunch(r *request.Request) (engine.Launch, error) {
	if name, quoted := quotedCommand(r); quoted {
		return nil, fmt.Errorf("the %s command is one word: give it after --, without quotes around it", name)
	}
	for _, l := range launchers {
		if l.Claims(r) {
			return l.Open(r)
		}
	}
	if r.Target != "" {
		return nil, fmt.Errorf("%s is not a job jar, a folder or an Oozie application", r.Target)
	}
	// A whole command in one word may hold a password.
	name, _, joined := strings.Cut(r.Words[0], " ")
	if joined {
		return nil, fmt.Errorf("the command that starts with %s is one word: give it without quotes around it", name)
	}
	return nil, fmt.Errorf("%s is not a launcher that jarscan knows: give %s", name, Commands())
}

// quotedCommand names the launcher of a target that is no file, but a whole command in quotes.
func quotedCommand(r *request.Request) (name string, quoted bool) {
	words := strings.Fields(r.Target)
	if len(words) < 2 || exists(r.Path(r.Target)) {
		return "", false
	}
	meant, err := request.New(request.Options{Command: words, Environ: []string{}})
	if err != nil {
		return "", false
	}
	return meant.CommandName(), slices.ContainsFunc(launchers, func(l *launch.Launcher) bool { return l.Claims(meant) })
}
