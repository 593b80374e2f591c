package preflight

import (
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/model"
)

var hadoopRules = []Rule{{
	ID:      hadoop.AbsentFile,
	Summary: "A file for the distributed cache is not there.",
	Detail: "It is named by -libjars, -files, -archives or the cache API, and submission fails without it. The options take a " +
		"path with no scheme to be local; the API takes it to be on fs.defaultFS. A file that the driver or an earlier job " +
		"may write is not judged. An absent -conf file is a warning, since Hadoop ignores it.",
	Advice: "correct the path, or put the file there",
	gap:    unusable,
}, {
	ID:      hadoop.UnreachableFile,
	Summary: "A jar on a remote file system could not be read.",
	Detail: "The file system did not answer, may not be contacted, or is of a kind that jarscan does not read. The check is " +
		"incomplete, and a class that is missing in the same process is not an error.",
	Advice: "stand a local copy in with --map REMOTE=LOCAL",
	gap:    unseen,
}, {
	ID:      hadoop.BrokenConfiguration,
	Summary: "Hadoop cannot use a configuration file or setting.",
	Detail: "A site file or -conf file is not well-formed, or includes one that is not there; or the framework archive is " +
		"not on mapreduce.application.classpath. A file that only jarscan cannot read makes the check incomplete.",
	Advice: "correct the file",
}, {
	ID:      hadoop.LostOption,
	Summary: "A generic option, such as -D or -libjars, does not reach the job.",
	Detail: "The driver has no parser, builds its job from a fresh Configuration, or gets the option after one of its own " +
		"arguments. It is an error if the option is then taken for a path or makes the driver give up, and else a warning. " +
		"A jar that is lost with it shows as a missing class.",
	Advice: "run the driver through ToolRunner, build the job from getConf(), and put the options first",
}, {
	ID:      hadoop.LateSetting,
	Summary: "A setting is made on a Configuration after the Job has copied it.",
	Detail:  "Job.getInstance(conf) and new JobConf(conf) take a copy, so later changes to conf, cache entries among them, are lost.",
	Advice:  "make the setting on job.getConfiguration()",
}, {
	ID:      hadoop.UnknownProgram,
	Summary: "The jar's ProgramDriver does not know the name that it is given.",
	Detail:  "The first argument must be one of the registered names. A class name or a generic option there is refused.",
	Advice:  "give one of the names that `jarscan jobs JAR` lists",
}, {
	ID:      hadoop.RepeatedMain,
	Summary: "The main class is typed, though the manifest names one.",
	Detail:  "Hadoop then passes the typed name to the driver as its first argument, which here becomes a path or makes it give up.",
	Advice:  "leave the class out, or take Main-Class out of the manifest",
}, {
	ID:      hadoop.UnfinishedDriver,
	Summary: "The driver gives up before it submits a job.",
	Detail: "With these arguments it exits with a status other than zero or throws, most often after printing its usage. No " +
		"job was checked, so the check is incomplete.",
	Advice: "give the arguments and settings that the driver expects",
}, {
	ID:      hadoop.UnknownSetting,
	Summary: "A job, or one of its classes, could not be worked out.",
	Detail: "The driver takes the name from a file, a database or the like. The check of a command is then incomplete. For a " +
		"job jar it is a note, since every mapper and reducer is checked anyway.",
	Advice: "pass the class with -D, or check it alone with `jarscan check JAR --main CLASS`",
}, {
	ID:      hadoop.UnknownClassPath,
	Summary: "Part of a class path is known only when the job runs.",
	Detail: "A cache entry is computed at run time, which makes the check incomplete; or hadoop-env.sh, a variable of the " +
		"nodes or a tar archive may add jars, which is a note until a class is missing in that process.",
	Advice: "name the jars with -libjars, or give the class path with --platform-cp \"$(hadoop classpath)\"",
	gap:    unseen,
}, {
	ID:      hadoop.ReplacedClass,
	Summary: "A jar of the user's replaces classes of a built-in Hadoop.",
	Detail: "It comes first on the class path, so Hadoop's own code will run on it. A built-in profile holds no code with which " +
		"to try that, so the check is incomplete.",
	Advice: "check against an installation or a snapshot with --platform, or use mapreduce.job.classloader=true",
}, {
	ID:      hadoop.AssumedLibrary,
	Summary: "The job uses a library that only a guessed platform supplies.",
	Detail:  "No Hadoop was named or found, so a built-in one stood in. The real cluster may have another version of the library, or none.",
	Advice:  "name the cluster's Hadoop with --platform, or ship the library with the job",
}, {
	ID:      string(model.MissingConstructor),
	Summary: "Hadoop cannot make an instance of one of the job's classes.",
	Detail: "It calls the constructor without arguments, of any access. An inner class that is not static has none, and neither " +
		"has a class that declares only other constructors. Writables that reach a reducer need one too.",
	Advice: "declare the class static, and give it a constructor without arguments",
}, {
	ID:      string(model.WrongRole),
	Summary: "A class is set for a role that it cannot play.",
	Detail:  "The class under a key such as mapreduce.job.map.class does not extend what Hadoop casts it to.",
	Advice:  "name a class of the right kind; `jarscan find --kind ROLE` lists them",
}, {
	ID:      string(model.MixedAPI),
	Summary: "A job mixes the mapred and mapreduce APIs.",
	Detail: "Submission refuses the keys of one API in a job that runs in the other, and a class of one API cannot play its " +
		"role in the other. Without a driver, the new API needs mapred.mapper.new-api and mapred.reducer.new-api.",
	Advice: "take all of the job's classes from one API",
}, {
	ID:      string(model.MismatchedType),
	Summary: "A key or value is not of the class that the job declares.",
	Detail: "With reducers, what a mapper or combiner writes must be exactly of the map output classes, which default to the " +
		"output classes and then to LongWritable and Text. A SequenceFile is as strict. A mapper or reducer must also " +
		"take what it is handed.",
	Advice: "declare the classes with setMapOutputKeyClass and setMapOutputValueClass",
}, {
	ID:      string(model.UnsortableKey),
	Summary: "The map output key cannot be sorted.",
	Detail:  "In a job with reducers it must be a WritableComparable, unless the job has a sort comparator.",
	Advice:  "make the key a WritableComparable, or set a sort comparator",
}, {
	ID:      string(model.UnserializableType),
	Summary: "The map output key or value cannot be serialised.",
	Detail:  "In a job with reducers, some entry of io.serializations must take it. By default those take Writables and Avro's records.",
	Advice:  "use a Writable, or add a serialization to io.serializations",
}, {
	ID:      string(model.MissingFileSystem),
	Summary: "No file system serves a path's scheme.",
	Detail: "Hadoop looks at fs.SCHEME.impl, and then at the service files on the class path, which a merged jar may have " +
		"overwritten. Against a built-in platform it is a warning, since clusters add connectors of their own.",
	Advice: "ship the connector's jar, or name the real cluster with --platform",
}}
