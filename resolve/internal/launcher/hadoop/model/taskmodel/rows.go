package taskmodel

import (
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
)

// chain lists the mappers of ChainMapper or ChainReducer.
func (t *task) chain(api *job.API, which string) []job.Setting {
	var links []job.Setting
	for i := 0; ; i++ {
		setting, found := t.job.Lookup(api.Chain + which + names.ChainMapper + strconv.Itoa(i))
		if !found {
			return links
		}
		links = append(links, setting)
	}
}

// A step is one mapper or reducer in a row of them. Only the first reads the task's records, and
// only the last one's go to the framework.
type step struct {
	role, base string
	setting    job.Setting
}

// stepParts makes the parts that run some steps between an input and an output.
func (t *task) stepParts(steps []step, input source, output *sink) []part {
	var parts []part
	for i, s := range steps {
		parts = append(parts, t.withInstance(s.role, s.setting, s.base, func(c *call, o *object, configuration value) {
			at := &stage{conf: configuration.Object(), role: s.role}
			if i == 0 && !s.setting.Unsure {
				at.input = t.records(c, input, o.Class, configuration)
			}
			if i == len(steps)-1 && !s.setting.Unsure {
				at.output = output
			}
			t.process(c, o, at)
		})...)
	}
	return parts
}

func mapSteps(api *job.API, settings ...job.Setting) []step {
	steps := make([]step, len(settings))
	for i, setting := range settings {
		steps[i] = step{mapperRole, api.Package + "Mapper", setting}
	}
	return steps
}

func (t *task) mappers() []part {
	api := t.job.MapAPI()
	mapper := t.lookupOr(api.Mapper, names.Identity(api, "Mapper"))
	if t.job.Partial && !t.job.Has(api.Mapper) && !t.job.Has(t.job.ReduceAPI().Reducer) {
		// A job with no code of its own is rarer than one whose classes are set by code that was not followed.
		t.unknownClass(job.Setting{Key: api.Mapper, Origin: t.job.Submitted})
	}
	input := t.read(t.inputFormat())
	output := t.mapSink()
	switch mapper.Value {
	case names.Binary(api.Helper("chain", "ChainMapper")):
		return t.stepParts(mapSteps(api, t.chain(api, names.MapChain)...), input, output)
	case names.Binary(api.Helper("map", "MultithreadedMapper")):
		return t.stepParts(mapSteps(api, t.lookupOr(job.ThreadedMapper, names.Identity(api, "Mapper"))), input, output)
	case names.Binary(api.Helper("input", "DelegatingMapper")):
		return t.delegates(output)
	}
	if runner := t.job.Get(job.MapRunner); api == job.Old && runner != "" && !strings.HasPrefix(string(runner), "org.apache.hadoop.mapred.") {
		// the runner decides what the mapper sees
		input = source{}
		output = nil
	}
	return t.stepParts(mapSteps(api, mapper), input, output)
}

// delegates pairs each mapper of MultipleInputs with the format of its path.
func (t *task) delegates(output *sink) []part {
	formatPaths, formats := t.perPath(job.InputFormats)
	paths, mappers := t.perPath(job.InputMappers)
	var parts []part
	for i, mapper := range mappers {
		var input source
		if at := slices.Index(formatPaths, paths[i]); at >= 0 && !slices.Contains(formatPaths[at+1:], paths[i]) {
			input = t.read(formats[at])
		}
		// Of two mappers for one path, Hadoop keeps the last.
		if !slices.Contains(paths[i+1:], paths[i]) {
			parts = append(parts, t.stepParts(mapSteps(t.job.MapAPI(), mapper), input, output)...)
		}
	}
	return parts
}

func (t *task) reducers() []part {
	api := t.job.ReduceAPI()
	steps := []step{{"reducer", api.Package + "Reducer", t.lookupOr(api.Reducer, names.Identity(api, "Reducer"))}}
	if inner, found := t.job.Lookup(api.Chain + names.ChainReducer); found && steps[0].setting.Value == names.Binary(api.Helper("chain", "ChainReducer")) {
		steps[0].setting = inner
		steps = append(steps, mapSteps(api, t.chain(api, names.ReduceChain)...)...)
	}
	return t.stepParts(steps, t.shuffled(), t.outputSink())
}

// combiners prefers the old API's key, whatever the job's API, as Hadoop does.
func (t *task) combiners() []part {
	for _, api := range []*job.API{job.Old, job.New} {
		if setting, found := t.job.Lookup(api.Combiner); found {
			return slices.Concat(
				t.stepParts([]step{{combinerRole, api.Package + "Reducer", setting}}, t.shuffled(), t.mapSink()),
				t.callKey("combiner's grouping comparator", job.CombinerComparator, comparatorClass, "compare"))
		}
	}
	return nil
}

// process runs a mapper or a reducer on one record.
func (t *task) process(c *call, o *object, s *stage) {
	s.actor = o.Class
	methods := "reduce close"
	switch {
	case o.Class.Extends(job.New.Package+"Mapper") || o.Class.Extends(job.New.Package+"Reducer"):
		methods = "run"
	case s.role == mapperRole: // in the old API, one class can be both
		methods = "map close"
	case s.role == "":
		methods = "map reduce close"
	}
	t.callMethods(c, o.Value(), o.Class, methods, s)
}
