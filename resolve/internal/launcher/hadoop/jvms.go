package hadoop

import (
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/link"
)

// A jvmKind is one kind of JVM that a job has.
type jvmKind struct {
	name, title string
	roots       func(jvm *model.JVM, submitted *job.Job, loader *link.Loader) []engine.Root
	// main is the class that YARN starts.
	main string
	// options and environment are the keys that set the JVM up, of which the first that is set counts.
	// What the administrator's keys hold comes before that.
	options, environment           []string
	adminOptions, adminEnvironment string
	// memory is the key from which Hadoop 3 derives a heap size, if it does.
	memory string
}

const (
	taskMain     = "org.apache.hadoop.mapred.YarnChild"
	masterWebApp = "org.apache.hadoop.mapreduce.v2.app.webapp.AMWebApp"
)

var (
	masterJVM = jvmKind{
		name: masterName, title: "the application master", roots: (*model.JVM).Master,
		main:    "org.apache.hadoop.mapreduce.v2.app.MRAppMaster",
		options: []string{"yarn.app.mapreduce.am.command-opts"}, adminOptions: "yarn.app.mapreduce.am.admin-command-opts",
		environment: []string{"yarn.app.mapreduce.am.env"}, adminEnvironment: "yarn.app.mapreduce.am.admin.user.env",
	}
	mapJVM = jvmKind{
		name: mapName, title: "map tasks", roots: (*model.JVM).MapTask, main: taskMain, memory: "mapreduce.map.memory.mb",
		options: []string{"mapreduce.map.java.opts", "mapred.child.java.opts"}, adminOptions: "mapreduce.admin.map.child.java.opts",
		environment: []string{"mapreduce.map.env", "mapred.child.env"}, adminEnvironment: "mapreduce.admin.user.env",
	}
	reduceJVM = jvmKind{
		name: reduceName, title: "reduce tasks", roots: (*model.JVM).ReduceTask, main: taskMain, memory: "mapreduce.reduce.memory.mb",
		options: []string{"mapreduce.reduce.java.opts", "mapred.child.java.opts"}, adminOptions: "mapreduce.admin.reduce.child.java.opts",
		environment: []string{"mapreduce.reduce.env", "mapred.child.env"}, adminEnvironment: "mapreduce.admin.user.env",
	}
)

// jvmsOf lists the JVMs that a job has beside its submitter's.
func (s *session) jvmsOf(submitted *job.Job) []jvmKind {
	kinds := []jvmKind{masterJVM, mapJVM}
	if submitted.IsLocal() || s.submitter.servesTasks {
		kinds = []jvmKind{mapJVM}
	}
	if _, most := submitted.Reducers(); most > 0 {
		kinds = append(kinds, reduceJVM)
	}
	return kinds
}

func (s *session) processesOf(submitted *job.Job) []string {
	var names []string
	for _, kind := range s.jvmsOf(submitted) {
		names = append(names, kind.name)
	}
	return names
}
