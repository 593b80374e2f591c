//go:build conformance

package main

import (
	"slices"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

func TestSubmittedJobsAreCaptured(t *testing.T) {
	examples := launches("hadoop-examples")
	grep := examples[slices.IndexFunc(examples, func(l cases.Launch) bool { return slices.Contains(l.Command, "grep") })]
	var mappers []cases.Setting
	for _, job := range artifacts.Must(cases.Submitted(grep)) {
		mappers = append(mappers, job["mapreduce.job.map.class"])
		if !job["io.serializations"].Default {
			t.Error("io.serializations is not marked as a default")
		}
	}
	const lib = "org.apache.hadoop.mapreduce.lib.map."
	if want := []cases.Setting{{Value: lib + "RegexMapper"}, {Value: lib + "InverseMapper"}}; !slices.Equal(mappers, want) {
		t.Errorf("got %v, want %v", mappers, want)
	}
}
