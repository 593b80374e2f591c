//go:build conformance

package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/resolvetest/artifacts"
)

const repo = "../../../"

func TestEmbeddedDataIsWhatTheGeneratorWrites(t *testing.T) {
	for path, encode := range map[string]func() ([]byte, error){
		"jarscan/jdk/jdk.snapshot": encodeJDKs, "resolve/internal/launcher/hadoop/platform/profiles.snapshot": encodeProfiles,
		"resolve/internal/launcher/hadoop/tool/tools.snapshot": encodeTools,
	} {
		if !bytes.Equal(artifacts.Must(encode()), artifacts.Must(os.ReadFile(repo+path))) {
			t.Errorf("%s is stale: run go generate in its folder", path)
		}
	}
}

// Writing the Spark profiles again takes minutes and six distributions, so one of them stands for all.
func TestSparkProfileKeepsWhatTheGeneratorWould(t *testing.T) {
	var opener jarscan.Opener
	defer opener.Close()
	embedded := artifacts.Must(snapshot.Open(repo + "resolve/internal/launcher/spark/profiles.snapshot"))
	jars := artifacts.Must(embedded.Load("spark-3.5")).ClassPaths["system"]
	folder := artifacts.Must(artifacts.SparkJars(3))
	if want := jarscan.ExpandWildcard(filepath.Join(folder, "*")); len(jars) != len(want) {
		t.Fatalf("the profile has %d jars, and Spark %d", len(jars), len(want))
	}
	for _, jar := range jars {
		original := artifacts.Must(opener.Open(filepath.Join(folder, jar.Path)))
		for _, name := range original.ClassNames(17) {
			if isOmitted(name) {
				continue
			}
			class := artifacts.Must(original.ClassUncached(name, 17, new(jarscan.Scratch)))
			kept := artifacts.Must(jar.Source.ClassUncached(name, 17, new(jarscan.Scratch)))
			for _, m := range class.Methods {
				stored := kept.Method(m.Name, m.Descriptor)
				wantsCode := keepsCodeInSpark(class) && class.HasCode(&m)
				if (stored != nil) != (keepsCodeInSpark(class) || keepInSpark(class, &m)) || stored != nil && kept.HasCode(stored) != wantsCode {
					t.Fatalf("%s.%s is stale in the Spark profiles: run go generate in their folder", name, m.Name)
				}
			}
		}
	}
}
