package hadoop

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// unstarted is why a container cannot start.
type unstarted struct {
	cause string
	fix   finding.Fix
}

// startFailure is what keeps a container from loading its main class. A cluster is presumed to
// start its own, unless its class path is known to differ from the installation's.
func (k *container) startFailure(p *engine.Process, main string) *link.Failure {
	if k.Platform.None || k.keepsSiteValues(yarnPath, mapredPath, frameworkPath) && !slices.ContainsFunc([]jvmKind{masterJVM, mapJVM, reduceJVM}, k.lacksMapredHome) {
		return nil
	}
	_, failure := link.NewVM(p.Options).Load(p.Loader, classfile.InternalName(main))
	return failure
}

func (k *container) whyUnstarted(kind jvmKind) *unstarted {
	if !k.lacksMapredHome(kind) {
		return &unstarted{
			cause: "the job's " + yarnPath + " and " + mapredPath + " leave out Hadoop's own jars",
			fix:   finding.Fix{Action: "add to the cluster's class path instead of replacing it, or ship your jars with -libjars"},
		}
	}
	return &unstarted{
		cause: mapredPath + " needs " + mapredHome + ", which is neither in " + kind.environment[0] + " nor in yarn.nodemanager.env-whitelist",
		fix:   finding.Fix{Action: "add " + mapredHome + "=<the installation's folder> to " + kind.environment[0] + ", and likewise for the job's other JVMs"},
	}
}

// lacksMapredHome reports whether a JVM's class path needs a variable that nothing gives it. That
// can be told only from site files that set the NodeManagers up too.
func (k *container) lacksMapredHome(kind jvmKind) bool {
	entries := k.job.List(mapredPath)
	if !k.isReal() || !k.Platform.AtLeast(3, 0) || k.Site.Trimmed("yarn.nodemanager.aux-services") == "" || k.job.Has(frameworkPath) ||
		slices.ContainsFunc(entries, func(e job.Text) bool { return !strings.Contains(string(e), mapredHome) }) ||
		kind.name != masterName && k.job.IsOn(uberKey) {
		return false
	}
	return !slices.ContainsFunc(append([]string{"yarn.nodemanager.env-whitelist", "yarn.nodemanager.admin-env", kind.adminEnvironment}, kind.environment...), func(key string) bool {
		value := k.job.Get(key)
		return !value.Known() || strings.Contains(string(value), mapredHome) || k.job.Has(key+"."+mapredHome)
	})
}

func failing(failure *link.Failure) engine.Root {
	return engine.Root{Run: func(c *interp.Call) { c.Fail(failure) }}
}
