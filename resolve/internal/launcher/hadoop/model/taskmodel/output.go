package taskmodel

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// A sink is where records go that must be of exactly two classes.
type sink struct {
	types [2]string // empty where unknown
	// keys are the settings that a fix would make, and setters their methods.
	keys    [2]string
	setter  string
	setting [2]job.Setting
	// prints says that it takes any class, and calls toString.
	prints bool
}

func (t *task) mapSink() *sink {
	switch least, most := t.job.Reducers(); {
	case most == 0:
		return t.outputSink()
	case least == 0:
		return nil
	}
	return &sink{
		types: t.shuffled().types, keys: mapOutputKeys, setter: "setMapOutput",
		setting: [2]job.Setting{t.mapOutput(keyHalf), t.mapOutput(valueHalf)},
	}
}

// outputSink is nil for the formats of which it is not known what they do with a record.
func (t *task) outputSink() *sink {
	format := t.outputFormat()
	if !format.Unsure && format.Value == names.Binary(t.job.OutputAPI().Format("output", "TextOutputFormat")) {
		return &sink{prints: true}
	}
	if format.Unsure || format.Value != names.Binary(t.job.OutputAPI().Format("output", "SequenceFileOutputFormat")) {
		return nil
	}
	s := &sink{keys: outputKeys, setter: "setOutput"}
	for half, key := range outputKeys {
		if name, sure := t.job.Sure(defaultTypes[half], key); sure {
			s.types[half] = name
			s.setting[half] = t.lookupOr(key, name)
		}
	}
	return s
}

// emit checks a record against the classes that the job declares. Hadoop wants exactly those.
func (ts *Tasks) emit(c *call, s *stage, halves ...value) {
	if s.output == nil {
		return
	}
	if s.output.prints {
		for _, v := range halves {
			if slices.ContainsFunc(v.Objects(), func(o *object) bool { return !c.IsOpaque(o.Class) }) {
				c.Format(v, "L"+names.Object+";")
			}
		}
		return
	}
	fits := true
	for half, v := range halves {
		if written := wrongClass(c, s, half, v); written != nil {
			fits = false
			failWrongClass(c, s, half, written)
		}
	}
	ts.Shuffles = ts.Shuffles || fits && s.role == mapperRole && modelkit.ShouldRecord(c)
}

// wrongClass is the class of a value that surely is not of the expected one, or nil.
func wrongClass(c *call, s *stage, half int, v value) *link.Class {
	expected := s.output.types[half]
	loader, _ := interp.NativeOf[*link.Loader](c.Peek(s.conf, confmodel.LoaderSlot))
	class, _ := jdkmodel.Load(c, loader, expected)
	if class == nil { // it is not known, or is reported as missing
		return nil
	}
	if objects := v.Objects(); !v.IsOpen() && len(objects) > 0 {
		fits := func(o *object) bool { return o.Class.String() == expected || o.Class.Flags.Has(classfile.Abstract) }
		if slices.ContainsFunc(objects, fits) {
			return nil
		}
		return objects[0].Class
	}
	declared := s.declaredTypes(c, true)[half]
	if declared == nil || class.IsSubtypeOf(declared) {
		return nil
	}
	return declared
}

func failWrongClass(c *call, s *stage, half int, written *link.Class) {
	setting := s.output.setting[half]
	name := halfNames[half]
	why := setting.Key + " is " + s.output.types[half] + failures.SetAt(setting)
	if setting.Origin.Where == "" {
		why = "the job leaves its " + name + " class at the default, " + s.output.types[half]
	}
	code := fmt.Sprintf("job.%s%s%sClass(%s.class);", s.output.setter, strings.ToUpper(name[:1]), name[1:], names.Simple(written.String()))
	advice := failures.Advice{
		Fix:      finding.Fix{Action: "declare the class that it writes", Command: code},
		Settings: []job.Setting{{Key: s.output.keys[half], Value: job.Text(written.String())}},
	}
	if s.role == combinerRole {
		why += ", and a combiner must write what the mapper does"
		advice = failures.Advise("use a combiner whose output types are its input types, or none")
	}
	failures.Raise(c, link.Failure{
		Kind: failurekind.MismatchedType, Throws: names.IOException, Subject: written.String(),
		Scope:  failures.Place{Key: s.output.keys[half], Origin: setting.Origin, Actor: s.actor.Name},
		Detail: fmt.Sprintf("%s writes %s as its %s, but %s", s.actor, written, name, why),
	}, advice.Saying("%s is the wrong %s class", written, name))
}
