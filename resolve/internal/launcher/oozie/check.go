package oozie

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/link"
)

const (
	launcherMainKey = launcherPrefix + "action.main.class"
	// actionPath stands for the place of [app.ActionFile] on a node.
	actionPath = "/container/" + app.ActionFile
)

// runsOwnCode reports whether [shippedAction.check] has any of the user's classes to follow.
func (s *shippedAction) runsOwnCode() bool {
	return app.RunsInLauncher(s.Body.Name) && !s.lacksMainClass &&
		(slices.Contains([]string{mapReduce, streamingJob, distCpJob, javaMain, sparkJob}, s.kind()) || s.runsScript() || s.Setting(launcherMainKey).Value != "")
}

// check follows the action's code. StartsAsBefore says that an earlier action had the same launcher.
func (s *shippedAction) check(a *engine.Analysis, startsAsBefore bool) {
	s.checkBundledHadoop(a)
	custom := s.Setting(launcherMainKey)
	if custom.Value != "" {
		s.checkNamedClass(a, custom.Value, s.Step(custom.Origin, "names it as the launcher's main class"))
	}
	switch s.kind() {
	case mapReduce, streamingJob:
		s.checkMapReduce(a)
	case distCpJob:
		if custom.Value == "" {
			s.checkDistCp(a)
		}
	case javaMain:
		s.checkJava(a)
	case sparkJob:
		s.checkSpark(a)
	}
	if s.runsScript() && custom.Value == "" {
		s.checkScript(a, startsAsBefore)
	}
}

func (s *shippedAction) checkJava(a *engine.Analysis) {
	main := s.Body.Child("main-class")
	if main == nil || !s.isKnown(a, main.Text, s.Step(main.Origin, "")) {
		return
	}
	s.checkDriver(a, s.submitter(a, s.Step(main.Origin, "runs it"), main.Text), main.Text, s.arguments())
}

// checkDriver checks a main class that the launcher runs, and the jobs that it submits.
func (s *shippedAction) checkDriver(a *engine.Analysis, submitter hadoop.Submitter, main string, args []job.Text) {
	options := s.cluster.ReadOptions(s.launcherOptions())
	options.Properties["oozie.action.conf.xml"] = actionPath
	driver := hadoop.Driver{
		Main: main, Args: args,
		Options: options.Options, Properties: options.Properties,
		Resources: map[string][]conf.Property{actionPath: s.settings(), app.ActionFile: s.settings()},
	}
	for _, p := range s.clusterSettings() {
		submitter.Overrides = append(submitter.Overrides, job.FromProperty(p))
	}
	s.cluster.CheckDriver(a, submitter, driver)
}

// isKnown reports whether a class's name can be known beforehand, and says so if it cannot.
func (s *shippedAction) isKnown(a *engine.Analysis, class string, at finding.Step) bool {
	if !el.Known(class) {
		a.Report(app.Unchecked(hadoop.UnknownSetting, class, at, "the class of action "+s.Name+" could not be worked out",
			"its name is known only when the job runs", ""))
	}
	return el.Known(class)
}

// checkNamedClass loads a class that the launcher's own code is told to use.
func (s *shippedAction) checkNamedClass(a *engine.Analysis, class string, at finding.Step) {
	if !s.isKnown(a, class, at) {
		return
	}
	by := s.submitter(a, at, class)
	a.Check(&engine.Process{
		Name: by.Name, Title: by.Title, Options: link.Options{Java: s.cluster.Runtime.API}, Loader: by.Loader, Own: by.Own,
		Roots: []engine.Root{{Lead: by.Lead, Run: func(c *interp.Call) {
			if loaded := engine.Require(c, c.StartLoader(), class); loaded != nil {
				c.Initialize(loaded)
			}
		}}},
	})
}

// submitter describes the launcher. The user's own code is that around the classes of these names.
func (s *shippedAction) submitter(a *engine.Analysis, lead finding.Step, own ...string) hadoop.Submitter {
	for i := range own {
		own[i] = classfile.InternalName(own[i])
	}
	by := s.cluster.NewSubmitter(launcherName, s.launcherPath(a), s.uber, own...)
	by.Title = "Oozie's launcher"
	by.Cache = s.childJars
	by.Lead = []finding.Step{lead}
	return by
}

func entriesOf(jars []hadoop.Link) []link.Entry {
	entries := make([]link.Entry, len(jars))
	for i, jar := range jars {
		entries[i] = link.Entry{Source: jar.Source, Origin: jar.Origin, Platform: jar.Kind == fromSharelib, Wildcard: hadoop.ShippedJars, Shipped: true}
	}
	return entries
}

// launcherPath has the shipped jars first in Oozie 5. In Oozie 4 the launcher is a map task.
func (s *shippedAction) launcherPath(a *engine.Analysis) []link.Entry {
	shipped := entriesOf(s.launcherJars)
	if s.configurator().Value != "" && !slices.ContainsFunc(shipped, s.holds(configuratorType)) {
		shipped = append(shipped, configuratorAPI())
	}
	if s.shippedComeFirst() {
		return append(shipped, s.hadoopPath(a)...)
	}
	return append(s.hadoopPath(a), shipped...)
}

func (s *shippedAction) shippedComeFirst() bool {
	isOn := func(key string) bool { return strings.EqualFold(s.Setting(launcherPrefix+key).Value, "true") }
	return s.major >= 5 || isOn(job.UserFirst) || isOn("mapreduce.user.classpath.first") || isOn(job.JobLoader)
}

func (s *shippedAction) hadoopPath(a *engine.Analysis) []link.Entry {
	entries, drafts := s.cluster.Provided()
	a.ReportIn([]string{launcherName}, drafts...)
	return entries
}
