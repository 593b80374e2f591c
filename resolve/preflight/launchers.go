package preflight

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/hadoop"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/internal/launcher/java"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/oozie"
	"jarscan/resolve/request"
	"jarscan/resolve/spark"
)

// A launcher turns the requests that it claims into launches.
type launcher struct {
	// commands names what it takes after --, for help and messages.
	commands []string
	claims   func(*request.Request) bool
	open     func(*request.Request) (engine.Launch, error)
}

// The first launcher that claims a request gets it.
var launchers = []launcher{
	{[]string{"java"}, java.Claims, java.New},
	{[]string{"oozie job"}, oozie.Claims, oozie.New},
	{[]string{"spark-submit"}, spark.Claims, spark.New},
	{[]string{"hadoop jar", "yarn jar"}, hadoop.ClaimsCommand, hadoop.NewCommand},
	{nil, jar.Claims, jar.New},
}

// Commands names the launch commands that can be checked: "java, ... or yarn jar".
func Commands() string {
	var names []string
	for _, l := range launchers {
		names = append(names, l.commands...)
	}
	return texts.Or(names)
}

func newLaunch(r *request.Request) (engine.Launch, error) {
	if name, quoted := quotedCommand(r); quoted {
		return nil, fmt.Errorf("the %s command is one word: give it after --, without quotes around it", name)
	}
	for _, l := range launchers {
		if l.claims(r) {
			return l.open(r)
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
	return meant.Launcher(), slices.ContainsFunc(launchers, func(l launcher) bool { return l.claims(meant) })
}
