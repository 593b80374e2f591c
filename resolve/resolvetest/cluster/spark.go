package cluster

import (
	_ "embed"
	"os"
	"path/filepath"
	"strings"

	"jarscan/resolve/resolvetest/artifacts"
)

//go:embed spark-defaults.conf
var sparkDefaults string

// SparkConfDir returns the SPARK_CONF_DIR with which this Spark runs on the cluster, and on this JDK.
func SparkConfDir(sparkHome, javaHome string) (string, error) {
	defaults := strings.NewReplacer("@SPARK_HOME@", filepath.Clean(sparkHome), "@JAVA_HOME@", javaHome).Replace(sparkDefaults)
	return artifacts.Cached("cluster-spark-conf", defaults, func(dir string) error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, "spark-defaults.conf"), []byte(defaults), 0o644)
	})
}
