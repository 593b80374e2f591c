package model

import (
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// Host is what a JVM's models need from the launch around them.
type Host interface {
	// LibJars gives the loader that GenericOptionsParser makes for the value of -libjars.
	LibJars(list job.Text, parent *link.Loader) *link.Loader
	// Resource reads a configuration file. With an error it may hold anything, or Hadoop refuses it.
	Resource(path job.Text) ([]conf.Property, error)
	// ReadFile reads a file of the machine on which the driver runs.
	ReadFile(path string) ([]byte, error)
}

// JVM holds the models' view of one process. Set the exported fields before it runs.
type JVM struct {
	Host Host
	// Site is what a new Configuration holds.
	Site *conf.Configuration
	// Version is Hadoop's, if that is known.
	Version string
	// Complete says that Site and the class path are the cluster's own, and not a stand-in's.
	Complete bool
	// Folder is the absolute path of the working directory, if that is on this machine.
	Folder string
	// FillsCache says that the launcher puts files of its own in each job's distributed cache.
	FillsCache bool
	// Overrides are made on each job as it is submitted, to try a fix.
	Overrides []job.Setting
	// Shuffles says that a mapper was seen to write a record of the right classes. Hand it on from
	// map to reduce tasks, whose input is not judged without it.
	Shuffles bool
	Reading

	slots    map[string]int // of each key in a configuration
	keys     []string
	strays   map[string]bool // keys that were set on a configuration which was lost from sight
	exits    bool
	doubtful []*job.Job
	holes    int
	clock    int
	// In a task, the job and the loader of its configuration.
	running    *job.Job
	taskLoader *link.Loader
}

// Models stand in for Hadoop's classes.
func (j *JVM) Models() interp.Models {
	m := interp.Models{"*": j.unmodelled}
	for _, add := range []func(interp.Models){
		j.addConfigurations, j.addGetters, j.addClassLookups, j.addResources,
		j.addTools, j.addOptions, addPositional, j.addPrograms, j.addExits, j.addEffects, j.addShipping,
		j.addSetters, j.addCache, j.addHelpers, j.addLibraries, j.addSubmission, j.addJobControl,
		j.addContexts,
		j.addPaths, j.addFileSystems, j.addClusterFacts, j.addUtilities,
	} {
		add(m)
	}
	return m
}
