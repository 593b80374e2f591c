package generate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/texts"
)

const queueKey = "mapreduce.job.queuename"

// An action is one node of the workflow. Its texts may hold expressions.
type action struct {
	Name string
	// Main and Args are those of a java action.
	Main       string
	Args       []string
	Deletes    []string
	Properties []conf.Property
}

// isOozies reports whether Oozie sets a key by itself, so that an action must not or need not.
func isOozies(key string) bool {
	return app.IsRefusedKey(key) || slices.Contains([]string{
		job.Jar, job.Framework, job.NewMapper, job.NewReducer, "mapreduce.jobtracker.address", "mapreduce.job.working.dir",
		"mapreduce.client.genericoptionsparser.used",
	}, key)
}

func (g *generator) mapReduceActions() []action {
	var actions []action
	for i, j := range g.program.Jobs {
		a := action{Name: g.name}
		if len(g.program.Jobs) > 1 {
			a.Name = fmt.Sprintf("%s-%d", g.name, i+1)
		}
		a.set(job.NewMapper, strconv.FormatBool(j.MapAPI() == job.New))
		a.set(job.NewReducer, strconv.FormatBool(j.OutputAPI() == job.New))
		for _, s := range j.Settings {
			if !s.Implied && !isOozies(s.Key) && g.canCarry(s) {
				a.set(literal(s.Key), g.parameters.spell(s))
			}
		}
		if !slices.ContainsFunc(j.Settings, func(s job.Setting) bool { return s.Key == queueKey }) {
			a.set(queueKey, "${queueName}")
		}
		a.Deletes = g.deletes(j)
		g.warnOfJob(a.Name, j)
		actions = append(actions, a)
	}
	g.warnOfEffects()
	return actions
}

func (a *action) set(key, value string) {
	a.Properties = append(a.Properties, conf.Property{Key: key, Value: value})
}

func (g *generator) deletes(jobs ...*job.Job) []string {
	var paths []string
	for _, j := range jobs {
		if p := g.parameters.byText[j.Get(job.OutputDir)]; p != nil && g.DeleteOutput {
			// Oozie deletes only by a full URI.
			if !strings.Contains(p.value, ":/") && !strings.HasPrefix(p.value, "${") {
				p.value = "${nameNode}" + absolute(p.value)
			}
			paths = append(paths, p.reference())
		}
	}
	return paths
}

func absolute(path string) string {
	if strings.HasPrefix(path, "/") {
		return path
	}
	return "/user/${user.name}/" + path
}

// canCarry reports whether a workflow can hold a setting, and warns if it cannot.
func (g *generator) canCarry(s job.Setting) bool {
	var reason string
	switch shown := s.Value.String(); {
	case !job.Text(s.Key).Known():
		reason = "its name is worked out at run time"
	case g.parameters.isSecret("", s.Key):
		reason = "its name holds a secret"
	case slices.Contains([]string{job.LibJars, job.Files, job.Archives}, s.Key):
		reason = "it names files on the driver's machine; put them in lib/"
	case regexp.MustCompile(`[\x00-\x08\x0B\x0C\x0E-\x1F]`).MatchString(shown):
		reason = "its value has a control character, which XML cannot hold"
	case shown == "" || texts.Trim(shown) != shown:
		reason = "its value is empty or has blanks at an end, and Oozie trims and drops those"
	default:
		return true
	}
	g.warn(s.Origin, "%s is left out: %s", job.Text(s.Key).String(), reason)
	return false
}

func (g *generator) warnOfJob(name string, j *job.Job) {
	if j.Repeats {
		g.warn(j.Submitted, "the driver submits a job in a loop; the workflow runs each action once")
	} else if j.Conditional || j.Doubtful {
		g.warn(j.Submitted, "the driver decides at run time whether to submit a job; the workflow runs every action")
	}
	g.result.Incomplete = g.result.Incomplete || j.Partial || len(j.Unfollowed) > 0
	if j.Partial && len(j.Unfollowed) == 0 {
		g.warn(j.Submitted, "action %s may lack settings: its configuration comes from code that could not be followed", name)
	}
	for _, call := range j.Unfollowed {
		g.warn(call, "settings may be missing: the driver %s in a way that could not be followed", call.Action)
	}
	for _, resource := range j.Resources {
		g.warn(j.Submitted, "the driver loads %s into its configuration; name that file in a <job-xml> of action %s", resource, name)
	}
}

func (g *generator) warnOfEffects() {
	for _, effect := range g.program.Effects {
		what := strings.TrimSpace(effect.Kind.String() + " " + g.describePath(effect.Path))
		when := "before"
		if effect.After > 0 {
			when = "after"
		}
		which := "the job"
		if len(g.program.Jobs) > 1 {
			which = fmt.Sprintf("job %d", max(effect.After, 1))
		}
		holdsPath := func(input job.Text) bool { return isWithin(effect.Path, input) }
		if effect.Kind == job.Writes && slices.ContainsFunc(inputsOf(g.program.Jobs...), holdsPath) {
			what = "writes its own input"
		}
		g.warn(effect.At, "the driver %s %s %s, which a map-reduce action will not do", what, when, which)
	}
}

// describePath spells a path by the parameter that it lies under, if there is one.
func (g *generator) describePath(path job.Text) string {
	for _, folder := range g.parameters.paths {
		if below, found := strings.CutPrefix(string(path), string(folder)); found && (below == "" || below[0] == '/') {
			return g.parameters.byText[folder].reference() + job.Text(below).String()
		}
	}
	if slices.ContainsFunc(path.Parts(), func(p job.Part) bool { return p.Hole != "" && p.Argument < 0 }) {
		return "a path that it works out"
	}
	return path.String()
}

func (g *generator) warn(at finding.Step, format string, args ...any) {
	caveat := finding.Caveat{Text: app.Shown(fmt.Sprintf(format, args...)), File: at.File, Line: at.Line}
	if !slices.ContainsFunc(g.result.Caveats, func(c finding.Caveat) bool { return c.Text == caveat.Text }) {
		g.result.Caveats = append(g.result.Caveats, caveat)
	}
}

// javaAction runs the driver itself.
func (g *generator) javaAction() action {
	a := action{Name: g.name, Main: g.program.Class}
	a.set(queueKey, "${queueName}")
	if slices.ContainsFunc(g.program.Jobs, func(j *job.Job) bool { return !j.Parsed }) {
		g.warn(finding.Step{}, "the driver takes no generic options, so its jobs get neither the queue nor any jar of lib/ but their job jar")
	} else if len(g.program.Jobs) > 0 {
		a.Args = []string{"-conf", app.ActionFile} // this hands lib/ and the queue on to the driver's jobs
	}
	option := "" // the argument before, if it is one
	for i, argument := range g.arguments() {
		name := fmt.Sprintf("arg%d", i+1)
		meaning := fmt.Sprintf("the program's argument %d", i+1)
		p := g.parameters.byText[argument]
		key := "" // what a secret's parameter is put after
		switch {
		case p != nil:
		case g.parameters.isSecret(option, string(argument)):
			key = g.keyOf(option, string(argument))
			p = g.parameters.secret(name, meaning)
		case argument.Known():
			p = g.parameters.add(name, string(argument), meaning)
		default:
			p = g.parameters.add(name, app.Placeholder, meaning)
		}
		a.Args = append(a.Args, key+p.reference())
		option = ""
		if strings.HasPrefix(string(argument), "-") && !strings.Contains(string(argument), "=") {
			option = string(argument)
		}
	}
	isArgument := func(reference string) bool { return slices.Contains(a.Args, reference) }
	a.Deletes = slices.DeleteFunc(g.deletes(g.program.Jobs...), func(reference string) bool { return !isArgument(reference) })
	return a
}

// keyOf gives the "-Dkey=" of an argument that sets a property, so that only its value is left to fill in.
func (g *generator) keyOf(option, argument string) string {
	key := regexp.MustCompile(`^[\w.-]+=`).FindString(argument)
	if option != "-D" && !strings.HasPrefix(key, "-") || g.parameters.isSecret(option, strings.TrimSuffix(key, "=")) {
		return ""
	}
	return key
}

// arguments gives the program's arguments, or else a hole for each of those that it needs.
func (g *generator) arguments() []job.Text {
	if g.Args != nil {
		return job.Texts(g.Args)
	}
	g.warn(finding.Step{}, "the driver is taken to need %d arguments; if it needs others, give them all after --", max(g.program.Arguments, 0))
	var arguments []job.Text
	for i := range g.program.Arguments {
		arguments = append(arguments, job.Argument(i))
	}
	return arguments
}
