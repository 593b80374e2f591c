package spark

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

const (
	hadoopConfVariable = "HADOOP_CONF_DIR"
	yarnConfVariable   = "YARN_CONF_DIR"
	hadoopPathVariable = "HADOOP_CLASSPATH"
)

// findHadoop gives the cluster's Hadoop, which is a guess unless the request or its environment names one.
func findHadoop(r *request.Request, options platform.Options) *platform.Platform {
	plain := *r
	for _, name := range []string{r.Platform, "", "none"} {
		plain.Platform = name
		if p, err := platform.Resolve(&plain, options); err == nil {
			return p
		}
		plain.PlatformClassPath = ""
	}
	return nil // "none" cannot fail
}

// forHadoop copies a request, with the environment in which Spark finds Hadoop and its site files.
func (s *installation) forHadoop(r *request.Request) *request.Request {
	if s == nil || s.variables == nil {
		return r
	}
	getenv := s.variables
	if s.isSnapshot { // whose script may have seen only what the command assigns
		getenv = func(name string) string { return cmp.Or(s.variables(name), r.Getenv(name)) }
	}
	return r.WithEnvironment(func(name string) string {
		if name == hadoopConfVariable {
			return cmp.Or(getenv(name), getenv(yarnConfVariable))
		}
		return getenv(name)
	})
}

// hadoopClassPath stands in for the command with which a Spark built without Hadoop finds it.
func (r *reader) hadoopClassPath(args []string, getenv func(string) string) (output string, known bool) {
	if filepath.Base(args[0]) != "hadoop" || !slices.Contains(args, "classpath") {
		return "", false
	}
	command := r.request.WithEnvironment(getenv)
	command.Words = args
	var options platform.Options
	if len(args) > 3 && args[1] == "--config" {
		options.ConfDir = args[2]
	}
	hadoop := findHadoop(command, options)
	if hadoop.BuiltIn || hadoop.None {
		return "", false
	}
	if hadoop.Unsure.Reason != "" {
		r.gaps = append(r.gaps, unseenDistribution(hadoop.Unsure))
	}

	isSet := func(name string) bool {
		value, byScript := hadoop.Env[name]
		return value != "" || !byScript && getenv(name) != ""
	}
	var user []platform.Entry
	if !isSet("HADOOP_USE_CLIENT_CLASSLOADER") {
		for _, element := range hadoop.Expand(elementsOf(getenv(hadoopPathVariable))) {
			user = append(user, platform.Entry{Path: element})
		}
		user = hadoop.UserClassPath(user)
		r.takesHadoopPath = !hadoop.DropsUserClassPath()
	}
	entries := slices.Concat(hadoop.Client, user)
	if isSet("HADOOP_USER_CLASSPATH_FIRST") {
		entries = slices.Concat(user, hadoop.Client)
	}
	var paths []string
	for _, entry := range entries {
		paths = append(paths, cmp.Or(entry.Wildcard, entry.Path))
	}
	return strings.Join(slices.Compact(paths), string(filepath.ListSeparator)), true
}
