package logs_test

import (
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/oozie"
	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/internal/logs"
	"testing"
)

func TestMain(m *testing.M) {
	logs.AllDialects = []logs.Dialect{oozie.Launcher.Logs, spark.Launcher.Logs, hadoop.Launcher.Logs}
	m.Run()
}
