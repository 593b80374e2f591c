package model

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// newInstance is ReflectionUtils.newInstance, which takes a constructor of any access.
func (j *JVM) newInstance(c *call, mirror, configuration value) value {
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
		c.Wrapping(runtimeException, func() {
			if j.isInstantiable(c, class) {
				made = jdkmodel.Instantiate(c, class)
			}
		})
		configure(c, made, configuration)
		return made
	})
}

func (j *JVM) isInstantiable(c *call, class *link.Class) bool {
	if class.DeclaredMethod("<init>", "()V") != nil {
		return true
	}
	failure := link.Failure{
		Kind: failurekind.MissingConstructor, Throws: "java/lang/NoSuchMethodException", Subject: class.String(),
		Detail: "Hadoop makes " + class.String() + " by reflection, and it has no constructor without arguments",
	}
	advice := advise("give it a constructor without arguments, and pass values to it through the Configuration")
	if slices.ContainsFunc(class.File.InnerClasses(), func(inner classfile.InnerClass) bool {
		return inner.Name == class.Name && !inner.Flags.Has(classfile.Static)
	}) {
		failure.Detail = class.String() + " is an inner class that is not static, so its constructor needs an instance of the class around it"
		advice = advise("declare it static, or move it to a file of its own")
	}
	j.fail(c, failure, advice.saying("%s.<init>()", class))
	return false
}

// configure is ReflectionUtils.setConf.
func configure(c *call, target, configuration value) {
	o := target.Object()
	if o == nil || configuration.IsNull() {
		return
	}
	if o.Class.Extends(hadoop + "conf/Configurable") {
		c.CallMethod(target, "setConf", setConfDescriptor, configuration)
	}
	if given := configuration.Object(); o.Class.Extends(hadoop+"mapred/JobConfigurable") && (given == nil || given.Class.Extends(jobConfClass)) {
		c.CallMethod(target, "configure", "("+jobConfType+")V", configuration)
	}
}
