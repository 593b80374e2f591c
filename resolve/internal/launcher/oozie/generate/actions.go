package generate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	// Files and Archives are shipped beside lib/.
	Files, Archives []string
}

// isOozies reports whether Oozie sets a key by itself, to the same effect as the driver's value has.
func isOozies(key string) bool {
	return slices.Contains([]string{
		job.Jar, job.Framework, job.NewMapper, job.NewReducer, "mapreduce.jobtracker.address", "yarn.resourcemanager.address",
		"mapreduce.client.genericoptionsparser.used",
	}, key)
}

// isDefault tells the settings that Oozie would drop for their blanks, and that Hadoop does not need.
func isDefault(s job.Setting) bool {
	return s.Value == "\t" && !s.Unsure && slices.Contains([]string{
		"mapreduce.output.textoutputformat.separator", "mapreduce.input.keyvaluelinerecordreader.key.value.separator",
	}, s.Key)
}

// settingsOf lists what a job has beyond the cluster's configuration: from the driver's files, then from its code.
func (g *generator) settingsOf(j *job.Job) (settings []job.Setting) {
	for _, p := range j.Base.Properties() {
		site, _ := g.cluster.Site.Property(p.Key)
		if s, found := j.Lookup(p.Key); found && site.Value != p.Value && s.Origin == job.FromProperty(p).Origin {
			settings = append(settings, job.FromProperty(p))
		}
	}
	return append(settings, j.Settings...)
}

// carry gives an action a setting, in the way that Oozie takes it.
func (g *generator) carry(a *action, j *job.Job, s job.Setting) {
	if s.Key == job.Name {
		s.Value = job.Text(strings.Join(strings.Fields(string(s.Value)), " ")) // Oozie trims it, which does no harm
	}
	switch {
	case s.Key == job.Name && s.Value == "":
	case s.Implied || isOozies(s.Key) || isDefault(s):
	case s.Key == job.DefaultFS && !s.Unsure && string(s.Value) == g.nameNode():
	case s.Key == job.LibJars || s.Key == job.Files || s.Key == job.Archives:
		g.attachUploads(a, s)
	case s.Link != nil:
		g.carryLink(a, j, s)
	case g.canCarry(s):
		a.set(literal(s.Key), g.parameters.spell(s))
	}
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
		for _, s := range g.settingsOf(j) {
			g.carry(&a, j, s)
		}
		if !slices.ContainsFunc(a.Properties, func(p conf.Property) bool { return p.Key == queueKey }) {
			a.set(queueKey, "${queueName}")
		}
		if g.makesRoom(i) || g.DeleteOutput {
			a.Deletes = g.deletes(j)
		}
		g.warnOfJob(a.Name, j)
		actions = append(actions, a)
	}
	g.warnOfEffects()
	return actions
}

func (a *action) set(key, value string) {
	a.Properties = append(a.Properties, conf.Property{Key: key, Value: value})
}

// canCarry reports whether a workflow can hold a setting, and says why if it cannot.
func (g *generator) canCarry(s job.Setting) bool {
	var reason string
	switch shown := s.Value.String(); {
	case !job.Text(s.Key).Known():
		reason = "the name is worked out at run time"
	case g.parameters.isSecret("", s.Key):
		reason = "the name holds a secret"
	case app.IsRefusedKey(s.Key):
		reason = "Oozie does not let an action set that"
	case regexp.MustCompile(`[\x00-\x08\x0B\x0C\x0E-\x1F]`).MatchString(shown):
		reason = "the value has a control character, which XML cannot hold"
	case shown == "" || texts.Trim(shown) != shown:
		reason = "the value is empty or has blanks at an end, and Oozie trims and drops those"
	default:
		return true
	}
	g.gather(s.Origin, true, "the workflow leaves out %s: "+reason, job.Text(s.Key).String())
	return false
}

// javaAction runs the driver itself.
func (g *generator) javaAction() action {
	a := action{Name: g.name, Main: g.program.Class}
	a.set(queueKey, "${queueName}")
	if slices.ContainsFunc(g.program.Jobs, func(j *job.Job) bool { return !j.Parsed }) {
		g.warn("the driver takes no generic options, so its jobs get neither the queue nor any jar of lib/ but their job jar")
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
		case uploadKeys[option] != "" && g.program.TakesOptions:
			a.Args = append(a.Args, g.attachForDriver(&a, uploadKeys[option], argument))
			option = ""
			continue
		case p != nil:
		case g.parameters.isSecret(option, string(argument)):
			key = g.keyOf(option, string(argument))
			p = g.parameters.secret(name, meaning)
		case argument.Known():
			p = g.parameters.add(name, string(argument), meaning)
		default:
			p = g.parameters.add(name, app.Placeholder, meaning).need(fromArgument)
		}
		a.Args = append(a.Args, key+p.reference())
		option = ""
		if strings.HasPrefix(string(argument), "-") && !strings.Contains(string(argument), "=") {
			option = string(argument)
		}
	}
	isArgument := func(reference string) bool { return slices.Contains(a.Args, reference) }
	if g.DeleteOutput {
		a.Deletes = slices.DeleteFunc(g.deletes(g.program.Jobs...), func(reference string) bool { return !isArgument(reference) })
	}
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
	g.warn("the driver is taken to need %d arguments; if it needs others, give them all after --", max(g.program.Arguments, 0))
	var arguments []job.Text
	for i := range g.program.Arguments {
		arguments = append(arguments, job.Argument(i))
	}
	return arguments
}
