package spark

import (
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Host is a JVM that calls SparkSubmit itself.
type Host struct {
	// Arguments are what follows spark-submit.
	Arguments []string
	// Launcher is that JVM's class path, with Spark's jars.
	Launcher []link.Entry
	// Shipped is the system class path of a driver or an executor on the cluster.
	Shipped []link.Entry
	// Files and Archives name the links in that JVM's folder, which YARN's containers get too.
	Files, Archives []string
	// Open opens the application jar, one of --jars, or an archive.
	Open func(name string) (*jarscan.Source, error)
	// Locate finds a file or an archive that is shipped.
	Locate func(name string) remote.File
	Java   launch.Runtime
	// Lead is the steps before the submission in a finding's chain.
	Lead []finding.Step
}

// NewHosted reads a host's submission. The launch is also a [engine.Explainer].
func NewHosted(r *request.Request, host Host) (engine.Launch, error) {
	parsed, err := parseArguments(host.Arguments)
	l := &command{
		request: r, runtime: host.Java, submission: parsed, open: host.Open, shipped: host.Locate, host: &host,
		tars: new(parallel.Memo[string, unpack.Folder]),
	}
	if spark := newInstallation(host.Launcher, "the launcher's class path"); spark.hasSpark() {
		l.spark = spark
	}
	return l, err
}
