package hadoop

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/link"
)

// Driver is a program that submits jobs.
type Driver struct {
	// Main is the binary name of its class.
	Main string
	// Args are its arguments; nil if they are not known.
	Args []job.Text
	// Options and Properties are the JVM's. Options.Java is filled in.
	Options    link.Options
	Properties map[string]string
	// Getenv reads the JVM's environment; nil if that is not known.
	Getenv func(string) string
	// Resources are configuration files that exist only where the driver runs, by path. If there
	// are any, only the jobs that load one get the submitter's Cache.
	Resources map[string][]conf.Property

	// program, if set, may have a launcher that calls Main.
	program *launch.Program
	// isDirect says that the JVM calls Main itself, and not through RunJar.
	isDirect bool
	// passesOptions says that the driver is taken to pass its generic options on, to try that as a fix.
	passesOptions bool
	// optionsDoubt, if set, says why the JVM may get more than Options.
	optionsDoubt string
	// site, if set, is what a new Configuration holds there, in place of the cluster's.
	site *conf.Configuration
}

// CheckDriver checks a driver's JVM, and then each job that the driver submits.
func (c *Cluster) CheckDriver(a *engine.Analysis, by Submitter, driver Driver) {
	c.checkDriver(a, by, driver)
}

func (c *Cluster) checkDriver(a *engine.Analysis, by Submitter, driver Driver) *session {
	if driver.Args != nil {
		by.tool = tool.WithMain(driver.Main)
	}
	s := c.newSession(a, by, driver)
	modelled := s.jvm.Main(driver.Main, driver.Args)
	plain := engine.Root{Run: func(c *interp.Call) {
		engine.StartWith(c, classfile.BinaryName(driver.Main), knownWords(driver.Args), engine.ReflectMain)
	}}
	switch {
	case by.tool != nil:
		s.takeToolsOwnCode()
		modelled = s.jvm.Tool(by.tool, driver.Args)
	case driver.program != nil && (driver.isDirect || driver.program.HasLauncher()):
		modelled = s.jvm.MainThrough(driver.Main, driver.Args, driver.program.RunMain)
		plain.Run = func(c *interp.Call) { driver.program.Start(c, knownWords(driver.Args)) }
	}
	s.runClient(modelled)
	if !s.failed {
		s.checkToolsCode(s.process, func(jvm *model.JVM) []engine.Root { return []engine.Root{jvm.Main(driver.Main, driver.Args)} })
	}
	s.checkCommandLine()
	s.checkJobs()
	s.checkPlatformCode(s.process, plain)
	return s
}

// CheckJob checks a job that is submitted through JobClient, once prepare has had its JobConf.
// It returns the job as it was submitted, or nil if the client was not seen to get that far.
func (c *Cluster) CheckJob(a *engine.Analysis, configured *job.Job, by Submitter, prepare func(*interp.Call, interp.Value)) *job.Job {
	s := c.newSession(a, by, Driver{})
	s.runClient(s.jvm.Submit(configured, prepare))
	s.checkJobs()
	if len(s.jvm.Jobs) == 0 {
		return nil
	}
	return s.jvm.Jobs[0]
}

func knownWords(texts []job.Text) []string {
	if texts == nil || slices.ContainsFunc(texts, func(t job.Text) bool { return !t.Known() }) {
		return nil
	}
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = string(text)
	}
	return words
}
