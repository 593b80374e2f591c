package cases

import (
	"cmp"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

// sparkEnvironment points to the launch's Spark, and for one on [YARN] to the cluster.
func (l Launch) sparkEnvironment() ([]string, error) {
	usual, err := sparkHome()
	if err != nil {
		return nil, err
	}
	home := cmp.Or(getenv(l.Env, "SPARK_HOME"), usual)
	env := []string{"SPARK_HOME=" + home, "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost"}
	if l.Hadoop != YARN {
		return env, nil
	}
	hadoop, err := l.hadoopEnvironment()
	if err != nil {
		return nil, err
	}
	jdk, err := artifacts.JDK(l.Java)
	if err != nil {
		return nil, err
	}
	conf, err := cluster.SparkConfDir(home, jdk)
	return append(append(env, hadoop...), "SPARK_CONF_DIR="+conf, "SPARK_SUBMIT_OPTS="+quickStart), err
}
