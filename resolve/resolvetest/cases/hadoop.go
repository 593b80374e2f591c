package cases

import (
	"cmp"
	"slices"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

const (
	// YARN is the [Launch.Hadoop] of a launch on the cluster.
	YARN = "yarn"
	// clientRelease is the Hadoop of a launch that names none.
	clientRelease = "2.7.3"
	// hdfsFolder is the folder of a case that holds what the cluster's HDFS does.
	hdfsFolder = "hdfs"
)

var hadoopScripts = []string{"hadoop", "yarn", "hdfs", "mapred"}

// hadoopSubcommands has the class that the scripts start for each. The installations have no tools, so
// a launch puts a tool's jar on HADOOP_CLASSPATH.
var hadoopSubcommands = map[string]string{
	"jar": "org.apache.hadoop.util.RunJar", "fs": "org.apache.hadoop.fs.FsShell", "dfs": "org.apache.hadoop.fs.FsShell",
	"distcp": "org.apache.hadoop.tools.DistCp", "streaming": "org.apache.hadoop.streaming.HadoopStreaming",
}

// onEach returns a copy of the launch for each Hadoop of an "on" line.
func (l Launch) onEach(hadoops []string) []Launch {
	if len(hadoops) == 0 {
		return []Launch{l}
	}
	var launches []Launch
	for _, hadoop := range hadoops {
		launch := l
		launch.Hadoop = hadoop
		launch.Label = launch.labelPrefix() + l.Label
		launches = append(launches, launch)
	}
	return launches
}

func (l Launch) labelPrefix() string { return "on " + l.Hadoop + ": " }

func (l Launch) hadoopEnvironment() ([]string, error) {
	switch l.Hadoop {
	case "", clientRelease:
		home, err := artifacts.HadoopClient()
		return []string{"HADOOP_HOME=" + home}, err
	case YARN:
		home, err := artifacts.HadoopHome(cluster.Version)
		if err != nil {
			return nil, err
		}
		conf, err := cluster.ConfDir()
		return []string{"HADOOP_HOME=" + home, "HADOOP_CONF_DIR=" + conf}, err
	}
	home, err := artifacts.HadoopHome(l.Hadoop)
	return []string{"HADOOP_HOME=" + home}, err
}

// hadoopClassPath is the class path that the hadoop script gives its JVM.
func hadoopClassPath(env []string) string {
	entries := artifacts.HadoopClassPath(getenv(env, "HADOOP_HOME"))
	entries[0] = cmp.Or(getenv(env, "HADOOP_CONF_DIR"), entries[0])
	switch user := getenv(env, "HADOOP_CLASSPATH"); {
	case user == "" || getenv(env, "HADOOP_USE_CLIENT_CLASSLOADER") != "":
	case getenv(env, "HADOOP_USER_CLASSPATH_FIRST") != "":
		entries = slices.Insert(entries, 0, user)
	default:
		entries = append(entries, user)
	}
	return JoinPath(entries...)
}
