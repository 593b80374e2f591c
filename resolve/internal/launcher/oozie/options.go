package oozie

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/oozie/app"
)

const (
	childOptions  = "mapred.child.java.opts"
	mapOptions    = "mapreduce.map.java.opts"
	masterOptions = "yarn.app.mapreduce.am.command-opts"
	adminOptions  = "yarn.app.mapreduce.am.admin-command-opts"
)

// Oozie 4 gives a launcher in uber mode this many MB more heap than it asks for, up to a ceiling
// that holds for any request below largeHeap.
const (
	heapHeadroom = 512
	heapCeiling  = 3584
	largeHeap    = 4096
)

// checkLauncherOptions reports the options with which an action's launcher does not start.
func (s *shippedAction) checkLauncherOptions(a *engine.Analysis) {
	if !app.RunsInLauncher(s.Body.Name) {
		return
	}
	drafts := s.cluster.ReadOptions(s.launcherOptions()).Drafts
	settings, others := s.optionSettings()
	for _, setting := range settings {
		shared := slices.ContainsFunc(others, func(other job.Setting) bool { return other.Key == setting.Key })
		drafts = append(drafts, hadoop.BrokenCommand(setting, s.Fallback || s.guessed && !shared)...)
	}
	a.ReportIn([]string{launcherName}, drafts...)
}

// launcherOptions are those of the Oozie that runs the action. Where its version is a guess, those
// of the other version count too, and only the ones that both would use are sure.
func (s *shippedAction) launcherOptions() platform.JVMOptions {
	settings, otherSettings := s.optionSettings()
	options := optionsOf(settings)
	others := optionsOf(otherSettings)
	for i, option := range options {
		options[i].Unsure = option.Unsure || s.guessed && !slices.Contains(others, option)
	}
	if s.guessed {
		others = slices.DeleteFunc(others, func(other platform.Option) bool { return slices.Contains(options, other) })
		options = append(unsure(others), options...)
	}
	if s.major < 5 {
		options = s.withUberHeap(options)
	}
	if s.Fallback {
		options = unsure(options)
	}
	return platform.JVMOptions{Line: options}
}

func unsure(options []platform.Option) []platform.Option {
	for i := range options {
		options[i].Unsure = true
	}
	return options
}

// withUberHeap allows for the -Xmx that Oozie 4 appends in uber mode. The server's own settings
// decide on that mode, so a verdict that the option changes is not sure.
func (s *shippedAction) withUberHeap(options []platform.Option) []platform.Option {
	if strings.EqualFold(s.Setting(launcherPrefix+"mapreduce.job.ubertask.enable").Value, "false") {
		return options
	}
	master := cmp.Or(s.Setting(launcherPrefix+masterOptions).Value, s.cluster.Site.Trimmed(masterOptions))
	var task []string
	for _, setting := range s.oozie4TaskSettings() {
		task = append(task, string(setting.Value))
	}
	asked := max(heapOf(master), heapOf(strings.Join(task, " ")))
	heap := asked + heapHeadroom
	if asked < largeHeap {
		heap = min(heap, heapCeiling)
	}
	extended := append(slices.Clip(options), platform.Option{
		Word: fmt.Sprintf("-Xmx%dm", heap), From: finding.Step{Where: "the -Xmx that Oozie 4 adds in uber mode"}, Unsure: true,
	})
	faults := func(line []platform.Option) int {
		return len(s.cluster.ReadOptions(platform.JVMOptions{Line: line}).Drafts)
	}
	switch with, without := faults(extended), faults(options); {
	case with > without:
		return extended
	case with == 0 && without > 0:
		return unsure(options)
	}
	return options
}

// heapOf is the last -Xmx among some options, in MB. Oozie reads no other units than these.
func heapOf(options string) (megabytes int) {
	for _, match := range regexp.MustCompile(`-Xmx(\d{1,6})([mMgG])`).FindAllStringSubmatch(options, -1) {
		megabytes, _ = strconv.Atoi(match[1])
		if strings.EqualFold(match[2], "g") {
			megabytes *= 1024
		}
	}
	return megabytes
}

// optionSettings hold the launcher's options in the Oozie that runs the action, and in the other version.
func (s *shippedAction) optionSettings() (settings, others []job.Setting) {
	// In Oozie 4 they add up, as the launcher is a map task that runs in its application master.
	oozie4 := append(s.settingsUnder(launcherPrefix+masterOptions), s.oozie4TaskSettings()...)
	if s.major < 5 {
		return oozie4, s.oozie5Settings()
	}
	return s.oozie5Settings(), oozie4
}

func (s *shippedAction) oozie4TaskSettings() []job.Setting {
	return append(s.settingsUnder(launcherPrefix+childOptions, launcherPrefix+mapOptions), s.ownSettings()...)
}

// oozie5Settings come from the first place that has any. The -Xmx that Oozie adds is left out: it
// does so only where no option sets a heap size, so that one cannot clash.
func (s *shippedAction) oozie5Settings() []job.Setting {
	if own := s.ownSettings(); own != nil {
		return own
	}
	found := s.settingsUnder(launcherPrefix+"javaopts", masterOptions, mapOptions, childOptions)
	return append(s.settingsUnder(adminOptions), found[:min(1, len(found))]...)
}

// ownSettings are the options among the action's own elements.
func (s *shippedAction) ownSettings() (settings []job.Setting) {
	for _, n := range s.Body.All("java-opts", "java-opt") {
		settings = append(settings, optionSetting(conf.Property{Key: "<" + n.Name + ">", Value: n.Text, Origin: n.Origin}))
	}
	return settings
}

// settingsUnder gives the keys that are set.
func (s *shippedAction) settingsUnder(keys ...string) (settings []job.Setting) {
	for _, key := range keys {
		if p := s.Setting(key); p.Value != "" {
			settings = append(settings, optionSetting(p))
		}
	}
	return settings
}

func optionSetting(p conf.Property) job.Setting {
	p.Value = string(withHoles(p.Value, p.Key))
	return job.FromProperty(p)
}

func optionsOf(settings []job.Setting) (options []platform.Option) {
	for _, setting := range settings {
		options = append(options, hadoop.ContainerOptions(setting)...)
	}
	return options
}
