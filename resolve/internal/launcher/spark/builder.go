package spark

import (
	"cmp"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/python/pyspark"
	"jarscan/resolve/internal/registry"
)

// A builder makes the processes of one run of a launch, and reports what stands in their way.
type builder struct {
	*command
	analysis *engine.Analysis
	settings settings
	// refused is set once spark-submit is sure to give up.
	refused bool

	application *shipment // nil for a script, and for a jar that is not there
	jars        []shipment
	script      *pyspark.Job // nil but for a Python script that has been read
}

func (b *builder) report(draft engine.Draft, processes ...string) {
	b.analysis.ReportIn(processes, draft)
}

func (b *builder) refuse(subject, cause, fix string) {
	b.refused = true
	b.report(engine.Draft{
		Rule: refusedSubmission, Certainty: engine.Certain, Subject: subject,
		Who: "spark-submit", Outcome: "stop at " + subject, Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	}, driverName)
}

// unseen is the finding for a part of a class path that only the cluster can see. It matters only
// if a class is missing.
func unseen(subject, message, cause string) engine.Draft {
	return engine.Draft{Rule: unseenPath, Certainty: engine.Noteworthy, Subject: subject, Statement: message, Detail: cause}
}

// unchecked is [unseen] for a part without which the check is incomplete, even if no class is missing.
func unchecked(subject, message, cause string) engine.Draft {
	return engine.Draft{Rule: unseenPath, Certainty: engine.Possible, Subject: subject, Statement: message, Detail: cause, Incomplete: true}
}

func (b *builder) checkApplication(mainClass string) {
	driver := b.process(driverName, "the driver", b.settings, b.userJars(driverName, b.settings))
	if driver == nil {
		return
	}
	if driver.Properties["spark.app.name"] == "" {
		name, _ := b.submission.last("--name")
		driver.Properties["spark.app.name"] = cmp.Or(name, mainClass)
	}
	program := launch.ProgramOf(driver.Loader, mainClass, b.release(), false)
	b.analysis.ReportIn([]string{driverName}, program.Drafts...)
	driver.Loader = program.Loader
	driver.Own = program.OwnCode(b.request.Own)
	app := newApplication(driver, b.settings)
	app.version = b.spark.version
	app.builder, app.analysis = b, b.analysis
	app.scansEarly = b.scansEarly()
	app.needsUser = !b.spark.atLeast(4, 1) && (driver.Getenv == nil || driver.Getenv("SPARK_USER") == "")
	root := engine.Root{Run: func(c *call) {
		if app.scansEarly {
			registry.CurrentUser(c)
			app.sessionOf(c).openShipped(c)
		}
		b.runMain(c, app, program)
	}}
	if b.host != nil {
		root.Lead = b.host.Lead
	}
	driver.Roots = []engine.Root{root}
	b.analysis.Check(driver)
	run := app.first
	if run != nil && run.started {
		b.checkFiles()
		b.checkContext(driver, run)
		b.checkReplacements(driver)
	}
	if run != nil && !run.settings.isLocal() && !b.refused {
		b.checkExecutors(run, driver)
	}
}

// checkExecutors runs what the driver has sent, under the settings as the driver's code left them.
func (b *builder) checkExecutors(run *session, driver *engine.Process) {
	for _, key := range run.unsure {
		if key == "" || key == jarsKey || key == keyOf(executorName, extraClassPath) {
			b.report(unseen(cmp.Or(key, "SparkConf"), "the executors' class path is not fully known", "the driver's code sets a value that is not known here"), executorName)
		}
	}
	jars := append(b.userJars(executorName, run.settings), run.queries.jars...)
	for _, name := range run.addedJars {
		jars = append(jars, b.addedJar(name, run.settings)...)
	}
	executor := b.process(executorName, "executors", run.known(), jars)
	if executor == nil {
		return
	}
	executor.Own = driver.Own
	run.executors = newApplication(executor, run.known())
	run.executors.isExecutor = true
	run.executors.version = run.version
	executor.Roots = run.executorRoots()
	b.analysis.Check(executor)
}
