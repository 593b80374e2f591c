package taskmodel

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// A part is one thing that the framework does with a job's classes.
type part struct {
	// role completes "sets it as the ...".
	role   string
	origin finding.Step
	run    func(c *call, configuration value)
}

// A task lists the parts of one JVM of a job.
type task struct {
	*Tasks
	job *job.Job
	// fromReader is the key and the value that the input format's own reader was seen to give.
	fromReader [2]value
}

// lifecycles has the methods that the framework calls on what a format hands it, by simple name.
var lifecycles = map[string]string{
	"RecordReader":    "initialize createKey createValue next nextKeyValue getCurrentKey getCurrentValue getProgress close",
	"RecordWriter":    "write close",
	"OutputCommitter": "setupJob setupTask needsTaskCommit commitTask commitJob",
}

// withInstance makes a part for each class that a setting may name. base is the type that it must have.
func (t *task) withInstance(role string, setting job.Setting, base string, use func(c *call, o *object, configuration value)) []part {
	var parts []part
	for _, name := range setting.Values() {
		if !name.Known() {
			t.unknownClass(setting)
			continue
		}
		run := func(c *call, configuration value) {
			class, found := interp.NativeOf[*link.Class](confmodel.ClassByName(c, configuration, strings.TrimSpace(string(name))))
			if !found || !checkRole(c, class, role, setting, base) {
				return
			}
			if o := confmodel.NewInstance(c, c.Mirror(class), configuration).Object(); o != nil {
				use(c, o, configuration)
			}
		}
		parts = append(parts, part{role, setting.Origin, maybeIf(setting.Unsure, run)})
	}
	return parts
}

// maybeIf makes run happen in only some runs, if unsure is set.
func maybeIf(unsure bool, run func(*call, value)) func(*call, value) {
	if !unsure {
		return run
	}
	return func(c *call, configuration value) { c.Maybe(0.5, func() { run(c, configuration) }) }
}

func (t *task) unknownClass(setting job.Setting) {
	if unknown := (Unknown{Key: setting.Key, At: setting.Origin}); !slices.Contains(t.Unknowns, unknown) {
		t.Unknowns = append(t.Unknowns, unknown)
	}
}

// callKey makes the parts for the class under a key, if any, and calls some of its methods.
func (t *task) callKey(role, key, base, methods string) []part {
	setting, found := t.job.Lookup(key)
	if !found {
		return nil
	}
	return t.callSetting(role, setting, base, methods)
}

// callSetting is [task.callKey] for a setting that is at hand.
func (t *task) callSetting(role string, setting job.Setting, base, methods string) []part {
	return t.withInstance(role, setting, base, func(c *call, o *object, configuration value) {
		use := func() { t.callMethods(c, o.Value(), o.Class, methods, &stage{conf: configuration.Object()}) }
		if strings.HasSuffix(base, "Format") && !c.IsOwn(o.Class) && !c.IsOpaque(o.Class) {
			c.EnterPlugin("", use)
		} else {
			use()
		}
	})
}

// checkRole reports whether a class can play its role, and fails if not.
func checkRole(c *call, class *link.Class, role string, setting job.Setting, base string) bool {
	if class.Extends(base) {
		return true
	}
	kind := failures.WrongRole
	detail := fmt.Sprintf("%s makes it the %s%s, but it is not a %s", setting.Key, role, failures.SetAt(setting), names.Binary(base))
	action := "name a class that is a " + string(names.Binary(base))
	if other := otherAPIOf(class, base); other != nil {
		kind = failures.MixedAPI
		detail += ": it belongs to the " + other.Name + " API"
		action += ", or move the whole job to the " + other.Name + " API"
	}
	throws := names.RuntimeException
	if strings.HasPrefix(base, job.New.Package) {
		throws = names.CastException
	}
	failures.Raise(c, link.Failure{
		Kind: kind, Throws: throws, Subject: class.String(), Scope: failures.Place{Key: setting.Key, Origin: setting.Origin}, Detail: detail,
	}, failures.Advise(action))
	return false
}

// callMethods calls the methods of these names that the framework's own types declare for a class,
// and then those of each reader, writer and committer that they return.
func (t *task) callMethods(c *call, receiver value, class *link.Class, names string, s *stage) {
	for name := range strings.FieldsSeq(names) {
		for _, method := range frameworkMethods(c, class, name) {
			parameters, result := classfile.SplitMethod(method.Descriptor, nil)
			product := c.InvokeVirtual(method, append([]value{receiver}, s.arguments(c, parameters)...)...)
			switch name {
			case "getSplits":
				t.noteSplits(c, product)
			case "createKey", "getCurrentKey":
				t.fromReader[keyHalf] = product
			case "createValue", "getCurrentValue":
				t.fromReader[valueHalf] = product
			}
			made := classfile.ClassOf(result)
			next, found := lifecycles[made[strings.LastIndexByte(made, '/')+1:]]
			if base := modelkit.Load(c, made); found && base != nil && len(product.Objects()) > 0 {
				t.callMethods(c, product, base, next, &stage{conf: s.conf})
			}
		}
	}
}

func frameworkMethods(c *call, class *link.Class, name string) []*link.Method {
	var methods []*link.Method
	for _, super := range class.Lineage() {
		for i := range super.Methods {
			method := &super.Methods[i]
			seen := func(other *link.Method) bool { return other.Descriptor == method.Descriptor }
			if method.Name == name && c.IsOpaque(super) && !method.Flags.Has(classfile.Static|classfile.Private) && !slices.ContainsFunc(methods, seen) {
				methods = append(methods, method)
			}
		}
	}
	return methods
}

// lookupOr finds a setting, or makes one of Hadoop's default class.
func (t *task) lookupOr(key, class string) job.Setting {
	if setting, found := t.job.Lookup(key); found {
		return setting
	}
	return job.Setting{Key: key, Value: names.Binary(class), Unsure: t.job.Partial}
}

// otherAPIOf is the API whose counterpart of base a class extends instead, or nil.
func otherAPIOf(class *link.Class, base string) *job.API {
	for _, api := range []*job.API{job.New, job.Old} {
		if simple, found := strings.CutPrefix(base, api.Package); found && class.Extends(api.Other().Package+simple) {
			return api.Other()
		}
	}
	return nil
}
