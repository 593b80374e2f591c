//go:build conformance

package main

import (
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
)

func TestFindInHadoopExamples(t *testing.T) {
	for _, version := range []string{"2.7.3", "3.3.6"} {
		t.Run(version, func(t *testing.T) {
			runScripts(t, "testdata/examples", map[string]string{
				"EXAMPLES": artifacts.Must(artifacts.HadoopExamples(version)),
				"HADOOP":   artifacts.Must(artifacts.HadoopHome(version)),
			})
		})
	}
}
