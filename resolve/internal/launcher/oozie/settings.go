package oozie

import (
	"fmt"
	"path"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
)

// withHoles turns what is unknown in a value into a hole of that name.
func withHoles(value, name string) job.Text {
	return job.Text(strings.ReplaceAll(value, el.Unknown, string(job.Hole(name))))
}

// clusterSettings are what Oozie's server knows, though the site files here may not.
func (s *shippedAction) clusterSettings() []conf.Property {
	var all []conf.Property
	if (&job.Job{Base: s.cluster.Site}).IsLocal() {
		all = append(all, conf.Property{Key: job.Framework, Value: "yarn"})
	}
	if strings.HasPrefix(s.cluster.Site.Trimmed(job.DefaultFS), "file:") {
		all = append(all, conf.Property{Key: job.DefaultFS, Value: "hdfs:///"})
	}
	return all
}

// settings is the configuration that Oozie hands to the action, with files named as jarscan finds them.
func (s *shippedAction) settings() []conf.Property {
	var all []conf.Property
	if user := s.Workflow.Properties.Trimmed("user.name"); el.Known(user) {
		all = append(all, conf.Property{Key: "user.name", Value: user, Origin: s.Body.Origin})
	}
	if n := s.Body.Child("name-node"); n != nil && el.Known(n.Text) {
		all = append(all, conf.Property{Key: job.DefaultFS, Value: n.Text, Origin: n.Origin})
	}
	for _, p := range s.Conf {
		switch conf.Canonical(p.Key) {
		case job.CacheFiles, job.CacheArchives, job.ClassPathFiles, job.ClassPathArchives:
			p.Value = eachFile(p.Value, s.onCluster)
		case job.Jar, job.LibJars, job.Files, job.Archives:
			p.Value = eachFile(p.Value, s.inLauncher)
		}
		p.Value = string(withHoles(p.Value, p.Key))
		all = append(all, p)
	}
	return all
}

// arguments are those of a java action, with the files of generic options named as jarscan finds them.
func (s *shippedAction) arguments() []job.Text {
	arguments := []job.Text{}
	before := ""
	for i, n := range s.Body.All("arg") {
		value := n.Text
		switch before {
		case "-libjars", "-files", "-archives", "-conf":
			value = eachFile(value, s.inLauncher)
		}
		arguments = append(arguments, withHoles(value, fmt.Sprint("<arg> ", i+1)))
		before = n.Text
	}
	return arguments
}

// eachFile renames the files of a list, and keeps their fragments.
func eachFile(list string, rename func(string) string) string {
	items := splitList(list)
	for i, item := range items {
		name, _, _ := strings.Cut(item, "#")
		items[i] = rename(name) + item[len(name):]
	}
	return strings.Join(items, ",")
}

// onCluster gives the local stand-in for a file on HDFS, if it has one.
func (s *shippedAction) onCluster(name string) string {
	if place := s.plan.Store.LocateAbsolute(name); el.Known(name) && place.IsStoodIn() {
		return "file://" + place.File.Path()
	}
	return name
}

// inLauncher is onCluster for a name that, with no scheme, is a file of the launcher's machine.
func (s *shippedAction) inLauncher(name string) string {
	place, isShipped := s.file(name)
	switch {
	case isShipped && place.File.Scheme() == "file":
		return "file://" + place.File.Path()
	case isShipped:
		return place.String()
	case strings.Contains(name, ":/") && !strings.HasPrefix(name, "file:"):
		return s.onCluster(name)
	case name == app.ActionFile:
		return name
	}
	return el.Unknown + "/" + path.Base(name) // what else that machine has is not known
}
