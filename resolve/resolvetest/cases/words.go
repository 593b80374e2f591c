package cases

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/kballard/go-shellquote"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

var variable = regexp.MustCompile(`\$\w+`)

// words splits a line as a shell would, but expands no wildcard, and only the known variables:
// most dollar signs belong to the names of nested classes.
func (c *Case) words(line string) ([]string, error) {
	words, err := shellquote.Split(line)
	for i, word := range words {
		words[i] = variable.ReplaceAllStringFunc(word, func(reference string) string {
			value, lookupErr := c.lookup(reference[1:])
			err = errors.Join(err, lookupErr)
			if value == "" {
				return reference
			}
			return value
		})
	}
	return words, err
}

// Libs fetches the folder that a maven line gives to this variable.
func (c *Case) Libs(variable string) (string, error) {
	coordinates, ok := c.maven[variable]
	if !ok {
		return "", fmt.Errorf("no maven line sets $%s", variable)
	}
	return artifacts.Libs(coordinates...)
}

// lookup fetches what a variable stands for, and returns "" for a name that is not a variable.
func (c *Case) lookup(name string) (string, error) {
	if _, ok := c.maven[name]; ok {
		return c.Libs(name)
	}
	switch name {
	case "SPARK2", "SPARK3", "SPARK4":
		return artifacts.SparkJars(int(name[len(name)-1] - '0'))
	case "JDK8":
		return artifacts.JDK(8)
	case "SPARK_HOME":
		return sparkHome()
	case "HADOOP_HOME":
		return artifacts.HadoopClient()
	case "HIVE_HOME":
		return artifacts.HiveHome()
	case "PIG_HOME":
		return artifacts.PigHome()
	case "HADOOP3_HOME":
		return artifacts.HadoopHome(cluster.Version)
	case "HADOOP3_EXAMPLES":
		return artifacts.HadoopExamples(cluster.Version)
	case "CLUSTER_CONF":
		return cluster.ConfDir()
	case "HADOOP_JARS":
		home, err := artifacts.HadoopClient()
		return JoinPath(artifacts.HadoopClassPath(home)[1:]...), err
	}
	return "", nil
}

func sparkHome() (string, error) {
	jars, err := artifacts.SparkJars(3)
	return filepath.Dir(jars), err
}

// JoinPath joins class-path entries.
func JoinPath(entries ...string) string {
	return strings.Join(entries, string(os.PathListSeparator))
}
