package logs_test

import (
	"jarscan/resolve/hadoop"
	"jarscan/resolve/internal/logs"
	"jarscan/resolve/oozie"
	"jarscan/resolve/spark"
)

func init() {
	logs.AllDialects = []logs.Dialect{oozie.Launcher.Logs, spark.Launcher.Logs, hadoop.Launcher.Logs}
}
