package job

import "slices"

// The keys that both APIs share.
const (
	Name       = "mapreduce.job.name"
	Jar        = "mapreduce.job.jar"
	Framework  = "mapreduce.framework.name"
	Reduces    = "mapreduce.job.reduces"
	NewMapper  = "mapred.mapper.new-api"
	NewReducer = "mapred.reducer.new-api"
	DefaultFS  = "fs.defaultFS"
	InputDir   = "mapreduce.input.fileinputformat.inputdir"
	OutputDir  = "mapreduce.output.fileoutputformat.outputdir"
	PathFilter = "mapreduce.input.pathFilter.class"

	OutputKey      = "mapreduce.job.output.key.class"
	OutputValue    = "mapreduce.job.output.value.class"
	MapOutputKey   = "mapreduce.map.output.key.class"
	MapOutputValue = "mapreduce.map.output.value.class"
	Serializations = "io.serializations"

	SortComparator     = "mapreduce.job.output.key.comparator.class"
	GroupComparator    = "mapreduce.job.output.group.comparator.class"
	CombinerComparator = "mapreduce.job.combiner.group.comparator.class"

	Codecs         = "io.compression.codecs"
	CompressMap    = "mapreduce.map.output.compress"
	MapCodec       = "mapreduce.map.output.compress.codec"
	CompressOutput = "mapreduce.output.fileoutputformat.compress"
	OutputCodec    = "mapreduce.output.fileoutputformat.compress.codec"
	LazyFormat     = "mapreduce.output.lazyoutputformat.outputformat"
	InputFormats   = "mapreduce.input.multipleinputs.dir.formats"
	InputMappers   = "mapreduce.input.multipleinputs.dir.mappers"
	ThreadedMapper = "mapreduce.mapper.multithreadedmapper.mapclass"
	PartitionFile  = "mapreduce.totalorderpartitioner.path"
	JDBCDriver     = "mapreduce.jdbc.driver.class"
	JDBCInput      = "mapreduce.jdbc.input.class"

	LibJars           = "tmpjars"
	Files             = "tmpfiles"
	Archives          = "tmparchives"
	CacheFiles        = "mapreduce.job.cache.files"
	CacheArchives     = "mapreduce.job.cache.archives"
	ClassPathFiles    = "mapreduce.job.classpath.files"
	ClassPathArchives = "mapreduce.job.classpath.archives"
	UserFirst         = "mapreduce.job.user.classpath.first"
	JobLoader         = "mapreduce.job.classloader"
)

// The keys that only the old API has.
const (
	Committer = "mapred.output.committer.class"
	MapRunner = "mapred.map.runner.class"
)

// API is one of MapReduce's two APIs. Their keys are separate, and not aliases of each other.
type API struct {
	// Name is "new" or "old".
	Name string
	// Package holds its base classes, and Lib its helpers. Both are in internal form, with a final slash.
	Package, Lib string

	Mapper, Reducer, Combiner, Partitioner, InputFormat, OutputFormat string
	// Chain starts the keys of ChainMapper and ChainReducer, and NamedOutput those of MultipleOutputs.
	Chain, NamedOutputs, NamedOutput string
}

// The two APIs.
var (
	New = &API{
		Name: "new", Package: "org/apache/hadoop/mapreduce/", Lib: "org/apache/hadoop/mapreduce/lib/",
		Mapper: "mapreduce.job.map.class", Reducer: "mapreduce.job.reduce.class",
		Combiner: "mapreduce.job.combine.class", Partitioner: "mapreduce.job.partitioner.class",
		InputFormat: "mapreduce.job.inputformat.class", OutputFormat: "mapreduce.job.outputformat.class",
		Chain: "mapreduce.chain.", NamedOutputs: "mapreduce.multipleoutputs", NamedOutput: "mapreduce.multipleoutputs.namedOutput.",
	}
	Old = &API{
		Name: "old", Package: "org/apache/hadoop/mapred/", Lib: "org/apache/hadoop/mapred/lib/",
		Mapper: "mapred.mapper.class", Reducer: "mapred.reducer.class",
		Combiner: "mapred.combiner.class", Partitioner: "mapred.partitioner.class",
		InputFormat: "mapred.input.format.class", OutputFormat: "mapred.output.format.class",
		Chain: "mapreduce.chain.", NamedOutputs: "mo.namedOutputs", NamedOutput: "mo.namedOutput.",
	}
)

func apiFor(isNew bool) *API {
	if isNew {
		return New
	}
	return Old
}

// Other is the API that this one is not.
func (api *API) Other() *API { return apiFor(api == Old) }

// Helper is the internal name of one of the API's helper classes. Only the new API sorts them into groups.
func (api *API) Helper(group, class string) string {
	if api == Old {
		return api.Lib + class
	}
	return api.Lib + group + "/" + class
}

// Format is the internal name of one of the API's own formats; group is "input" or "output".
func (api *API) Format(group, class string) string {
	if api == Old {
		return api.Package + class
	}
	return api.Helper(group, class)
}

// ClassKeys are the keys that name a job's main classes, in the same order for both APIs.
func (api *API) ClassKeys() []string {
	return []string{api.Mapper, api.Reducer, api.Combiner, api.Partitioner, api.InputFormat, api.OutputFormat}
}

// RoleOf says in a few words what a key is for; it is empty for all but the commonest.
func RoleOf(key string) string {
	for _, api := range []*API{New, Old} {
		if i := slices.Index(api.ClassKeys(), key); i >= 0 {
			return []string{"mapper", "reducer", "combiner", "partitioner", "input format", "output format"}[i]
		}
	}
	return map[string]string{
		Jar: "job jar", Reduces: "reducers", InputDir: "input", OutputDir: "output",
		OutputKey: "output key", OutputValue: "output value", MapOutputKey: "map output key", MapOutputValue: "map output value",
		SortComparator: "sort comparator", GroupComparator: "grouping comparator",
	}[key]
}

// Fingerprint is as much of a setting's value as can decide which classes a job loads: nothing of the
// job's name, and the scheme of its data. Any other value is given whole, with isReduced unset.
func Fingerprint(key string, value Text) (part Text, isReduced bool) {
	switch key {
	case Name:
		return "", true
	case InputDir, OutputDir:
		return Text(value.Scheme()), true
	}
	return value, false
}
