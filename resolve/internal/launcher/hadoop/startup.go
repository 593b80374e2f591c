package hadoop

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/link"
)

// A startProblem is why a container cannot start.
type startProblem struct {
	cause string
	fix   finding.Fix
}

// startFailure is what keeps a container from loading its main class. A cluster is presumed to
// start its own, unless its class path is known to differ from the installation's.
func (c *container) startFailure(p *engine.Process, main string) *link.Failure {
	hasUsualPath := c.cluster.keepsSiteValues(c.job, platform.YARNKey, platform.MapReduceKey, platform.FrameworkKey) &&
		!slices.ContainsFunc([]jvmKind{masterJVM, mapJVM, reduceJVM}, c.lacksMapredHome)
	if c.cluster.Platform.None || hasUsualPath {
		return nil
	}
	_, failure := link.NewVM(p.Options).Load(p.Loader, classfile.InternalName(main))
	return failure
}

func (c *container) startProblem(kind jvmKind) *startProblem {
	if !c.lacksMapredHome(kind) {
		return &startProblem{
			cause: "the job's " + platform.YARNKey + " and " + platform.MapReduceKey + " leave out Hadoop's own jars",
			fix:   finding.Fix{Action: "add to the cluster's class path instead of replacing it, or ship your jars with -libjars"},
		}
	}
	return &startProblem{
		cause: platform.MapReduceKey + " needs " + platform.MapredHome + ", which is neither in " + kind.environment[0] + " nor in yarn.nodemanager.env-whitelist",
		fix:   finding.Fix{Action: "add " + platform.MapredHome + "=<the installation's folder> to " + kind.environment[0] + ", and likewise for the job's other JVMs"},
	}
}

// lacksMapredHome reports whether a JVM's class path needs a variable that nothing gives it. That
// can be told only from site files that set the NodeManagers up too.
func (c *container) lacksMapredHome(kind jvmKind) bool {
	entries := c.job.List(platform.MapReduceKey)
	if !c.cluster.isReal() || !c.cluster.Platform.AtLeast(3, 0) || c.cluster.Site.Trimmed("yarn.nodemanager.aux-services") == "" || c.job.Has(platform.FrameworkKey) ||
		slices.ContainsFunc(entries, func(e job.Text) bool { return !strings.Contains(string(e), platform.MapredHome) }) ||
		kind.name != masterName && c.job.IsOn(uberKey) {
		return false
	}
	keys := append([]string{"yarn.nodemanager.env-whitelist", "yarn.nodemanager.admin-env", kind.adminEnvironment}, kind.environment...)
	return !slices.ContainsFunc(keys, func(key string) bool {
		value := c.job.Get(key)
		return !value.Known() || strings.Contains(string(value), platform.MapredHome) || c.job.Has(key+"."+platform.MapredHome)
	})
}
