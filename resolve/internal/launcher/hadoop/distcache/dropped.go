package distcache

import (
	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"slices"
	"strings"
)

// TooLate says why a setting that is made after the Job exists does not reach it.
const TooLate = "the driver sets it on a Configuration that the Job has already copied"

// Dropped is a jar that the user meant a process to have, and that does not arrive.
type Dropped struct {
	// Open gives nil if the file is no jar, or cannot be read.
	Open func() *jarscan.Source
	// Reason completes "text.jar has the class, but ...".
	Reason string
	Kind   DropKind
}

// DropKind tells apart the reasons that have a fix of their own.
type DropKind uint8

const (
	// Unreachable jars must be shipped in another way.
	Unreachable DropKind = iota
	// NotStaged jars are not copied to the folder that [LibJarsWildcard] ships.
	NotStaged
	// OptionLost jars are in a -libjars that does not reach the job.
	OptionLost
	// AddedLate jars are added after the job has copied its settings.
	AddedLate
)

// Drop notes an item that does not reach the tasks.
func (c *Cache) Drop(it Item, reason string, kind DropKind) {
	if !it.Written.Known() {
		return
	}
	open := func() *jarscan.Source {
		source, _ := c.TryOpen(it)
		return source
	}
	c.Dropped = append(c.Dropped, Dropped{open, reason, kind})
}

// LateFiles lists the files that the driver put in the cache after the job had copied its settings.
func (c *Cache) LateFiles() []Dropped {
	settings := slices.Clone(c.Job.Late)
	slices.Reverse(settings) // the last value of a list has all its items
	late := &Cache{
		Job: &job.Job{Base: c.Job.Conf(), Settings: settings}, Request: c.Request, Platform: c.Platform, Files: c.Files, Effects: c.Effects,
	}
	for _, it := range slices.Concat(late.Named(job.CacheFiles, inCache), late.Named(job.CacheArchives, inCache), late.Uploads()) {
		if slices.ContainsFunc(settings, func(s job.Setting) bool { return strings.Contains(string(s.Value), string(it.Written)) }) {
			late.Drop(it, "it is added to the cache too late: "+TooLate, AddedLate)
		}
	}
	return late.Dropped
}
