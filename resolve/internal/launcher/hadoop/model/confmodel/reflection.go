package confmodel

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// NewInstance is ReflectionUtils.newInstance, which takes a constructor of any access.
func NewInstance(c *interp.Call, mirror, configuration interp.Value) interp.Value {
	return c.Each(mirror, func(o *object) value {
		var class *link.Class
		if o != nil {
			class, _ = o.Native.(*link.Class)
		}
		if class == nil {
			c.MayFail()
			return interp.NonNull
		}
		made := interp.NonNull
		c.Wrapping(names.RuntimeException, func() {
			if isInstantiable(c, class) {
				made = jdkmodel.Instantiate(c, class)
			}
		})
		Configure(c, made, configuration)
		return made
	})
}

func isInstantiable(c *call, class *link.Class) bool {
	if class.DeclaredMethod("<init>", "()V") != nil {
		return true
	}
	detail := "Hadoop makes " + class.String() + " by reflection, and it has no constructor without arguments"
	advice := failures.Advise("give it a constructor without arguments, and pass values to it through the Configuration")
	if slices.ContainsFunc(class.File.InnerClasses(), func(inner classfile.InnerClass) bool {
		return inner.Name == class.Name && !inner.Flags.Has(classfile.Static)
	}) {
		detail = class.String() + " is an inner class that is not static, so its constructor needs an instance of the class around it"
		advice = failures.Advise("declare it static, or move it to a file of its own")
	}
	failure := link.Failure{Kind: failurekind.MissingConstructor, Throws: "java/lang/NoSuchMethodException", Subject: class.String(), Detail: detail}
	failures.Raise(c, failure, advice.Saying("%s.<init>()", class))
	return false
}

// Configure is ReflectionUtils.setConf.
func Configure(c *call, target, configuration value) {
	o := target.Object()
	if o == nil || configuration.IsNull() {
		return
	}
	if o.Class.Extends(names.Hadoop + "conf/Configurable") {
		c.CallMethod(target, "setConf", names.SetConfDescriptor, configuration)
	}
	if given := configuration.Object(); o.Class.Extends(names.Hadoop+"mapred/JobConfigurable") && (given == nil || given.Class.Extends(names.JobConf)) {
		c.CallMethod(target, "configure", "("+names.JobConfType+")V", configuration)
	}
}
