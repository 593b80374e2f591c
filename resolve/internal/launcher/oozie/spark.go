package oozie

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const sparkMarker = "org/apache/spark/SparkContext"

func (s *shippedAction) checkSpark(a *engine.Analysis) {
	jar, _, _ := strings.Cut(s.Body.Value("jar"), ",")
	at := s.at()
	for _, named := range [][2]string{{"<class>", s.Body.Value("class")}, {"<master>", s.Body.Value("master")}, {"<jar>", jar}} {
		if element := named[0]; !el.Known(named[1]) {
			a.Report(app.Unchecked(hadoop.UnknownSetting, element, at, "the "+element+" of action "+s.Name+" could not be worked out",
				"it is known only when the job runs", "take it from a job property"))
			return
		}
	}
	if s.takesNamedSpark() {
		a.ReportIn([]string{launcherName}, s.spark.Drafts...)
		s = s.withNamedSpark()
	}
	launcher := s.launcherPath(a)
	if !slices.ContainsFunc(launcher, s.holds(sparkMarker)) {
		s.checkWithoutSpark(a, jar)
		return
	}
	files, archives := s.sparkLinks()
	hosted, err := spark.NewHosted(s.request, spark.Host{
		Arguments: s.sparkArguments(jar), Launcher: launcher, Shipped: append(entriesOf(s.launcherJars), s.hadoopPath(a)...),
		Open: s.openSparkJar, Java: s.cluster.Runtime, Lead: []finding.Step{at},
		Files: files, Archives: archives, Locate: func(name string) remote.File { return s.locateForSpark(name).File },
	})
	if err == nil {
		err = hosted.Run(a)
	}
	if err != nil {
		a.Report(app.Unchecked(app.UncheckedAction, s.Name, at, "action "+s.Name+" could not be checked", err.Error(), ""))
	}
}

// takesNamedSpark reports whether the Spark of --platform is the only one that a spark action has.
func (s *shippedAction) takesNamedSpark() bool {
	return s.spark != nil && s.kind() == sparkJob && !slices.ContainsFunc(entriesOf(s.launcherJars), s.holds(sparkMarker))
}

// withNamedSpark copies the action, with that Spark's jars as its sharelib. Like Oozie's own, it leaves Hadoop to the cluster.
func (s *shippedAction) withNamedSpark() *shippedAction {
	shared := slices.Clone(s.launcherShared)
	for _, entry := range s.spark.Entries {
		if name := filepath.Base(entry.Source.Path); !entry.Source.IsFolder() && !strings.HasPrefix(name, "hadoop-") {
			shared = append(shared, hadoop.Link{Name: name, Source: entry.Source, Origin: sharelibOrigin(sparkJob)})
		}
	}
	changed := *s
	changed.launcherJars = s.linked(shared)
	return &changed
}

func (s *shippedAction) holds(class string) func(link.Entry) bool {
	return func(e link.Entry) bool { return e.Source.HasClass(class, s.release()) }
}

// sparkArguments is what Oozie hands to SparkSubmit.
func (s *shippedAction) sparkArguments(jar string) []string {
	var words []string
	for _, option := range [][2]string{{"--master", "master"}, {"--deploy-mode", "mode"}, {"--class", "class"}} {
		if value := s.Body.Value(option[1]); value != "" && el.Known(value) {
			words = append(words, option[0], value)
		}
	}
	words = append(append(words, splitSparkOptions(s.Body.Value("spark-opts"))...), jar)
	for _, n := range s.Body.All("arg") {
		words = append(words, n.Text)
	}
	return words
}

// splitSparkOptions is Oozie's SparkOptionsSplitter. All that stands between two options is one
// value, blanks included, and it loses its quotes only if it has one pair around it or its part after key=.
func splitSparkOptions(text string) []string {
	option := regexp.MustCompile(`--[a-zA-Z0-9.][-a-zA-Z0-9.]*=?`)
	quoted := regexp.MustCompile(`^([a-zA-Z0-9.]+=)?"[^"\n]+"$`)
	names := option.FindAllString(text, -1)
	values := option.Split(text, -1)
	var words []string
	for i, name := range names {
		words = append(words, strings.TrimSuffix(name, "="))
		if value := texts.Trim(values[i+1]); quoted.MatchString(value) {
			words = append(words, strings.ReplaceAll(value, `"`, ""))
		} else if value != "" {
			words = append(words, value)
		}
	}
	return words
}

// openSparkJar takes a bare name for that of a shipped jar, since Spark starts in the launcher's folder.
func (s *shippedAction) openSparkJar(name string) (*jarscan.Source, error) {
	for _, jar := range s.launcherJars {
		if jar.Name == path.Clean(name) {
			return jar.Source, nil
		}
	}
	return s.locateForSpark(name).Open(s.request.Opener)
}

func (s *shippedAction) locateForSpark(name string) app.Place {
	if place, isLinked := s.file(name); isLinked {
		return place
	}
	return s.plan.Store.Locate(name, s.Workflow.Folder)
}

// sparkLinks names what Oozie adds to --files and --archives.
func (s *shippedAction) sparkLinks() (files, archives []string) {
	for _, f := range s.files {
		if f.isArchive {
			archives = append(archives, f.name)
		} else {
			files = append(files, f.name)
		}
	}
	return files, archives
}

// checkWithoutSpark checks what it can of an action whose Spark is not known: its jar and its class.
func (s *shippedAction) checkWithoutSpark(a *engine.Analysis, jar string) {
	a.ReportIn([]string{sparkJob}, app.Unchecked(unknownSharelib, sparkJob, s.at(), "there is no Spark to check action "+s.Name+" against",
		"it runs on the jars of the sharelib spark, which are not known", "give the sharelib with --sharelib, or a Spark with --platform"))

	var source *jarscan.Source
	var err error
	if path.Ext(jar) == ".py" {
		_, err = s.locateForSpark(jar).Stat()
	} else {
		source, err = s.openSparkJar(jar)
	}
	if err != nil {
		if s.isIncomplete() {
			return // it may be among the files that could not be seen
		}
		at := s.Step(s.Body.Origin, "names it")
		a.Report(app.Unavailable("the <jar>", jar, s.plan.Store.Locate(jar, s.Workflow.Folder), at, err))
		return
	}
	class := s.Body.Child("class")
	shipped := append(entriesOf(s.jars), link.Entry{Source: source})
	if class == nil || source == nil || strings.HasPrefix(class.Text, "org.apache.spark.") || strings.Contains(s.Body.Value("spark-opts"), "--jars") {
		return
	}
	if !slices.ContainsFunc(shipped, s.holds(strings.ReplaceAll(class.Text, ".", "/"))) {
		s.checkNamedClass(a, class.Text, s.Step(class.Origin, "runs it"))
	}
}
