package oozie

import (
	"slices"

	"jarscan/resolve"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/oozie/internal/app"
)

const (
	childOptions  = "mapred.child.java.opts"
	mapOptions    = "mapreduce.map.java.opts"
	masterOptions = "yarn.app.mapreduce.am.command-opts"
	adminOptions  = "yarn.app.mapreduce.am.admin-command-opts"
)

// checkLauncherOptions reports the options with which an action's launcher does not start.
func (s *start) checkLauncherOptions(a *resolve.Analysis) {
	if app.RunsInLauncher(s.Body.Name) {
		a.ReportIn([]string{launcherName}, s.cluster.ReadOptions(s.launcherOptions()).Findings...)
	}
}

// launcherOptions are those of the Oozie that runs the action. Where its version is a guess, those
// of the other version count too, and only the ones that both would use are sure.
func (s *start) launcherOptions() platform.JVMOptions {
	options, others := s.oozie5Options(), s.oozie4Options()
	if s.major < 5 {
		options, others = others, options
	}
	for i, option := range options {
		options[i].Unsure = option.Unsure || s.guessed && !slices.Contains(others, option)
	}
	if s.guessed {
		others = slices.DeleteFunc(others, func(other platform.Option) bool { return slices.Contains(options, other) })
		options = append(unsure(others), options...)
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

// oozie4Options add up, as the launcher is a map task that runs in its application master.
func (s *start) oozie4Options() []platform.Option {
	return slices.Concat(
		s.optionsUnder(launcherPrefix+masterOptions), s.optionsUnder(launcherPrefix+childOptions), s.optionsUnder(launcherPrefix+mapOptions),
		s.ownOptions())
}

// oozie5Options come from the first place that has any. The -Xmx that Oozie adds is left out: it
// does so only where no option sets a heap size, so that one cannot clash.
func (s *start) oozie5Options() []platform.Option {
	if len(s.Body.All("java-opts", "java-opt")) > 0 {
		return s.ownOptions()
	}
	for _, key := range []string{launcherPrefix + "javaopts", masterOptions, mapOptions, childOptions} {
		if options := s.optionsUnder(key); options != nil {
			return append(s.optionsUnder(adminOptions), options...)
		}
	}
	return s.optionsUnder(adminOptions)
}

// ownOptions are those among the action's own elements.
func (s *start) ownOptions() (options []platform.Option) {
	for _, n := range s.Body.All("java-opts", "java-opt") {
		options = append(options, optionsOf(conf.Property{Key: "<" + n.Name + ">", Value: n.Text, Origin: n.Origin})...)
	}
	return options
}

func (s *start) optionsUnder(key string) []platform.Option { return optionsOf(s.Setting(key)) }

func optionsOf(p conf.Property) []platform.Option {
	p.Value = string(text(p.Value, p.Key))
	return hadoop.ContainerOptions(job.FromProperty(p))
}
