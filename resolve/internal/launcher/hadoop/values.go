package hadoop

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

const (
	authenticationKey = "hadoop.security.authentication"
	providerService   = "org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider"
	illegalArgument   = "java.lang.IllegalArgumentException"
	numberFormat      = "java.lang.NumberFormatException"
)

// A valueCheck judges the values of one job's settings.
type valueCheck struct {
	cluster *Cluster
	job     *job.Job
}

// A strictKey is one whose value Hadoop refuses unless it has a certain form.
type strictKey struct {
	key string
	// pattern matches the values that work, and wanted describes them.
	pattern, wanted string
	throws          string
	// applies reports whether Hadoop reads the key for a job.
	applies func(valueCheck) bool
}

const (
	// integer is what Configuration.getInt takes.
	integer       = `\s*(?:[+-]?\d+|-?0[xX][[:xdigit:]]+)\s*`
	wantedInteger = "a whole number, with no unit"
)

var strictKeys = []strictKey{
	{job.Framework, `local|yarn`, "exactly local or yarn, in lower case and with no space around it", "java.io.IOException", valueCheck.hasStockFrameworks},
	{
		authenticationKey, `(?i)simple|kerberos|token|certificate|kerberos_ssl|proxy`, "simple or kerberos, with no space around it",
		illegalArgument, func(c valueCheck) bool { return c.cluster.keepsSiteValues(c.job, authenticationKey) },
	},
	{
		"mapreduce.output.fileoutputformat.compress.type", `NONE|RECORD|BLOCK`, "exactly NONE, RECORD or BLOCK, in capitals and with no space around it",
		illegalArgument, valueCheck.compressesSequenceFiles,
	},
	{
		"mapreduce.job.priority", `(?:VERY_)?(?:HIGH|LOW)|NORMAL|DEFAULT|[+-]?\d+`, "a number or a name such as HIGH, in capitals and with no space around it",
		numberFormat, func(c valueCheck) bool { return c.isOnYARN() && c.cluster.Platform.AtLeast(2, 8) },
	},
	{job.Reduces, integer, wantedInteger, numberFormat, func(valueCheck) bool { return true }},
	{"yarn.app.mapreduce.am.resource.mb", integer, wantedInteger, numberFormat, valueCheck.isOnYARN},
	{"mapreduce.map.memory.mb", integer, wantedInteger, numberFormat, valueCheck.isOnYARN},
	{"mapreduce.reduce.memory.mb", integer, wantedInteger, numberFormat, func(c valueCheck) bool {
		least, _ := c.job.Reducers()
		return c.isOnYARN() && least > 0
	}},
}

func (c valueCheck) isOnYARN() bool { return !c.job.IsLocal() }

// hasStockFrameworks reports whether nothing but Hadoop's own two can run a job. A cluster that a
// profile stands for may have Tez.
func (c valueCheck) hasStockFrameworks() bool {
	for _, e := range launch.EntriesOf(c.job.Loader) {
		providers, _ := e.Source.Providers(providerService)
		if slices.ContainsFunc(providers, func(name string) bool {
			return !strings.HasSuffix(name, ".LocalClientProtocolProvider") && !strings.HasSuffix(name, ".YarnClientProtocolProvider")
		}) {
			return false
		}
	}
	return c.cluster.isReal() || c.job.Get(job.Framework) != "yarn-tez"
}

func (c valueCheck) compressesSequenceFiles() bool {
	api := c.job.OutputAPI()
	format, sure := c.job.Sure("", api.OutputFormat)
	return sure && c.job.IsOn(job.CompressOutput) && format == classfile.BinaryName(api.Format("output", "SequenceFileOutputFormat"))
}

// refusals reports the settings for which Hadoop refuses a job. None of them can hold a secret.
func (c valueCheck) refusals() (drafts []engine.Draft) {
	for _, strict := range strictKeys {
		setting, found := c.job.Lookup(strict.key)
		value := string(setting.Value)
		// A variable may be a system property that is set where the check cannot see it.
		if !found || setting.Unsure || c.job.Partial || !setting.Value.Known() || strings.Contains(value, "${") ||
			regexp.MustCompile(`^(?:`+strict.pattern+`)$`).MatchString(value) || !strict.applies(c) {
			continue
		}
		drafts = append(drafts, engine.Draft{
			Rule: refusedValueRule, Certainty: engine.Certain, Subject: strict.key, Throws: strict.throws, Chain: []finding.Step{placeOf(setting)},
			Who: "Hadoop", Outcome: "refuse " + strconv.Quote(value) + " for " + strict.key, Detail: "it takes " + strict.wanted,
		})
	}
	return drafts
}
