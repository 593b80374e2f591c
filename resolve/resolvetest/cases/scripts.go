package cases

import (
	"path/filepath"
	"slices"

	"jarscan/resolve/internal/texts"
	"jarscan/resolve/resolvetest/artifacts"
)

// scriptEnvironment points to Hive or Pig, and to the Hadoop below it.
func (l Launch) scriptEnvironment() ([]string, error) {
	variable, install := "PIG_HOME", artifacts.PigHome
	if l.Command[0] == "hive" {
		variable, install = "HIVE_HOME", artifacts.HiveHome
	}
	home, err := install()
	if err != nil {
		return nil, err
	}
	env, err := l.hadoopEnvironment()
	return append(env, variable+"="+home), err
}

// scriptArguments stands in for bin/hive and bin/pig. It gives the arguments of java.
func (l Launch) scriptArguments(env []string) []string {
	home := getenv(env, "PIG_HOME")
	main, entries := "org.apache.pig.Main", []string{hadoopClassPath(env), getenv(env, "PIG_CLASSPATH"), filepath.Join(home, "lib", "*"), filepath.Join(home, "*")}
	if l.Command[0] == "hive" {
		home = getenv(env, "HIVE_HOME")
		main, entries = "org.apache.hadoop.hive.cli.CliDriver", []string{filepath.Join(home, "conf"), filepath.Join(home, "lib", "*"), hadoopClassPath(env)}
	}
	return slices.Concat([]string{quickStart, "-cp", JoinPath(texts.NonEmpty(entries...)...), main}, l.Command[1:])
}
