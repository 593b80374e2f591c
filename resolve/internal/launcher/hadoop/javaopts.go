package hadoop

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
)

const (
	uberKey      = "mapreduce.job.ubertask.enable"
	addOpensKey  = "mapreduce.jvm.add-opens-as-default"
	heapRatioKey = "mapreduce.job.heap.memory-mb.ratio"

	// continuedLine is a line break that the shell takes out.
	continuedLine = "\\\n"

	defaultMemory    = 1024
	defaultHeapRatio = 0.8
)

// nodeGrants are what a NodeManager on Java 17 or later adds, if the job asks for it.
var nodeGrants = []string{
	"--add-opens=java.base/java.lang=ALL-UNNAMED", "--add-exports=java.base/sun.net.dns=ALL-UNNAMED", "--add-exports=java.base/sun.net.util=ALL-UNNAMED",
}

// ContainerOptions splits a setting that becomes a part of a container's command, which bash reads.
// It leaves out the words that are not known, but for a property's value.
func ContainerOptions(setting job.Setting) (options []platform.Option) {
	// An escaped blank ends no word, and the NodeManager replaces its own mark.
	text := strings.NewReplacer(`\ `, `" "`, continuedLine, "", "<ADD_OPENS>", "").Replace(string(setting.Value))
	words := launch.SplitOptions(text)
	known := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !job.Text(word).Known() && !strings.HasPrefix(word, "-D")
	})
	for _, word := range known {
		options = append(options, platform.Option{Word: word, From: placeOf(setting), Unsure: setting.Unsure || len(known) < len(words)})
	}
	return options
}

// inForce is the setting of the first of some keys that is set.
func inForce(submitted *job.Job, keys ...string) job.Setting {
	for _, key := range keys {
		if setting, found := submitted.Lookup(key); found {
			return setting
		}
	}
	return job.Setting{}
}

// variable gives the settings that add to one variable of a JVM's environment, each with just that value.
func (c *container) variable(kind jvmKind, name string) (settings []job.Setting) {
	for _, keys := range [][]string{{kind.adminEnvironment}, kind.environment} {
		setting := inForce(c.job, keys...)
		setting.Value = job.Text(conf.Assignments(string(setting.Value))[name])
		if own, found := c.job.Lookup(keys[0] + "." + name); found && c.cluster.Platform.AtLeast(2, 10) {
			setting = own
		}
		if setting.Value != "" {
			settings = append(settings, setting)
		}
	}
	return settings
}

// optionsOf reads the options with which one of a job's JVMs starts.
func (c *container) optionsOf(kind jvmKind) *launch.Options {
	settings := []job.Setting{inForce(c.job, kind.adminOptions), inForce(c.job, kind.options...)}
	given := platform.JVMOptions{Variables: map[string][]platform.Option{}}
	for _, setting := range settings {
		given.Line = append(given.Line, ContainerOptions(setting)...)
	}
	given.Line = slices.Concat(given.Line, c.derivedHeap(kind, settings[0].Value+settings[1].Value), c.grants())
	for _, name := range platform.JVMVariables {
		for _, setting := range c.variable(kind, name) {
			given.Variables[name] = append(given.Variables[name], ContainerOptions(setting)...)
		}
	}
	// The tasks of an uber job may get no JVM of their own, and a JVM may be of another Java than the cluster's.
	unsure := c.job.Partial || c.job.Doubtful || kind.name != masterName && c.job.IsOn(uberKey) || len(c.variable(kind, "JAVA_HOME")) > 0
	for _, options := range append(slices.Collect(maps.Values(given.Variables)), given.Line) {
		for i := range options {
			options[i].Unsure = options[i].Unsure || unsure
		}
	}
	options := c.cluster.ReadOptions(given)
	for _, setting := range settings {
		options.Drafts = append(options.Drafts, BrokenCommand(setting, unsure)...)
	}
	return options
}

// derivedHeap is the -Xmx that Hadoop 3 gives to a task whose options do not mention one.
func (c *container) derivedHeap(kind jvmKind, options job.Text) []platform.Option {
	if kind.memory == "" || !c.cluster.Platform.AtLeast(3, 0) || strings.Contains(string(options), "-Xmx") || !options.Known() {
		return nil
	}
	memoryText, memorySure := c.job.Sure("", kind.memory)
	ratioText, ratioSure := c.job.Sure("", heapRatioKey)
	memory, err := strconv.Atoi(memoryText)
	if err != nil || memory <= 0 {
		memory = defaultMemory
	}
	ratio, err := strconv.ParseFloat(ratioText, 32)
	if err != nil || ratio < 0 || ratio > 1 {
		ratio = defaultHeapRatio
	}
	// With no command to read, the memory may yet be set by a -D.
	memorySure = memorySure && (!c.session.submitter.servesTasks || !c.cluster.keepsSiteValues(c.job, kind.memory))
	return []platform.Option{{
		Word: fmt.Sprintf("-Xmx%.0fm", math.Ceil(float64(float32(memory)*float32(ratio)))),
		From: finding.Step{Where: "the -Xmx that Hadoop derives from " + kind.memory}, Unsure: !memorySure || !ratioSure,
	}}
}

// grants came with Hadoop 3.4. From 3.5, a job must ask for them.
func (c *container) grants() (options []platform.Option) {
	if c.cluster.release() >= 17 && c.cluster.Platform.AtLeast(3, 4) && c.job.Conf().Bool(addOpensKey, !c.cluster.Platform.AtLeast(3, 5)) {
		for _, word := range nodeGrants {
			options = append(options, platform.Option{Word: word, From: finding.Step{Where: addOpensKey}})
		}
	}
	return options
}

// singleQuoted matches text in which the shell keeps a line break. Double quotes do not keep one,
// since Hadoop puts the whole command in a pair of its own.
var singleQuoted = regexp.MustCompile(`'[^']*'`)

// BrokenCommand reports a line break in a setting that becomes a part of a container's command.
func BrokenCommand(setting job.Setting, unsure bool) []engine.Draft {
	unquoted := singleQuoted.ReplaceAllString(string(setting.Value), "")
	if !strings.Contains(strings.ReplaceAll(unquoted, continuedLine, ""), "\n") {
		return nil
	}
	d := engine.Draft{
		Rule: brokenConfigurationRule, Certainty: engine.Certain, Subject: setting.Key, Chain: []finding.Step{placeOf(setting)},
		Statement: "a line break in " + setting.Key + " cuts the container's command short",
		Detail:    "Hadoop puts the value into a shell command as it is, so java gets no main class",
		Fixes:     []finding.Fix{{Action: "write the value on one line, with no line break next to <value> either"}},
	}
	if unsure || setting.Unsure {
		d.Doubts = append(d.Doubts, engine.Doubt{Kind: engine.Conditional})
	}
	return []engine.Draft{d}
}

// placeOf names a setting's key, with the line that sets it.
func placeOf(setting job.Setting) finding.Step {
	return finding.Step{Where: setting.Key, File: setting.Origin.File, Line: setting.Origin.Line}
}
