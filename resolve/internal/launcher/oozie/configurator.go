package oozie

import (
	_ "embed"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

//go:generate go run jarscan/resolve/internal/genoozie configurator configurator.snapshot

// configuratorFacts describes the interface of a <config-class>, and its exception.
//
//go:embed configurator.snapshot
var configuratorFacts string

const configuratorType = launcherPackage + "OozieActionConfigurator"

// configuratorAPI stands in for the sharelib, so that a <config-class> can be loaded without one.
var configuratorAPI = sync.OnceValue(func() link.Entry {
	file, err := snapshot.Embedded("configurator.snapshot", configuratorFacts)
	var facts *snapshot.Snapshot
	if err == nil {
		facts, err = file.Load(commonSharelib)
	}
	if err != nil {
		panic(err)
	}
	return link.Entry{Source: facts.ClassPaths[commonSharelib][0].Source, Origin: sharelibOrigin(commonSharelib), Platform: true, Wildcard: hadoop.ShippedJars}
})

// configurator names the action's <config-class>. Its Value is empty if there is none.
func (s *shippedAction) configurator() conf.Property {
	named := s.Setting("oozie.action.config.class")
	if n := s.Body.Child("config-class"); n != nil && named.Value == "" {
		return conf.Property{Value: n.Text, Origin: n.Origin}
	}
	return named
}

// configure is MapReduceMain.runConfigClass. It reports whether the class could be made.
func configure(c *interp.Call, name string, jobConf interp.Value) bool {
	class, failure := jdkmodel.Load(c, c.StartLoader(), name)
	if failure == nil {
		failure = whyNoConfigurator(c, class)
	}
	if failure != nil {
		c.Fail(failure)
		return false
	}
	c.CallMethod(jdkmodel.Instantiate(c, class), "configure", "(Lorg/apache/hadoop/mapred/JobConf;)V", jobConf)
	return true
}

func whyNoConfigurator(c *interp.Call, class *link.Class) *link.Failure {
	if base, _ := c.VM().Load(c.StartLoader(), configuratorType); base != nil && !class.IsSubtypeOf(base) {
		return class.Failure(hadoop.WrongRole, "java/lang/ClassCastException", class.String()+" is not an "+base.String())
	}
	if constructor := class.DeclaredMethod("<init>", "()V"); constructor == nil || !constructor.Flags.Has(classfile.Public) {
		return class.Failure(failurekind.MissingConstructor, "java/lang/InstantiationException",
			"Oozie makes "+class.String()+" by reflection, and it has no public constructor without arguments")
	}
	return nil
}

// reportUnfollowed says that not all that a <config-class> does was seen.
func (s *shippedAction) reportUnfollowed(a *engine.Analysis, configurator conf.Property, submitted *job.Job) {
	if configurator.Value == "" {
		return
	}
	d := app.NewDraft(app.UncheckedAction, engine.Possible, configurator.Value, s.Step(configurator.Origin, ""),
		"not all that "+configurator.Value+" sets could be worked out", "a <config-class> can change any setting of the job", "")
	d.Incomplete = !submitted.Has(job.New.Mapper) && !submitted.Has(job.Old.Mapper)
	a.Report(d)
}
