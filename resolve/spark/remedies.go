package spark

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

func (l *command) Remedies(f *engine.Draft) []engine.Remedy {
	var remedies []engine.Remedy
	if late := l.submission.lateOptions(); len(late) > 0 && l.submission.added == 0 && (f.Need != nil || f.Subject == "--class") {
		remedies = append(remedies, l.remedy("move the options to before "+l.submission.resource, late...))
	}
	if f.Need == nil || l.spark == nil {
		return remedies
	}
	if f.Rule == string(failurekind.MissingFileSystem) && f.Need.Loaded != nil {
		naming := option{"--conf", hadoopPrefix + "fs." + f.Subject + ".impl=" + classfile.BinaryName(f.Need.Class)}
		return append(remedies, l.remedy("name the file system's class", naming))
	}
	for _, supplier := range f.Need.Suppliers {
		if !supplier.IsNested() {
			remedies = append(remedies, l.supplying(f.Need, supplier)...)
		}
	}
	remedies = slices.Concat(remedies, l.reordering(f), l.changingJava(f))
	if _, advice := l.diagnose(f); advice != "" {
		remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: advice}})
	} else if connector := l.connector(f); connector != "" {
		remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: "add the connector: --packages " + connector}})
	}
	return remedies
}

// current gives the settings as they were submitted.
func (l *command) current() settings {
	b := &builder{command: l, analysis: &engine.Analysis{}}
	b.readSettings()
	return b.settings
}

// supplying proposes the ways to make one jar's copy of a class the one that is loaded.
func (l *command) supplying(need *engine.Need, supplier *jarscan.Source) []engine.Remedy {
	path, s := supplier.Path, l.current()
	others := slices.DeleteFunc(s.list(jarsKey), func(name string) bool { return l.request.Path(name) == path })
	jars := func(names ...[]string) option { return option{"--jars", strings.Join(slices.Concat(names...), ",")} }
	isShipped := slices.ContainsFunc(need.Process.Loader.Entries, func(entry link.Entry) bool { return entry.Source == supplier })
	switch {
	case l.submission.mainClasses != nil && need.Loaded == nil:
		return []engine.Remedy{l.remedy("ship "+path+" with the job, and add it with --lib", jars(others, []string{path}))}
	case need.Loaded == nil && !isShipped:
		return []engine.Remedy{l.remedy("add "+path+" to --jars", jars(others, []string{path}))}
	case need.Loaded == nil:
		// A class of the system loader needs it, and cannot see the user loader.
		return []engine.Remedy{l.puttingOnExtraClassPath(s, path)}
	case !need.Loaded.Platform && slices.ContainsFunc(need.Process.Loader.Parent.Entries, func(e link.Entry) bool { return e.Source == need.Loaded.Source }):
		loaded := need.Loaded.Source.Path
		options := editExtraClassPath(s, func(_ string, elements []string) []string {
			return slices.DeleteFunc(elements, func(element string) bool { return filepath.Base(element) == filepath.Base(loaded) })
		})
		return []engine.Remedy{l.remedy("take "+loaded+" off the "+extraClassPath, options...)}
	case !need.Loaded.Platform:
		loaded := need.Loaded.Source.Path
		rest := slices.DeleteFunc(others, func(name string) bool { return l.request.Path(name) == loaded })
		return []engine.Remedy{l.remedy("ship "+path+" in place of "+loaded, jars([]string{path}, rest))}
	case isShipped:
		return []engine.Remedy{l.remedy("let your jars go before Spark's", ordering(s, true)...)}
	}
	return []engine.Remedy{l.remedy("add "+path+" to --jars, and let your jars go before Spark's", append(ordering(s, true), jars(others, []string{path}))...)}
}

// separateJVMs lists those that have settings of their own.
func separateJVMs(s settings) []string {
	if s.isLocal() {
		return []string{driverName}
	}
	return []string{driverName, executorName}
}

func ordering(s settings, userFirst bool) (options []option) {
	for _, process := range separateJVMs(s) {
		options = append(options, option{"--conf", fmt.Sprint(keyOf(process, userPathIsFirst), "=", userFirst)})
	}
	return options
}

// puttingOnExtraClassPath proposes a shipped jar for the system loader. Only YARN has it in place
// by the time that a JVM starts; elsewhere the nodes need a copy of their own.
func (l *command) puttingOnExtraClassPath(s settings, path string) engine.Remedy {
	action := "put " + path + " on the " + extraClassPath + " too, beside the class that needs it"
	onCluster := filepath.Base(path)
	if !s.isOnYARN() {
		onCluster, _ = filepath.Abs(path)
	}
	if !s.isOnYARN() && !s.isOnThisMachine() {
		if !isPlainPath(path) {
			return engine.Remedy{Fix: finding.Fix{Action: "install " + path + " on every node, and put its path there on the " + extraClassPath}}
		}
		action = "install " + path + " as " + onCluster + " on every node or in the image, and put that on the " + extraClassPath
	}
	return l.remedy(action, editExtraClassPath(s, func(process string, elements []string) []string {
		if s.isOnCluster(process) {
			return append(elements, onCluster)
		}
		return append(elements, path)
	})...)
}

func editExtraClassPath(s settings, edit func(process string, elements []string) []string) (options []option) {
	for _, process := range separateJVMs(s) {
		elements, _ := extraElements(process, s)
		classPath := strings.Join(edit(process, elements), string(filepath.ListSeparator))
		if process == driverName {
			options = append(options, option{"--driver-class-path", classPath})
		} else {
			options = append(options, option{"--conf", keyOf(process, extraClassPath) + "=" + classPath})
		}
	}
	return options
}

// reordering proposes to give up userClassPathFirst, which breaks as many jobs as it cures.
func (l *command) reordering(f *engine.Draft) []engine.Remedy {
	if f.Need.Process.Loader.Order == nil || f.Rule == string(link.MissingClass) {
		return nil
	}
	return []engine.Remedy{l.remedy("let Spark's jars go first", ordering(l.current(), false)...)}
}

func (l *command) changingJava(f *engine.Draft) (remedies []engine.Remedy) {
	if word := launch.OptionFor(l.runtime.API, f); word != "" {
		remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: "add " + word + " to " + keyOf(f.Need.Process.Name, javaOptions)}})
	}
	if api, err := jdk.Open(f.Need.Java); err == nil {
		changed := *l
		changed.runtime = launch.Runtime{API: api}
		remedies = append(remedies, engine.Remedy{Fix: finding.Fix{Action: fmt.Sprintf("run it on Java %d", api.Release)}, Launch: &changed})
	}
	return remedies
}

// connector gives the package of a well-known data source or file system, or "".
func (l *command) connector(f *engine.Draft) string {
	ofSpark := "_" + l.spark.scala + ":" + l.spark.version
	switch isSource := f.Rule == string(failurekind.MissingDataSource); {
	case isSource && f.Subject == "kafka":
		return "org.apache.spark:spark-sql-kafka-0-10" + ofSpark
	case isSource && strings.HasSuffix(f.Subject, "avro"):
		return "org.apache.spark:spark-avro" + ofSpark
	case f.Rule == string(link.MissingClass) && strings.HasPrefix(f.Subject, "org.apache.hadoop.fs.s3a."):
		if hadoop := l.spark.holder(registry.FileSystemClass + ".class"); hadoop != nil {
			return "org.apache.hadoop:hadoop-aws:" + hadoop.Coordinates().Version
		}
	}
	return ""
}

func (l *command) remedy(action string, options ...option) engine.Remedy {
	changed := *l
	changed.submission = l.submission.with(options...)
	fix := finding.Fix{Action: action}
	if l.request.Target == "" && l.host == nil {
		fix.Command = changed.submission.suggest(l.request.Launcher())
	}
	return engine.Remedy{Fix: fix, Launch: &changed}
}

// suggest spells the command with the options that remedies have added, which override the user's.
func (s submission) suggest(launcher string) string {
	words, first := []string{launcher}, len(s.options)-s.added
	if first > 0 {
		words = append(words, request.Elided)
	}
	for i, o := range s.options[first:] {
		key, text := o.setting()
		isOverridden := slices.ContainsFunc(s.options[first+i+1:], func(later option) bool {
			laterKey, _ := later.setting()
			return laterKey == key
		})
		if key != "" && !request.Harmless(key) {
			o.value = strings.TrimSuffix(o.value, text) + request.Hidden
		}
		if !isOverridden {
			words = append(words, o.name, o.value)
		}
	}
	words = append(words, s.resource)
	if len(s.arguments) > 0 {
		words = append(words, request.Elided)
	}
	return request.Suggest(words...)
}
