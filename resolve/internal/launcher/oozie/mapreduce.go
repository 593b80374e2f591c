package oozie

import (
	"regexp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	hadooptool "jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/link"
)

func (s *shippedAction) checkMapReduce(a *engine.Analysis) {
	s.checkKeys(a)
	configured := s.configuredJob()
	configurator := s.configurator()
	own := []string{configurator.Value}
	for _, api := range []*job.API{job.New, job.Old} {
		own = append(own, string(configured.Get(api.Mapper)), string(configured.Get(api.Reducer)), string(configured.Get(api.Combiner)))
	}
	by := s.submitter(a, s.at(), own...)
	if s.kind() == streamingJob {
		by = s.withTool(by, hadooptool.Streaming)
	}
	if !s.isKnown(a, configurator.Value, s.Step(configurator.Origin, "")) {
		return
	}
	var vm *link.VM
	isMade := true
	submitted := s.cluster.CheckJob(a, configured, by, func(c *interp.Call, jobConf interp.Value) {
		vm = c.VM()
		if configurator.Value != "" {
			c.Step("runs its <config-class>", func() { isMade = configure(c, configurator.Value, jobConf) })
		}
	})
	switch {
	case !isMade:
	case submitted == nil:
		// The class may have given up for want of a setting that only the server makes.
		configured.Partial = true
		s.cluster.CheckJob(a, configured, by, func(*interp.Call, interp.Value) {})
		s.reportUnfollowed(a, configurator, configured)
	case submitted.Partial || len(submitted.Unfollowed) > 0:
		s.reportUnfollowed(a, configurator, submitted)
	case !submitted.Refused && s.hasAllSettings():
		s.checkFolders(a, submitted, vm, by.Loader)
	}
}

func (s *shippedAction) configuredJob() *job.Job {
	configured := &job.Job{Base: s.cluster.Site.Clone(), Submitted: s.at()}
	for _, p := range slices.Concat(s.clusterSettings(), s.streamingSettings(), s.settings()) {
		setting := job.FromProperty(p)
		setting.Origin.Where = "action " + s.Name
		configured.Set(setting)
	}
	return configured
}

// hasAllSettings reports whether a key that the action was not seen to set is surely unset.
func (s *shippedAction) hasAllSettings() bool {
	return !s.Partial && s.Setting(launcherMainKey).Value == "" &&
		!slices.ContainsFunc(s.Conf, func(p conf.Property) bool { return !el.Known(p.Key) })
}

func (s *shippedAction) checkFolders(a *engine.Analysis, submitted *job.Job, vm *link.VM, loader *link.Loader) {
	for _, folder := range neededFolders(submitted) {
		if name := folder.formatOf(submitted); name != "" && !submitted.Has(folder.key) {
			if format, _ := vm.Load(loader, name); folder.isNeededBy(format) {
				a.Report(s.unset(folder, format))
			}
		}
	}
}

// A neededFolder is a setting without which the formats that work on files refuse a job.
type neededFolder struct {
	// side is "input" or "output".
	side, key string
	api       *job.API
	// formatKey names the format, and methods are those in which it asks for the folder.
	formatKey, methods string
}

func neededFolders(j *job.Job) []neededFolder {
	in := j.MapAPI()
	out := j.OutputAPI()
	writing := "checkOutputSpecs"
	if out == job.Old {
		writing += " getRecordWriter" // with no reducers, nothing asks before a task does
	}
	return []neededFolder{
		{"input", job.InputDir, in, in.InputFormat, "getSplits listStatus"},
		{"output", job.OutputDir, out, out.OutputFormat, writing},
	}
}

// hadoopsFormat is the internal name of the API's format of a kind, "Text" or "File".
func (f neededFolder) hadoopsFormat(kind string) string {
	return f.api.Format(f.side, kind+strings.ToUpper(f.side[:1])+f.side[1:]+"Format")
}

// formatOf gives the internal name of the job's format, or "" if that is not sure.
func (f neededFolder) formatOf(j *job.Job) string {
	if name, sure := j.Sure(f.hadoopsFormat("Text"), f.formatKey); sure {
		return classfile.InternalName(name)
	}
	return ""
}

// isNeededBy reports whether a format works on files, and leaves it to Hadoop to find them.
func (f neededFolder) isNeededBy(format *link.Class) bool {
	names := strings.Fields(f.methods + " setConf configure")
	hasItsOwnWay := func(class *link.Class) bool {
		return !strings.HasPrefix(class.Name, f.api.Package) &&
			slices.ContainsFunc(class.Methods, func(m link.Method) bool { return slices.Contains(names, m.Name) })
	}
	return format != nil && format.Extends(f.hadoopsFormat("File")) && !slices.ContainsFunc(format.Lineage(), hasItsOwnWay)
}

func (s *shippedAction) unset(folder neededFolder, format *link.Class) engine.Draft {
	d := app.NewPrediction(unsetFolder, s.certainty(), folder.key, s.at(), "the job of action "+s.Name, "fail for want of an "+folder.side+" folder",
		format.String()+" needs "+folder.key+", and nothing sets it", "set it in the action's <configuration>")
	d.Processes = []string{launcherName}
	return d
}

// checkKeys reports the keys that look like those of a job's classes, and that Hadoop ignores.
func (s *shippedAction) checkKeys(a *engine.Analysis) {
	known := append(job.New.ClassKeys(), job.Old.ClassKeys()...)
	plausible := regexp.MustCompile(`^mapred(uce)?\.(job\.)?(map(per)?|reducer?|combiner?|partitioner|(in|out)put\.?format)\.class$`)
	for _, p := range s.Conf {
		if plausible.MatchString(p.Key) && !slices.Contains(known, conf.Canonical(p.Key)) {
			a.Report(app.NewDraft(ignoredKey, engine.Possible, p.Key, s.Step(p.Origin, "sets it"), "Hadoop has no key "+p.Key,
				"the job will run with the default class instead", "use one of "+strings.Join(known, ", ")))
		}
	}
}
